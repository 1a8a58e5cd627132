package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"
)

// underParent renders a parent chart with the dependencies, which are lines of Chart.yaml.
func underParent(t *testing.T, release, values string, dependencies ...string) []string {
	t.Helper()
	files := map[string][]byte{
		"Chart.yaml": []byte("{apiVersion: v2, name: parent, version: 1.0.0, dependencies: [" + strings.Join(dependencies, ", ") + "]}"),
	}
	for name, render := range map[string]func() (map[string][]byte, error){
		"toys-chart":  func() (map[string][]byte, error) { return Render(toys) },
		"games-chart": func() (map[string][]byte, error) { return Render(games) },
		"both-chart":  func() (map[string][]byte, error) { return RenderCombined("both", []Input{games, toys}) },
	} {
		if !strings.Contains(string(files["Chart.yaml"]), name) {
			continue
		}
		own, err := render()
		must(t, err)
		for file, text := range own {
			files["charts/"+name+"/"+file] = text
		}
	}
	out, err := helmOn(t, files, values, "template", release)
	must(t, err)
	var documents []string
	for document := range strings.SplitSeq("\n"+out, "\n---\n") {
		if document = strings.TrimSpace(document); document != "" {
			documents = append(documents, document)
		}
	}
	slices.Sort(documents)
	return documents
}

// checkNames wants every object to have a name of its own, which its kind allows.
func checkNames(t *testing.T, documents []string) {
	t.Helper()
	rules := map[string]func(string) []string{
		"Service":        validation.IsDNS1035Label,
		"Deployment":     validation.IsDNS1123Subdomain,
		"ServiceAccount": validation.IsDNS1123Subdomain,
	}
	seen := map[string]bool{}
	for _, document := range documents {
		var object metav1.PartialObjectMetadata
		must(t, yaml.Unmarshal([]byte(document), &object))
		name := object.Kind + " " + object.Namespace + "/" + object.Name
		if seen[name] {
			t.Errorf("two charts have %s", name)
		}
		seen[name] = true
		if rule := rules[object.Kind]; rule != nil && len(rule(object.Name)) > 0 {
			t.Errorf("%s: %v", name, rule(object.Name))
		}
	}
}

func TestAnyReleaseAndAliasesGiveDistinctNames(t *testing.T) {
	for _, c := range []struct{ chart, release, first, second string }{
		{"toys-chart", "ack-red-blue", "red", "blue"},
		{"toys-chart", "ack.v1", "teamRed", "team_blue"},
		{"toys-chart", strings.Repeat("x", 45), "toys-team-a", "toys-team-b"},
		{"toys-chart", strings.Repeat("x", 53), "toys-team-a", "toys-team-b"},
		{"both-chart", strings.Repeat("x", 50), "both-team-a", "both-team-b"},
	} {
		t.Run(c.chart+" "+c.release, func(t *testing.T) {
			var values string
			var dependencies []string
			for i, alias := range []string{c.first, c.second} {
				values += fmt.Sprintf("%s: {watchSelectors: share=%[2]d, serviceAccount: {name: share%[2]d}, metrics: {service: {create: true}}}\n", alias, i)
				dependencies = append(dependencies, fmt.Sprintf("{name: %s, version: 1.2.3, alias: %s}", c.chart, alias))
			}
			checkNames(t, underParent(t, c.release, values, dependencies...))
		})
	}
}

func TestChartsUnderOneParentStayApart(t *testing.T) {
	const features = "webhook: {enabled: true}, requesterPermissions: {enabled: true}"
	charts := []struct{ dependency, values string }{
		{"{name: toys-chart, version: 1.2.3, alias: red}", "red: {watchSelectors: team=red, serviceAccount: {name: red}, " + features + "}"},
		{"{name: toys-chart, version: 1.2.3, alias: blue}", "blue: {watchSelectors: team=blue, serviceAccount: {name: blue}, " + features + "}"},
		{"{name: games-chart, version: 1.2.3}", "games-chart: {" + features + "}"},
		{"{name: both-chart, version: 1.2.3}", "both-chart: {" + features + "}"},
	}
	var alone, dependencies, values []string
	for _, c := range charts {
		alone = append(alone, underParent(t, "ack", c.values, c.dependency)...)
		dependencies, values = append(dependencies, c.dependency), append(values, c.values)
	}
	slices.Sort(alone)
	together := underParent(t, "ack", strings.Join(values, "\n"), dependencies...)
	if diff := cmp.Diff(alone, together); diff != "" {
		t.Errorf("the charts change each other:\n%s", diff)
	}

	checkNames(t, together)
	for _, share := range []string{"red", "blue"} {
		if lease := "ack-toys.services.k8s.aws.system.ack-" + share; !strings.Contains(strings.Join(together, "\n"), lease) {
			t.Errorf("no Lease is named %s", lease)
		}
	}
}

func TestAWebhookNameThatNoServiceCanHaveIsRefused(t *testing.T) {
	files := map[string][]byte{"Chart.yaml": []byte("{apiVersion: v2, name: parent, version: 1.0.0}")}
	own, err := Render(toys)
	must(t, err)
	for file, text := range own {
		files["charts/toys-chart/"+file] = text
	}
	_, err = helmOn(t, files, "toys-chart: {webhook: {enabled: true}}", "template", strings.Repeat("x", 53))
	if err == nil || !strings.Contains(err.Error(), "shorten the release's name") {
		t.Errorf("got %v, want advice to shorten the name", err)
	}
	_, err = helmOn(t, files, "toys-chart: {webhook: {enabled: true, url: 'https://hook.example.com'}}", "template", strings.Repeat("x", 53))
	if err != nil {
		t.Errorf("a webhook at a URL has no Service, but got %v", err)
	}
}
