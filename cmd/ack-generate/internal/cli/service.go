package cli

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

// takeService gives a command one service as its argument, the flags that say how to read it, and their completions.
func takeService(cmd *cobra.Command, options *generate.Options) {
	nameOneService(cmd, options.Shipped)
	cmd.Flags().StringVar(&options.Output, "output", "", "folder to write a Go module to (default: the working directory, or in a checkout services/<service>)")
	cmd.Flags().StringVar(&options.Config, "config", "", "generator.yaml to apply (default: the one in the output folder, or else the one that Ackord ships)")
	cmd.Flags().StringVar(&options.Model, "model", "", "model to read instead of the default: Smithy JSON, or an api-2.json or service-2.json or its folder")
	// These fail only for a flag that does not exist.
	_, _, _ = cmd.MarkFlagDirname("output"), cmd.MarkFlagFilename("config", "yaml", "yml"), cmd.MarkFlagFilename("model", "json", "gz")
}

// nameOneService checks and completes a command's only argument.
func nameOneService(cmd *cobra.Command, shipped fs.FS) {
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one service, as in: ack-generate %s sqs", cmd.Name())
		}
		return nil
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return completeServices(shipped)(cmd, args, typed)
	}
}

func completeServices(shipped fs.FS) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var completions []cobra.Completion
		for _, service := range generate.KnownServices(shipped) {
			if strings.HasPrefix(service.Name, strings.ToLower(typed)) {
				completions = append(completions, cobra.CompletionWithDesc(service.Name, service.Title))
			}
		}
		return completions, cobra.ShellCompDirectiveNoFileComp
	}
}
