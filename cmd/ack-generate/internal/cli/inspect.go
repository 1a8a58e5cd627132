package cli

import (
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

func newInspectCommand(shipped fs.FS) *cobra.Command {
	options := generate.Options{Shipped: shipped}
	var asJSON, asYAML bool
	cmd := &cobra.Command{
		Use:   "inspect <service>",
		Short: "Show each kind, what was inferred and why, and what is left out",
		Long: `Show the kinds that "ack-generate all" would write with the same flags: what was inferred of each and why,
and for each that is left out, the reason and a generator.yaml that brings it in. Nothing is written.`,
		Example: `  ack-generate inspect scheduler
  ack-generate inspect scheduler --config generator.yaml
  ack-generate inspect scheduler --yaml
  ack-generate inspect glue --json | jq -r '.skipped[].kind'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Service, options.Progress = args[0], cmd.ErrOrStderr()
			inspection, err := generate.Inspect(cmd.Context(), options)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), inspection)
			}
			text := inspectionText(inspection)
			if asYAML {
				text = inspection.Config
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	takeService(cmd, &options)
	cmd.Flags().Lookup("output").Usage = "folder of a controller, whose generator.yaml and SDK version apply (default: as for all)"
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&asYAML, "yaml", false, "print the whole config, with the reason for each inferred value, ready to edit")
	cmd.MarkFlagsMutuallyExclusive("json", "yaml")
	return cmd
}

func inspectionText(inspection generate.Inspection) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s (%s)\nKinds: %d. Left out: %d.\n", inspection.Title, inspection.Group, len(inspection.Kinds), len(inspection.Skipped))
	for _, kind := range inspection.Kinds {
		fmt.Fprintf(&text, "\n%s\n", kind.Kind)
		for _, finding := range kind.Findings {
			if finding.Gap {
				finding.Result += ", though the API seems to have more"
			}
			fmt.Fprintf(&text, "  %-13s %s\n  %-13s (%s)\n", finding.Topic, finding.Result, "", finding.Why)
		}
	}
	for _, skipped := range inspection.Skipped {
		fmt.Fprintf(&text, "\n%s is left out: %s\n", skipped.Kind, skipped.Reason)
		if skipped.Config != "" {
			text.WriteString("  To bring it in, add to generator.yaml:\n")
		}
		for line := range strings.Lines(skipped.Config) {
			text.WriteString("    " + line)
		}
	}
	return text.String()
}
