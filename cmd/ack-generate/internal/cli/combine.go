package cli

import (
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

func newCombineCommand(shipped fs.FS) *cobra.Command {
	options := generate.CombineOptions{Shipped: shipped}
	cmd := &cobra.Command{
		Use:   "combine [<service>...] --output <folder>",
		Short: "Write one controller and one chart for several services",
		Long: `Write one controller and one chart for several services. Each service has its own Kubernetes
role, and its own IAM role if the chart is given one.

With no service named, the folder's controller is written again for those that it has.`,
		Example:           "  ack-generate combine sqs ecr --output controller",
		ValidArgsFunction: completeServices(shipped),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Services, options.Progress = args, cmd.ErrOrStderr()
			result, err := generate.Combine(cmd.Context(), options)
			if err != nil {
				return err
			}
			return report(cmd, result)
		},
	}
	cmd.Flags().StringVar(&options.Output, "output", "", "folder to write a Go module to; in a checkout, only the main and the chart")
	_ = cmd.MarkFlagDirname("output") // It fails only for a flag that does not exist.
	return cmd
}
