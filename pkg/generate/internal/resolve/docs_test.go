package resolve_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/source"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestTheReferencesExamplesWork(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(toys.Checkout(), "docs", "generator-yaml.md"))
	must(t, err)
	examples := regexp.MustCompile("(?s)```yaml\n# ack-generate all (\\w+)\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		sources, err := source.Locate(t.Context(), toys.Checkout(), string(example[1]), "")
		must(t, err)
		service, err := model.Load(sources)
		must(t, err)
		if _, err := resolvetest.Resolve(service, string(example[2])); err != nil {
			t.Errorf("%v, in\n%s", err, example[2])
		}
	}
}
