package plan

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestWhatSpecExcludesIsNotSentBack(t *testing.T) {
	fields := []tree.Path{"spec.limit", "spec.band", "spec.note"}
	planner := New(&parts.Kind{
		Fields: []parts.Field{
			{Path: "spec.limit", Excludes: []tree.Path{"spec.band"}},
			{Path: "spec.band", Excludes: []tree.Path{"spec.limit"}},
			{Path: "spec.note"},
		},
		Protects: []tree.Path{"spec.band"},
		Updates:  []parts.Update{&parts.Step{Name: "alarm", Fields: fields, Write: op("Put"), Replaces: true}},
	})
	for _, h := range []history{
		{{`'band':['b']`, `'limit':1,'note':'n'`, "Put{band:[b],note:n}"}},
		{{`'limit':0,'note':'n'`, `'band':['b']`, "Put{limit:0,note:n}"}},
		{{`'note':'n'`, `'limit':1`, "Put{limit:1,note:n}"}},
		{{`'band':[],'note':'n'`, `'limit':1`, "Put{band:[],limit:1,note:n}"}},
		{{`'band':['b'],'limit':1`, ``, "Put{band:[b],limit:1}"}},
		{{`'band':['b']`, `'band':['b']`, ""}, {`'limit':1`, `'band':['b']`, "Put{limit:1}"}},
	} {
		h.check(t, planner)
	}
}
