package render_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestReference(t *testing.T) {
	service, err := resolveText(toys.Model(t), "")
	must(t, err)
	for _, kind := range service.Kinds {
		if kind.Name == "Deployment" {
			kind.Spec.Field("description").Doc = "A | b\n<i>c</i>, e.g. *d*. More."
		}
	}
	page := string(render.Reference(service))
	for _, want := range []string{
		"\n## Deployment\n",
		"| `spec.description` | string | immutable | A \\| b \\<i\\>c\\</i\\>, e.g. \\*d\\*. |\n",
		"| `spec.contents` | [Contents](#contents) |",
		"| `rangeListsByName` | map of list of [Range](#range) |",
		"\n### Choice\n\nSet at most one field.\n",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q:\n%s", want, page)
		}
	}
}
