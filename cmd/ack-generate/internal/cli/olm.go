package cli

import (
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

func newOLMCommand(shipped fs.FS) *cobra.Command {
	var options generate.BundleOptions
	cmd := &cobra.Command{
		Use:   "olm <service>",
		Short: "Write an OperatorHub bundle from a controller's chart",
		Long: `Write a bundle for the Operator Lifecycle Manager. Its permissions and Deployment are those that
"helm template" gives for the controller's chart, so generate the chart first, and have helm on PATH.`,
		Example: `  ack-generate olm sqs --image registry.example.com/sqs-controller
  ack-generate olm scheduler --image registry.example.com/scheduler-controller --from scheduler-controller --output bundle`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Service = args[0]
			result, err := generate.Bundle(cmd.Context(), options)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %d files written, %d unchanged, %d removed\n", result.Output, result.Written, result.Unchanged, result.Removed)
			return err
		},
	}
	nameOneService(cmd, shipped)
	cmd.Flags().StringVar(&options.From, "from", "", "the controller's folder (default: the working directory, or in a checkout services/<service>)")
	cmd.Flags().StringVar(&options.Output, "output", "", "folder to write the bundle to (default dist/olm/<service>)")
	cmd.Flags().StringVar(&options.Image, "image", "", "the controller's image repository, with no tag; required unless the chart names one")
	cmd.Flags().StringVar(&options.Channel, "channel", "", "the channel to publish in (default candidate)")
	return cmd
}
