// Package cli holds the commands of ack-generate.
package cli

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/generate"
)

// Run runs the command that the program's arguments name, and returns its exit status. shipped is services.Files.
func Run(ctx context.Context, shipped fs.FS) int {
	return exitStatus(newRootCommand(shipped).ExecuteContextC(ctx))
}

func newRootCommand(shipped fs.FS) *cobra.Command {
	root := &cobra.Command{
		Use:          "ack-generate",
		Short:        "Write a Kubernetes controller for an AWS service",
		Version:      version.String(),
		SilenceUsage: true,
		Example: `  ack-generate list
  ack-generate inspect scheduler
  ack-generate all scheduler --output scheduler-controller`,
	}
	root.AddCommand(
		newGenerateCommand("all", "Write the API types, the controller and the Helm chart",
			generate.Options{Shipped: shipped, APIs: true, Controller: true, Release: true}),
		newGenerateCommand("apis", "Write the API types, their deepcopy functions and the CRDs",
			generate.Options{Shipped: shipped, APIs: true}),
		newGenerateCommand("controller", "Write each kind's sdk.go and the controller's main",
			generate.Options{Shipped: shipped, Controller: true}),
		newGenerateCommand("release", "Write the Helm chart with its CRDs",
			generate.Options{Shipped: shipped, Release: true}),
		newCombineCommand(shipped),
		newListCommand(shipped),
		newInspectCommand(shipped),
		newDiffCommand(),
		newOLMCommand(shipped),
		newSchemaCommand(),
		&cobra.Command{
			Use:               "version",
			Short:             "Print the version",
			Example:           "  ack-generate version",
			Args:              cobra.NoArgs,
			ValidArgsFunction: cobra.NoFileCompletions,
			RunE: func(cmd *cobra.Command, _ []string) error {
				_, err := fmt.Fprintln(cmd.OutOrStdout(), "ack-generate", version.String())
				return err
			},
		},
	)
	addCompletionCommand(root)
	return root
}

func newGenerateCommand(name, short string, options generate.Options) *cobra.Command {
	cmd := &cobra.Command{
		Use:     name + " <service>",
		Short:   short,
		Example: "  ack-generate " + name + " scheduler --output scheduler-controller",
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Service, options.Progress = args[0], cmd.ErrOrStderr()
			result, err := generate.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			return report(cmd, result)
		},
	}
	takeService(cmd, &options)
	return cmd
}

func report(cmd *cobra.Command, result generate.Result) error {
	for _, reason := range result.Skipped {
		cmd.PrintErrln("Left out", reason)
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s (%d files written, %d unchanged, %d removed)\n",
		result.Output, strings.Join(result.Kinds, ", "), result.Written, result.Unchanged, result.Removed)
	return err
}
