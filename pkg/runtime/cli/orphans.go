package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/runtime/internal/importer"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func (c *call) orphansCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "orphans [SERVICE[,SERVICE...] [KIND[,KIND...]]]",
		Short: "List the resources that have this cluster's owner tag and no object",
		Long: `Orphans looks through one account and region for what the cluster's objects have left behind, in every
namespace unless -n names one. It prints the manifest that adopts each. It deletes nothing, and changes nothing.
The exit code is 1 if anything could not be listed or read.`,
		Example: "  ackord orphans\n" +
			"  ackord orphans sqs,s3 -n shop | kubectl apply -f -",
		Args:              c.kindArgs(0),
		ValidArgsFunction: c.completeKinds,
	}
	format := addOutputFlag(cmd, "yaml", "json")
	everywhere := cmd.Flags().BoolP("all-namespaces", "A", false, "Take every namespace, as is done without -n")
	c.addAWSFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return c.runOrphans(cmd.Context(), args, *everywhere, format.value)
	}
	return cmd
}

type orphanReport struct {
	Orphans []orphan `json:"orphans"`
	surveyReport
}

type orphan struct {
	Service  string     `json:"service"`
	Kind     string     `json:"kind"`
	Resource string     `json:"resource"`
	ARN      string     `json:"arn,omitempty"`
	Owner    string     `json:"owner"`
	Notes    []string   `json:"notes,omitempty"`
	Manifest tree.Value `json:"manifest"`
}

func (c *call) runOrphans(ctx context.Context, args []string, everywhere bool, format string) error {
	s, err := c.beginSurvey(ctx, args)
	if err != nil {
		return err
	}
	var only string
	if s.NamespaceGiven && !everywhere {
		only = s.Namespace
	}
	result, others, err := importer.Orphans(ctx, s.Config, only)
	if s.progress.Stop(); err != nil {
		return err
	}
	if format == "json" {
		err = printJSON(c.Out, orphanReport{orphansOf(result), s.report(result)})
	} else {
		err = c.printManifests(result.Manifests, orphanHeading)
	}
	if err != nil {
		return err
	}
	c.printFindings(result)
	summary := fmt.Sprintf("%s of the cluster %s in %s.",
		counted(len(result.Manifests), "orphan"), s.clusterID, s.place)
	fmt.Fprintln(c.Err, c.painter(c.Err).Paint(terminal.Bold, summary))
	c.noteTagless(s)
	if len(others) > 0 {
		c.note("Other clusters own resources here: " + someOf(others) + ". To see what one left, pass --cluster-id")
	}
	return failureOf(result)
}

func orphansOf(result importer.Result) []orphan {
	all := []orphan{}
	for _, manifest := range result.Manifests {
		found := manifest.Finding()
		all = append(all, orphan{
			Service: found.Service, Kind: found.Kind, Resource: found.Resource, ARN: manifest.ARN(),
			Owner: manifest.FormerOwner, Notes: manifest.Notes, Manifest: manifest.Object(),
		})
	}
	return all
}

func orphanHeading(manifest *importer.Manifest) string {
	found := manifest.Finding()
	return fmt.Sprintf("%s %s\nIts owner tag is %s, and no object has it. To adopt it, apply this:",
		found.Kind, cmp.Or(manifest.ARN(), found.Resource), manifest.FormerOwner)
}

func (c *call) noteTagless(s surveyRun) {
	var tagless []string
	for _, kind := range s.Kinds {
		if kind.Tagging == nil {
			tagless = append(tagless, kind.String())
		}
	}
	if len(tagless) > 0 {
		c.note("Only ackord import finds what is left of kinds with no owner tag: " + strings.Join(tagless, ", "))
	}
}
