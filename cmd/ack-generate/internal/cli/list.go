package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

func newListCommand(shipped fs.FS) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the services that can be generated",
		Long: `List the services that can be generated. Name one by its service or its model folder.
A shipped service has a config and tests; the kinds of any other are inferred. One with no model folder is read from
its SDK module alone. Where ACK's name is not the SDK's, both are listed, and the one you use names the API group.`,
		Example: `  ack-generate list | grep -i "step functions"
  ack-generate list --json | jq -r '.[] | select(.shipped).name'`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return printJSON(cmd.OutOrStdout(), generate.KnownServices(shipped))
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "SERVICE\tMODEL FOLDER\tKINDS\tTITLE")
			for _, service := range generate.KnownServices(shipped) {
				kinds := "inferred"
				if service.Shipped {
					kinds = "shipped"
				}
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", service.Name, cmp.Or(service.Folder, "-"), kinds, service.Title)
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
