package refs

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestAFieldThatTakesSeveralKinds(t *testing.T) {
	kind := &parts.Kind{}
	for _, field := range []tree.Path{"spec.aRef", "spec.bRef", "spec.l[].aRef", "spec.l[].bRef"} {
		kind.References = append(kind.References, parts.Reference{Field: field, Into: "id", From: "status.id"})
	}
	for _, field := range []tree.Path{"spec.aRefs", "spec.bRefs"} {
		kind.References = append(kind.References, parts.Reference{Field: field, Into: "ids", From: "status.id"})
	}
	expand := strings.NewReplacer("<", `{"from":{"name":"`, ">", `"}}`, "'", `"`)
	for spec, want := range map[string]string{
		`{'bRef':<ready>}`:                        `{'id':'r'}`,
		`{'l':[{'aRef':<ready>},{'bRef':<ack>}]}`: `{'l':[{'id':'r'},{'id':'a'}]}`,
		`{'aRefs':[<ready>],'bRefs':[<ack>]}`:     `{'ids':['r','a']}`,
		`{'aRef':<ready>,'bRef':<ack>}`:           "spec.aRef and spec.bRef are both set; keep one",
		`{'aRef':<none>,'bRef':<ack>}`:            "spec.aRef and spec.bRef are both set; keep one",
		`{'l':[{'aRef':<ready>,'bRef':<none>}]}`:  "spec.l[].aRef and spec.l[].bRef are both set; keep one",
		`{'id':'x','bRef':<ready>}`:               "spec.bRef and spec.id are both set; keep one",
	} {
		resolver := Resolver{Kind: kind, Namespace: "home", Lookup: lookup}
		result, err := resolver.Resolve(t.Context(), tree.MustParse(`{"spec":`+expand.Replace(spec)+`}`))
		got := result.Desired.Field("spec").JSON()
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), "\n")
		}
		if got != expand.Replace(want) {
			t.Errorf("%s gives %s, want %s", spec, got, want)
		}
	}
}
