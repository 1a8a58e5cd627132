package plan

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestEmptyMeansNone(t *testing.T) {
	kind := &parts.Kind{Protects: []tree.Path{"spec.lock", "spec.copies"}}
	for _, field := range []tree.Path{"spec.site", "spec.lock", "spec.copies", "spec.on"} {
		kind.Fields = append(kind.Fields, parts.Field{Path: field, Switch: field == "spec.on"})
		kind.Updates = append(kind.Updates, &parts.Step{
			Name: string(field), Fields: []tree.Path{field}, Write: op("Put"), Delete: op("Delete"),
			DeleteWhenEmpty: field == "spec.copies",
		})
	}
	for _, h := range []history{
		{{`'site':{}`, `'site':{'index':'a'}`, "Delete"}, {`'site':{}`, `'site':{}`, ""}, {`'site':{}`, ``, ""}},
		{{`'site':[]`, `'site':[{'id':'a'}]`, "Delete"}, {`'site':[]`, ``, ""}},
		{{`'site':{'rules':[]}`, `'site':{'rules':[1]}`, "Delete"}},
		{{`'site':{'rules':[]}`, `'site':{'index':'a','rules':[1]}`, "Put{site:{index:a,rules:[]}}"}},
		{{`'site':{'rules':[]}`, `'site':{'index':'a'}`, ""}},
		{{`'lock':{}`, `'lock':{'days':1}`, ""}},
		{{`'copies':{}`, `'copies':{'rules':[1]}`, "Delete"}},
		{{`'on':{}`, ``, "Put{on:{}}"}, {`'on':{}`, `'on':{}`, ""}},
	} {
		h.check(t, New(kind))
	}
	if got := New(kind).ToCreateWith(spec(`'site':{},'on':{}`)); !got.Equal(spec(`'on':{}`)) {
		t.Errorf("a create gets %s", got.JSON())
	}
}

func TestASwitchCountsThoughAllThatItHoldsIsFalse(t *testing.T) {
	kind := &parts.Kind{
		Fields: []parts.Field{{Path: "spec.sniff", Switch: true}},
		Updates: []parts.Update{&parts.Step{Name: "sniff", Fields: []tree.Path{"spec.sniff"}, Write: op("Put"),
			Delete: op("Delete")}},
	}
	const off = `'sniff':{'override':false}`
	for _, h := range []history{
		{{off, ``, "Put{sniff:{override:false}}"}, {off, off, ""}, {``, off, "Delete"}},
		{{off, `'sniff':{'override':true}`, "Put{sniff:{override:false}}"}},
	} {
		h.check(t, New(kind))
	}
}
