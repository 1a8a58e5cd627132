package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

const diffName = "diff"

var errBreaking = errors.New("breaking changes")

func newDiffCommand() *cobra.Command {
	return &cobra.Command{
		Use:   diffName + " <old> <new>",
		Short: "Report the breaking changes between two generations of CRDs",
		Long: `Report the breaking changes between two generations of CRDs: removed kinds, versions or fields,
changed types, names or scope, newly required or immutable fields, and tighter validation.

Each argument is a service's folder, a chart, or a folder of CRDs.
The exit status is 0 if nothing breaks, 1 if anything does, and 2 for bad input.`,
		Example: `  cp -r services/sqs sqs-before && ack-generate all sqs
  ack-generate diff sqs-before services/sqs`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name two folders, as in: ack-generate diff old/sqs services/sqs")
			}
			return nil
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) < 2 {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			changes, err := generate.BreakingChanges(args[0], args[1])
			if err != nil {
				return err
			}
			if len(changes) == 0 {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "No breaking changes.")
				return err
			}
			if _, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(changes, "\n")); err != nil {
				return err
			}
			return fmt.Errorf("%w: %d", errBreaking, len(changes))
		},
	}
}

// exitStatus follows diff(1) for diff, so that a script can tell a finding from a mistake.
func exitStatus(cmd *cobra.Command, err error) int {
	switch {
	case err == nil:
		return 0
	case cmd.Name() == diffName && !errors.Is(err, errBreaking):
		return 2
	}
	return 1
}
