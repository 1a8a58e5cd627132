package resolve_test

import (
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestOnlyAHigherTagLimitIsKept(t *testing.T) {
	service, err := resolvetest.Resolve(toys.Model(t), toys.Config(t))
	if err != nil {
		t.Fatal(err)
	}
	tagging := service.Kinds[slices.IndexFunc(service.Kinds, func(kind *bind.Kind) bool { return kind.Name == "Bin" })].Tagging
	for stated, want := range map[int]int{0: 0, 10: 0, 50: 0, 200: 200} {
		tagging.Add.Operation.Input.Member("Tags").Most = stated
		if got := tagging.Most(); got != want {
			t.Errorf("a model that says %d gives %d, want %d", stated, got, want)
		}
	}
}
