package tags_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tags"
)

func TestCluster(t *testing.T) {
	for owner, want := range map[string]string{
		tags.Owner("prod", "team", "app"):                    "prod",
		tags.Owner("eu/prod", "team", "app"):                 "eu/prod",
		tags.Owner("prod", "team", strings.Repeat("a", 253)): "prod",
		"someone": "",
	} {
		if got := tags.Cluster(owner); got != want {
			t.Errorf("%s: got %q, want %q", owner, got, want)
		}
	}
}
