package scale_test

import (
	"flag"
	"testing"

	"github.com/ackord/ackord/test/harness/churn"
	"github.com/ackord/ackord/test/harness/world"
)

var seed = flag.Uint64("churn.seed", 1, "picks the rounds and the faults")

func TestChurnLeavesNoDuplicateAndNoOrphan(t *testing.T) {
	if testing.Short() {
		t.Skip("make test-full runs it")
	}
	w, err := world.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.Stop(); err != nil {
			t.Error(err)
		}
	})
	results, err := churn.Run(t.Context(), w, churn.Settings{Seed: *seed, Rounds: 100, Strikes: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		t.Logf("%+v", r)
		if len(r.Duplicates)+len(r.Orphans) > 0 {
			t.Errorf("%s: the duplicates are %q, and the orphans %q", r.Kind, r.Duplicates, r.Orphans)
		}
		if r.Resources == 0 || r.Faults == 0 || r.Freezes == 0 || r.Kills == 0 {
			t.Errorf("%s: the run was too mild to show anything", r.Kind)
		}
	}
}
