package tags_test

import (
	"maps"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tags"
)

func TestWithoutSlashes(t *testing.T) {
	got := tags.WithoutSlashes(map[string]string{"a/b": "x/y", "c/d": "loses", "c:d": "wins"})
	if want := map[string]string{"a:b": "x/y", "c:d": "wins"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
