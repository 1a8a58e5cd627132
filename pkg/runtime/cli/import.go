package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/runtime/internal/importer"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func (c *call) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import SERVICE[,SERVICE...] [KIND[,KIND...]]",
		Short: "Print manifests that adopt what exists in AWS",
		Long: `Import prints a short manifest for each resource of one account and region, with references between them.
It skips what AWS, CloudFormation or another object owns, and says so on standard error. It changes nothing.
SERVICE may be all. The exit code is 1 if anything could not be listed or read.`,
		Example: "  ackord import sqs -n shop > queues.yaml\n" +
			"  ackord import iam Role,Policy --tag team=payments\n" +
			"  ackord import ec2,rds,iam --tag app=shop -n shop | ackord plan -n shop -f -",
		Args:              c.kindArgs(1),
		ValidArgsFunction: c.completeKinds,
	}
	format := addOutputFlag(cmd, "yaml", "json")
	tags := cmd.Flags().StringArray("tag", nil, "Take only what has this tag, as key=value or key. Each must match")
	complete(cmd, "tag", cobra.NoFileCompletions)
	c.addAWSFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		filters, err := parseTagFilters(*tags)
		if err != nil {
			return err
		}
		return c.runImport(cmd.Context(), args, filters, format.value)
	}
	return cmd
}

func parseTagFilters(texts []string) ([]importer.TagFilter, error) {
	var filters []importer.TagFilter
	for _, text := range texts {
		key, value, hasValue := strings.Cut(text, "=")
		if key == "" {
			return nil, fmt.Errorf("--tag %q has no key; write key=value, or key for any value", text)
		}
		filters = append(filters, importer.TagFilter{Key: key, Value: value, AnyValue: !hasValue})
	}
	return filters, nil
}

// importList is a Kubernetes List, which kubectl applies, with what is not among its items.
type importList struct {
	APIVersion string       `json:"apiVersion"`
	Kind       string       `json:"kind"`
	Items      []tree.Value `json:"items"`
	surveyReport
}

func (c *call) runImport(ctx context.Context, args []string, filters []importer.TagFilter, format string) error {
	c.doWithoutCluster()
	s, err := c.beginSurvey(ctx, args)
	if err != nil {
		return err
	}
	result, err := importer.Import(ctx, s.Config, filters)
	if s.progress.Stop(); err != nil {
		return err
	}
	if format == "json" {
		list := importList{APIVersion: "v1", Kind: "List", Items: []tree.Value{}, surveyReport: s.report(result)}
		for _, manifest := range result.Manifests {
			list.Items = append(list.Items, manifest.Object())
			// JSON has no comments.
			for _, note := range manifest.Notes {
				found := manifest.Finding()
				c.note(found.Service + " " + found.Kind + " " + found.Resource + ": " + note)
			}
		}
		err = printJSON(c.Out, list)
	} else {
		err = c.printManifests(result.Manifests, func(*importer.Manifest) string { return "" })
	}
	if err != nil {
		return err
	}
	c.printFindings(result)
	summary := fmt.Sprintf("%s to import from %s; %d skipped",
		counted(len(result.Manifests), "resource"), s.place, len(result.Skipped))
	if len(filters) > 0 {
		summary += fmt.Sprintf("; %d without the tag", result.Unmatched)
	}
	fmt.Fprintln(c.Err, c.painter(c.Err).Paint(terminal.Bold, summary+"."))
	return failureOf(result)
}
