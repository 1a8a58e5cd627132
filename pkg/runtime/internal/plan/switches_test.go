package plan

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestASwitchIsMergedWhenEditedAndGoesWhole(t *testing.T) {
	kind := &parts.Kind{
		Fields: []parts.Field{
			{Path: "spec.name"}, {Path: "spec.sms", Switch: true}, {Path: "spec.sms.tries", Default: "3"},
		},
		Updates: []parts.Update{
			&parts.Step{Name: "pool", Fields: []tree.Path{"spec.name", "spec.sms"}, Write: op("Put"), Replaces: true},
		},
	}
	const (
		wanted = `'name':'a','sms':{'role':'r','tries':1}`
		held   = `'name':'a','sms':{'id':'x','role':'r','tries':1}`
	)
	for _, h := range []history{
		{{wanted, held, ""}, {`'name':'b','sms':{'role':'r','tries':1}`, held, "Put{name:b,sms:{id:x,role:r,tries:1}}"}},
		{{wanted, held, ""}, {`'name':'a','sms':{'role':'s'}`, held, "Put{name:a,sms:{id:x,role:s,tries:3}}"}},
		{{wanted, held, ""}, {`'name':'a','sms':{'tries':1}`, held, "Put{name:a,sms:{id:x,tries:1}}"}},
		{{wanted, held, ""}, {`'name':'a'`, held, "Put{name:a}"}, {`'name':'a'`, `'name':'a'`, ""}},
		{{`'sms':{'on':false}`, `'name':'a'`, "Put{name:a,sms:{on:false}}"}},
		{{`'name':'a','sms':{'on':false}`, `'name':'a','sms':{'on':false}`, ""},
			{`'name':'a'`, `'name':'a','sms':{'on':false}`, "Put{name:a}"}},
	} {
		h.check(t, New(kind))
	}
}

func TestAProtectionWithinASwitchGoesWithIt(t *testing.T) {
	kind := &parts.Kind{
		Fields:   []parts.Field{{Path: "spec.log", Switch: true}},
		Protects: []tree.Path{"spec.log.redact"},
		Updates: []parts.Update{&parts.Step{
			Name: "log", Fields: []tree.Path{"spec.log"}, Write: op("Put"), Delete: op("Delete"), Replaces: true,
			DeleteWhenEmpty: true,
		}},
	}
	const both = `'log':{'redact':['p'],'to':['a']}`
	for _, h := range []history{
		{{both, both, ""}, {`'log':{'to':['a']}`, both, ""}, {``, both, "Delete"}, {``, ``, ""}},
		{{both, both, ""}, {`'log':{'to':['b']}`, both, "Put{log:{redact:[p],to:[b]}}"}},
		{{both, both, ""}, {`'log':{'redact':[],'to':['a']}`, both, "Put{log:{redact:[],to:[a]}}"}},
		{{both, both, ""}, {`'log':{}`, both, "Delete"}, {`'log':{}`, ``, ""}},
	} {
		h.check(t, New(kind))
	}
	kind.Protects = []tree.Path{"spec.log"}
	history{{both, both, ""}, {``, both, ""}}.check(t, New(kind))
}
