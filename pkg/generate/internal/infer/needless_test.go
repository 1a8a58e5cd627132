package infer

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/source"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// Each key that starts a line of a shipped kind is taken out in turn, and inference must then come to something else.
// A short run takes the two shortest files, and stays cached when another service changes.
func TestShippedConfigsSayNothingThatInferenceWould(t *testing.T) {
	configOf := func(service string) string {
		return filepath.Join(toys.Checkout(), "services", service, "generator.yaml")
	}
	paths := []string{configOf("sqs"), configOf("secretsmanager")}
	if !testing.Short() {
		var err error
		if paths, err = filepath.Glob(configOf("*")); err != nil || len(paths) == 0 {
			t.Fatal(paths, err)
		}
	}
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sources, err := source.Locate(t.Context(), toys.Checkout(), name, "")
			must(t, err)
			service, err := model.Load(sources)
			must(t, err)
			text, err := os.ReadFile(path)
			must(t, err)
			for _, node := range needlessIn(t, service, text) {
				t.Errorf("%s:%d:%d: inference gives %q without being told", path, node.Line, node.Column, node.Value)
			}
		})
	}
}

func TestANeedlessLineIsFound(t *testing.T) {
	service := toys.Sketch(`
		CreateBox(Name*)
		GetBox(Name*) -> Name ! NotFoundException
		DeleteBox(Name*)`)
	needless := needlessIn(t, service, []byte("kinds:\n  Box:\n    doc: A box.\n    delete: DeleteBox\n"))
	if len(needless) != 1 || needless[0].Value != "delete" {
		t.Errorf("got %v", needless)
	}
}

func needlessIn(t *testing.T, service *model.Service, text []byte) (needless []*yaml.Node) {
	var document yaml.Node
	must(t, yaml.Unmarshal(text, &document))
	written, err := config.Parse("generator.yaml", text)
	must(t, err)
	in, err := newInference(service, written)
	must(t, err)
	top := document.Content[0].Content
	kinds := top[1+slices.IndexFunc(top, func(key *yaml.Node) bool { return key.Value == "kinds" })]
	for pair := range slices.Chunk(kinds.Content, 2) {
		name := pair[0].Value
		want := in.outcome(&document, name)
		if want == "" {
			t.Fatalf("%s cannot be inferred", name)
		}
		withoutEach(pair[1], func(removed *yaml.Node) bool {
			// Another test requires these of every shipped kind.
			same := removed.Value != "data" && removed.Value != "protects" && in.outcome(&document, name) == want
			if same {
				needless = append(needless, removed)
			}
			return same
		})
	}
	return needless
}

// withoutEach calls try with each line's key below a node taken out, and goes into those for which it returns false.
// What has an anchor may serve other kinds.
func withoutEach(node *yaml.Node, try func(removed *yaml.Node) bool) {
	if node.Anchor != "" || node.Style&yaml.FlowStyle != 0 {
		return
	}
	all := node.Content
	if node.Kind == yaml.SequenceNode {
		for _, item := range all {
			withoutEach(item, try)
		}
		return
	}
	for index := 0; index < len(all); index += 2 {
		node.Content = slices.Delete(slices.Clone(all), index, index+2)
		done := try(all[index])
		if node.Content = all; !done {
			withoutEach(all[index+1], try)
		}
	}
}

// outcome returns a kind's whole config; empty if it would not be generated, or only with a gap that fails that.
func (in inference) outcome(document *yaml.Node, name string) string {
	text, err := yaml.Marshal(document)
	if err != nil {
		return ""
	}
	written, err := config.Parse("generator.yaml", text)
	if err != nil {
		return ""
	}
	in.shared = shared{written, map[string]bool{}}
	g, err := in.kind(name, nil)
	if err != nil || slices.ContainsFunc(g.notes.Gaps, func(gap Gap) bool { return gap.Unsettled != nil }) {
		return ""
	}
	// The order of these says nothing.
	slices.Sort(g.config.Immutable)
	slices.Sort(g.config.Omit)
	printed, err := config.Print(&config.Config{Kinds: map[string]config.Kind{name: g.config}},
		func([]string) string { return "" })
	if err != nil {
		return ""
	}
	return string(printed)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
