package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of generator.yaml, for editors",
		Example: `  ack-generate schema > generator.schema.json

  Then start generator.yaml with this line:
  # yaml-language-server: $schema=generator.schema.json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), generate.ConfigSchema())
			return err
		},
	}
}
