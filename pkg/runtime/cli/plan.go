package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ackord/ackord/pkg/runtime/internal/dryrun"
	"github.com/ackord/ackord/pkg/runtime/internal/forecast"
	"github.com/ackord/ackord/pkg/runtime/internal/manifest"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
)

type planFlags struct {
	files            []string
	recursive, prune bool
	selector         string
	format           *choice
}

func (c *call) planCommand() *cobra.Command {
	var flags planFlags
	cmd := &cobra.Command{
		Use:   "plan -f FILE|DIR|-",
		Short: "Show what applying manifests would do in AWS",
		Long: "Show what applying manifests would do in AWS. Nothing is written, there or in the cluster.\n" +
			"The exit code is 0 if nothing would change, 2 if something would, and 1 after an error.",
		Example: `  ackord plan -f deploy/
  kustomize build prod | ackord plan -f - --prune -l app=shop -o markdown`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %q: each file or folder follows a -f", args[0])
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return c.plan(cmd.Context(), flags) },
	}
	cmd.Flags().StringArrayVarP(&flags.files, "filename", "f", nil, "A file or folder of manifests, or - for standard input. Repeatable")
	cmd.Flags().BoolVarP(&flags.recursive, "recursive", "R", false, "Read the folders inside a folder too")
	cmd.Flags().StringVarP(&flags.selector, "selector", "l", "", "Plan only objects with these labels, such as app=shop")
	cmd.Flags().BoolVar(&flags.prune, "prune", false, "Also plan the deletion of objects that match -l and are in no manifest")
	flags.format = addOutputFlag(cmd, "text", "json", "markdown")
	c.addAWSFlags(cmd)
	complete(cmd, "selector", cobra.NoFileCompletions)
	cobra.CheckErr(cmd.MarkFlagFilename("filename", "yaml", "yml", "json"))
	return cmd
}

func (c *call) plan(ctx context.Context, flags planFlags) error {
	in, err := c.planInput(flags)
	if err != nil {
		return err
	}
	runner, err := c.runner(ctx)
	if err != nil {
		return err
	}
	runner.Cluster.ListFromCache()
	progress := terminal.ShowProgress(c.Err, "Comparing with AWS")
	entries, err := forecast.Make(ctx, runner, in, progress)
	if progress.Stop(); err != nil {
		return err
	}
	c.noteUnseenControllers(ctx, runner, entries)

	counts := countEntries(entries)
	switch flags.format.value {
	case "json":
		err = printJSON(c.Out, planJSON{append([]forecast.Entry{}, entries...), counts, c.sortedNotes()})
	case "markdown":
		_, err = fmt.Fprint(c.Out, planMarkdown(entries, c.sortedNotes()))
	default:
		_, err = fmt.Fprint(c.Out, planText(entries, c.painter(c.Out)))
	}
	switch {
	case err != nil:
		return err
	case counts.Errors > 0:
		return exitCode(exitError)
	case counts.Unchanged < len(entries):
		return exitCode(exitChanges)
	}
	return nil
}

func (c *call) planInput(flags planFlags) (in forecast.Input, err error) {
	if len(flags.files) == 0 {
		return in, errors.New("name the manifests with -f: a file, a folder, or - for standard input")
	}
	if in.Selector, err = labels.Parse(flags.selector); err != nil {
		return in, fmt.Errorf("--selector: %w", err)
	}
	if in.Prune = flags.prune; in.Prune && in.Selector.Empty() {
		return in, errors.New("--prune needs -l, to say which of the cluster's objects the manifests stand for")
	}
	if in.Objects, err = manifest.Read(flags.files, c.In, flags.recursive); err != nil {
		return in, err
	}
	in.Namespace, in.ExplicitNamespace, err = c.namespace()
	return in, err
}

// noteUnseenControllers says where the plan rests on default flags that the user has not vouched for.
func (c *call) noteUnseenControllers(ctx context.Context, runner *dryrun.Runner, entries []forecast.Entry) {
	var unseen []string
	for _, service := range c.Services {
		if slices.ContainsFunc(entries, func(entry forecast.Entry) bool { return entry.Service == service.Name }) {
			switch controllers, err := runner.Controllers.Of(ctx, service); {
			case err != nil: // Each of its objects says so.
			case !controllers[0].Found:
				unseen = append(unseen, service.Name)
			case controllers[0].RegionAssumed && !service.Global:
				c.note("The Deployment of the " + service.Name + " controller names no region, so yours is assumed for new objects")
			}
		}
	}
	if len(unseen) > 0 && len(c.aws.controllerFlags) == 0 {
		c.note("No controller's Deployment could be read for " + strings.Join(unseen, ", ") +
			", so the default flags are assumed. --controller-flag gives others")
	}
}

type planJSON struct {
	Objects []forecast.Entry `json:"objects"`
	Summary planCounts       `json:"summary"`
	Notes   []string         `json:"notes,omitempty"`
}

// planCounts counts objects. One with an error may count under an action too.
type planCounts struct {
	Create    int `json:"create"`
	Update    int `json:"update"`
	Adopt     int `json:"adopt"`
	Delete    int `json:"delete"`
	Release   int `json:"release"`
	LosesData int `json:"losesData"`
	Unchanged int `json:"unchanged"`
	Errors    int `json:"errors"`
}

func countEntries(entries []forecast.Entry) (counts planCounts) {
	byAction := map[forecast.Action]int{}
	for _, entry := range entries {
		if entry.Error != "" {
			counts.Errors++
		}
		if entry.Data.Lost {
			counts.LosesData++
		}
		if entry.Error == "" || entry.Action != forecast.None {
			byAction[entry.Action]++
		}
	}
	counts.Create, counts.Update = byAction[forecast.Create], byAction[forecast.Update]
	counts.Adopt, counts.Delete, counts.Unchanged = byAction[forecast.Adopt], byAction[forecast.Delete], byAction[forecast.None]
	counts.Release = byAction[forecast.Retain] + byAction[forecast.HandOver] + byAction[forecast.Release]
	return counts
}

func (n planCounts) String() string {
	var parts []string
	add := func(count int, text string) {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", text))
		}
	}
	add(n.Create, "to create")
	add(n.Update, "to update")
	add(n.Adopt, "to adopt")
	add(n.Delete, "to delete")
	add(n.LosesData, "WITH LOSS OF DATA")
	add(n.Release, "to release")
	add(n.Errors, "with an error")
	if len(parts) == 0 {
		return fmt.Sprintf("No changes: %d unchanged.", n.Unchanged)
	}
	add(n.Unchanged, "unchanged")
	return "Plan: " + strings.Join(parts, ", ") + "."
}
