package usage_test

import (
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/usage"
)

func TestEventSources(t *testing.T) {
	got := usage.EventSources(&model.Service{Package: "toyboxes", ARNNamespace: "toy-boxes"})
	if want := []string{"boxes", "toy-boxes", "toyboxes"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
