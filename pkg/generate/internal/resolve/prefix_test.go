package resolve_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestAListThatTakesAPrefixIsSearchedForTheWholeName(t *testing.T) {
	service := toys.Sketch(`
		Box{Name}
		CreateBox(Name*)
		DescribeBoxes(NamePrefix) -> Boxes:[]Box
		DeleteBox(Name*)`)
	for _, hook := range []string{"", ", hook: wrap"} {
		bound, err := resolvetest.Resolve(service,
			"kinds:\n  Box:\n    read: {operation: DescribeBoxes, input: {NamePrefix: spec.name}"+hook+"}\n")
		if err != nil {
			t.Fatal(err)
		}
		if got := bound.Kinds[0].Read.Conditions; len(got) != 1 || got[0].Place.Path() != "spec.name" {
			t.Errorf("with %q, the list is searched for %v", hook, got)
		}
	}
}
