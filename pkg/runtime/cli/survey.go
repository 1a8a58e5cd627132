package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/dryrun"
	"github.com/ackord/ackord/pkg/runtime/internal/importer"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// surveyRun is what import and orphans share: a look through one account and region.
type surveyRun struct {
	importer.Config
	place     place
	clusterID string
	progress  *terminal.Progress
}

type place struct {
	Account string `json:"account"`
	// Region is empty if every service is global.
	Region string `json:"region,omitempty"`
}

func (p place) String() string {
	if p.Region == "" {
		return "account " + p.Account
	}
	return "account " + p.Account + ", region " + p.Region
}

// beginSurvey fails once, where bad credentials would fail each kind. The caller stops the progress.
func (c *call) beginSurvey(ctx context.Context, args []string) (s surveyRun, err error) {
	if s.Kinds, err = c.kindsIn(args); err != nil {
		return s, err
	}
	if s.Namespace, s.NamespaceGiven, err = c.namespace(); err != nil {
		return s, err
	} else if faults := validation.IsDNS1123Label(s.Namespace); len(faults) > 0 {
		return s, fmt.Errorf("%q cannot be a namespace: %s", s.Namespace, faults[0])
	}
	runner, err := c.runner(ctx)
	if err != nil {
		return s, err
	}
	s.Services, s.Cluster, s.Note = c.Services, runner.Cluster, c.note
	s.Open = func(ctx context.Context, kind survey.Kind) (remote.Target, func(), error) {
		return runner.Target(ctx, standIn(kind, s.Namespace, runner.AWS.Region))
	}
	s.ClusterID = func(ctx context.Context, service parts.Service, namespace string) (string, error) {
		controller, err := runner.Controllers.For(ctx, service, namespace, nil)
		return controller.ClusterID, err
	}
	s.Region = func(ctx context.Context, kind survey.Kind, namespace string) string {
		return usualRegion(ctx, runner, kind, namespace)
	}
	kind := s.Kinds[max(slices.IndexFunc(s.Kinds, func(kind survey.Kind) bool { return !kind.Service.Global }), 0)]
	target, done, err := s.Open(ctx, kind)
	if err != nil {
		return s, err
	}
	if done(); !kind.Service.Global {
		s.place.Region = target.Region
	}
	s.place.Account = target.Account
	if s.clusterID, err = s.ClusterID(ctx, kind.Service, s.Namespace); err != nil {
		return s, err
	}
	s.progress = terminal.ShowProgress(c.Err, "Reading AWS")
	s.Progress = s.progress
	return s, nil
}

// standIn returns an object that is placed as an imported one would be. The user's region comes first.
func standIn(kind survey.Kind, namespace, region string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetAPIVersion(kind.Service.Group() + "/v1alpha1")
	object.SetKind(kind.Name)
	object.SetNamespace(namespace)
	object.SetName("import")
	if region != "" && !kind.Service.Global {
		object.SetAnnotations(map[string]string{annotation.Region: region})
	}
	return object
}

// usualRegion returns where an object that names no region goes; empty unless the cluster shows it.
func usualRegion(ctx context.Context, runner *dryrun.Runner, kind survey.Kind, namespace string) string {
	home, err := runner.Cluster.Get(ctx, snapshot.Namespaces, "", namespace)
	if err != nil {
		return ""
	} else if region := annotation.Get(home, annotation.DefaultRegion); region != "" {
		return region
	}
	if controller, err := runner.Controllers.For(ctx, kind.Service, namespace, nil); err == nil && !controller.RegionAssumed {
		return controller.Options.Region
	}
	return ""
}

// surveyReport is the part of the JSON that is the same for both commands.
type surveyReport struct {
	place
	Skipped []importer.Finding `json:"skipped"`
	Failed  []importer.Finding `json:"failed"`
}

func (s surveyRun) report(result importer.Result) surveyReport {
	none := []importer.Finding{}
	return surveyReport{s.place, append(none, result.Skipped...), append(none, result.Failed...)}
}

// printManifests puts each manifest's heading and notes above it, as comments.
func (c *call) printManifests(manifests []*importer.Manifest, heading func(*importer.Manifest) string) error {
	var text strings.Builder
	for index, manifest := range manifests {
		if index > 0 {
			text.WriteString("---\n")
		}
		// Tags and AWS's messages are other people's text, and no line break of any sort may end a comment.
		comments := strings.Join(append([]string{heading(manifest)}, manifest.Notes...), "\n")
		isBreak := func(r rune) bool { return strings.ContainsRune("\n\u2028\u2029", r) }
		for line := range strings.FieldsFuncSeq(comments, isBreak) {
			text.WriteString(c.painter(c.Out).Paint(terminal.Cyan, "# "+line) + "\n")
		}
		document, err := importer.YAML(manifest.Object())
		if err != nil {
			return err
		}
		text.Write(document)
	}
	_, err := fmt.Fprint(c.Out, text.String())
	return err
}

// printFindings gives one line to the resources of a kind that have the same reason.
func (c *call) printFindings(result importer.Result) {
	painter := c.painter(c.Err)
	printAll := func(label string, findings []importer.Finding) {
		var order []importer.Finding
		resources := map[importer.Finding][]string{}
		for _, finding := range findings {
			group := importer.Finding{Service: finding.Service, Kind: finding.Kind, Reason: finding.Reason}
			if _, seen := resources[group]; !seen {
				order, resources[group] = append(order, group), nil
			}
			if finding.Resource != "" {
				resources[group] = append(resources[group], finding.Resource)
			}
		}
		for _, group := range order {
			subject := strings.TrimSpace(group.Service + " " + group.Kind + " " + someOf(resources[group]))
			fmt.Fprintln(c.Err, label, terminal.Clean(strings.ReplaceAll(subject+": "+group.Reason, "\n", " ")))
		}
	}
	printAll(painter.Paint(terminal.Yellow, "Skipped"), result.Skipped)
	printAll(painter.Paint(terminal.Red, "Failed"), result.Failed)
}

// someOf names the first few. The JSON has all.
func someOf(names []string) string {
	const most = 10
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// failureOf keeps a list with gaps from passing for the whole.
func failureOf(result importer.Result) error {
	if len(result.Failed) == 0 {
		return nil
	}
	return fmt.Errorf("the list is incomplete, after %s", counted(len(result.Failed), "failure"))
}
