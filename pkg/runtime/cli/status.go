package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/discovery"

	"github.com/ackord/ackord/pkg/runtime/internal/diagnosis"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
)

type statusFlags struct {
	allNamespaces bool
	selector      string
}

func (c *call) statusCommand() *cobra.Command {
	var flags statusFlags
	cmd := &cobra.Command{
		Use:   "status [KIND[/NAME]...]",
		Short: "Show AWS objects as a tree by references, root causes first",
		Long: "Show a namespace's AWS objects as a tree by references. Root causes come first, each with the command that\n" +
			"goes on and the objects that wait for it. It needs no AWS access, and reads no Secret.",
		Example: "  ackord status -n shop\n  ackord status function/api\n  ackord status -A -l team=web -o json",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return c.completeObjects(cmd.Context(), flags, typed)
		},
	}
	cmd.Flags().BoolVarP(&flags.allNamespaces, "all-namespaces", "A", false, "Show the objects of every namespace")
	cmd.Flags().StringVarP(&flags.selector, "selector", "l", "", "Show the objects with these labels, and what they name")
	complete(cmd, "selector", cobra.NoFileCompletions)
	format := addOutputFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		query, err := c.statusQuery(cmd.Context(), flags)
		if err != nil {
			return err
		}
		query.Names, query.Progress = names, terminal.ShowProgress(c.Err, "Listing kinds")
		report, err := diagnosis.Run(cmd.Context(), query)
		query.Progress.Stop()
		switch {
		case err != nil:
			return err
		case format.value == "json":
			return printJSON(c.Out, report)
		case len(report.Objects) == 0 && query.Namespace == "":
			_, err = fmt.Fprintln(c.Out, "No AWS objects found.")
		case len(report.Objects) == 0:
			_, err = fmt.Fprintf(c.Out, "No AWS objects found in the namespace %s.\n", terminal.Clean(query.Namespace))
		default:
			page := statusPage{Painter: c.painter(c.Out), namespace: query.Namespace, now: query.Now}
			_, err = fmt.Fprint(c.Out, page.write(report))
		}
		return err
	}
	return cmd
}

func (c *call) statusQuery(ctx context.Context, flags statusFlags) (query diagnosis.Query, err error) {
	query = diagnosis.Query{Kinds: diagnosis.KindsOf(c.Services), Now: c.Now(), Note: c.note}
	if query.Labels, err = labels.Parse(flags.selector); err != nil {
		return query, fmt.Errorf("--selector: %w", err)
	}
	if !flags.allNamespaces {
		if query.Namespace, _, err = c.namespace(); err != nil {
			return query, err
		}
	}
	client, err := c.client()
	if err != nil {
		return query, err
	}
	if query.Cluster = snapshot.New(client); c.Cluster != nil {
		return query, nil
	}
	config, err := c.restConfig()
	if err != nil {
		return query, err
	}
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err == nil {
		query.Kinds, err = diagnosis.Served(ctx, server, query.Kinds)
	}
	return query, err
}

// completeObjects offers kinds, and after a slash the names of that kind.
func (c *call) completeObjects(
	ctx context.Context, flags statusFlags, typed string,
) ([]cobra.Completion, cobra.ShellCompDirective) {
	query, err := c.statusQuery(ctx, flags)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var offers []cobra.Completion
	kind, _, hasName := strings.Cut(typed, "/")
	if !hasName {
		for _, word := range query.Kinds.Words() {
			offers = append(offers, word+"/")
		}
		return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	for _, name := range diagnosis.NamesOf(ctx, query, kind) {
		offers = append(offers, kind+"/"+name)
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}
