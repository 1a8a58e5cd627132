package plan

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func sharing(shared parts.Sharing) *Planner {
	return New(&parts.Kind{
		Updates: []parts.Update{collection(parts.Collection{
			Field:  "spec.items",
			Key:    []tree.Path{"id"},
			Shared: shared,
			Keep:   []parts.Match{{Field: "id", Value: "lock"}},
		})},
		Fields: []parts.Field{{Path: "spec.items"}},
	})
}

func TestASharedCollectionLosesOnlyWhatSpecListed(t *testing.T) {
	ours := spec(`'items':[{'id':'a'},{'id':'b'}]`)
	all := spec(`'items':[{'id':'a'},{'id':'b'},{'id':'theirs'}]`)
	for _, c := range []struct {
		shared        parts.Sharing
		desired, want string
	}{
		{parts.SharedAlways, `'items':[{'id':'a'}]`, "Remove{items:[{id:b}]}"},
		{parts.SharedAlways, ``, "Remove{items:[{id:a}]} Remove{items:[{id:b}]}"},
		{parts.SharedUnlessListed, `'items':[{'id':'a'},{'id':'b'}]`, "Remove{items:[{id:theirs}]}"},
		{parts.SharedUnlessListed, `'items':[]`, "Remove{items:[{id:a}]} Remove{items:[{id:b}]}"},
	} {
		p := sharing(c.shared)
		in := Input{
			Desired:  spec(c.desired),
			Observed: all,
			Applied:  p.Plan(Input{Desired: ours, Observed: ours}).Applied,
		}
		// The second plan is that after a crash.
		for range 2 {
			todo := p.Plan(in)
			if got := describe(todo.Actions); got != c.want {
				t.Errorf("sharing %d, {%s}: got %q, want %q", c.shared, c.desired, got, c.want)
			}
			in.Applied = todo.Applied
		}
	}
}

func TestAKeptItemOfASharedCollectionIsReported(t *testing.T) {
	p, locked := sharing(parts.SharedAlways), spec(`'items':[{'id':'lock'}]`)
	in := Input{Desired: spec(``), Observed: locked, Applied: p.Plan(Input{Desired: locked, Observed: locked}).Applied}
	for range 2 {
		todo := p.Plan(in)
		if len(todo.Actions) > 0 || len(todo.Kept) != 1 || todo.Kept[0].Path != `spec.items["lock"]` {
			t.Errorf("sent %q and kept %v", describe(todo.Actions), todo.Kept)
		}
		in.Applied = todo.Applied
	}
}
