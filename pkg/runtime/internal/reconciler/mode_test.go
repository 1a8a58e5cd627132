package reconciler

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func TestMode(t *testing.T) {
	for _, c := range []struct {
		annotations, fault string
		want               mode
	}{
		{annotations: "~paused=false ~preview=false ~region=here ~managed={} example.com/paused=true"},
		{annotations: "~paused=true ~preview=true ~reconcile-now=1", want: mode{paused: true, preview: true, request: "1"}},
		{annotations: "~paused=True", fault: `"True", and must be`},
		{annotations: "~preview=", fault: `"", and must be`},
		{annotations: "~pause=true", fault: "misspelling of " + annotationPaused},
		{annotations: "svc.~preview=true", fault: "misspelling of " + annotationPreview},
		{annotations: "~dryrun=yes", fault: "misspelling of " + annotationPreview},
		{annotations: "~pause=false"},
	} {
		if got, err := modeOf(annotated(c.annotations)); got != c.want || !isFault(err, c.fault) {
			t.Errorf("%s: got %+v, %v", c.annotations, got, err)
		}
	}
}

func TestPreviewIsBounded(t *testing.T) {
	change := plan.Change{From: tree.String(""), To: tree.String(strings.Repeat("é", 100_000))}
	preview := previewOf(&engine.Proposal{Changes: slices.Repeat([]plan.Change{change}, maxChanges+7)})
	if len(preview.Changes) != maxChanges || preview.Omitted != 7 {
		t.Fatalf("%d changes, and %d omitted", len(preview.Changes), preview.Omitted)
	}
	if got := preview.Changes[0]; *got.From != "" || len(*got.To) > maxValueSize || !utf8.ValidString(*got.To) || !strings.HasSuffix(*got.To, "é...") {
		t.Errorf("from %q to %q", *got.From, *got.To)
	}
}
