package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
)

// choice is a flag that takes one of a few words. The first is its default.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (*choice) Type() string     { return "string" }

func (c *choice) Set(text string) error {
	if !slices.Contains(c.allowed, text) {
		return fmt.Errorf("must be one of %s%s", strings.Join(c.allowed, ", "), suggest.Hint(text, c.allowed))
	}
	c.value = text
	return nil
}

// addOutputFlag adds -o to a subcommand.
func addOutputFlag(cmd *cobra.Command, formats ...string) *choice {
	format := &choice{formats[0], formats}
	cmd.Flags().VarP(format, "output", "o", "Output format: "+strings.Join(formats, ", "))
	complete(cmd, "output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return format
}

func (c *call) addColourFlag(root *cobra.Command) {
	c.colour = choice{"auto", []string{"auto", "always", "never"}}
	root.PersistentFlags().Var(&c.colour, "color", "When to use colour: always, never, or auto for a terminal without NO_COLOR")
	complete(root, "color", cobra.FixedCompletions(c.colour.allowed, cobra.ShellCompDirectiveNoFileComp))
}

// complete registers how a flag's value is completed.
func complete(cmd *cobra.Command, flag string, values cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, values)) // It fails only for a flag that does not exist.
}

func (c *call) painter(output io.Writer) terminal.Painter {
	auto := c.colour.value == "auto" && terminal.Is(output) && os.Getenv("NO_COLOR") == ""
	return terminal.Painter{Colour: auto || c.colour.value == "always"}
}

func printJSON[T any](output io.Writer, value T) error {
	encoder := json.NewEncoder(output)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func withFlagHint(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		err = fmt.Errorf("%w%s", err, suggest.Hint("--"+unknown.GetSpecifiedName(), names))
	}
	return fmt.Errorf("%w\nSee %s --help", err, cmd.CommandPath())
}
