package resolve_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPrintedConfigGivesTheSameController(t *testing.T) {
	for _, text := range []string{"", toys.Config(t)} {
		resolved, err := resolvetest.Resolve(toys.Model(t), text)
		must(t, err)
		resolvetest.WantRoundTrip(t, resolved)
	}
}
