package diff

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func quoted(text string) tree.Value { return tree.MustParse(strings.ReplaceAll(text, "'", `"`)) }

func TestNormalize(t *testing.T) {
	policies := NewPolicies([]parts.Field{
		{Path: "sse.key", EnabledBy: "on"}, {Path: "sse.type", EnabledBy: "on"},
		{Path: "trust", Compare: parts.ComparePolicy}, {Path: "inline", Compare: parts.ComparePolicy, Map: true},
	})
	for given, want := range map[string]string{
		`{}`:                            `{}`,
		`{'sse':{}}`:                    `{'sse':{}}`,
		`{'sse':{'key':'k'}}`:           `{'sse':{'key':'k','on':true}}`,
		`{'sse':{'on':true,'key':'k'}}`: `{'sse':{'key':'k','on':true}}`,
		`{'sse':{'on':false,'key':'k','type':'t'}}`: `{'sse':{'on':false}}`,
		`{'trust':'%7Ba+b%20c%7D'}`:                 `{'trust':'{a+b c}'}`,
		`{'trust':'{100%25}'}`:                      `{'trust':'{100%25}'}`,
		`{'inline':{'a':'%7B%7D'},'other':'%7B'}`:   `{'inline':{'a':'{}'},'other':'%7B'}`,
	} {
		once := policies.Normalize(quoted(given))
		if !once.Equal(quoted(want)) || !policies.Normalize(once).Equal(once) {
			t.Errorf("%s: got %s, want %s", given, once.JSON(), want)
		}
	}
}

func TestAnEmptyObjectThatIsASwitchCountsInsideAList(t *testing.T) {
	policies := NewPolicies([]parts.Field{{Path: "reports[].encrypted", Switch: true}})
	on, off := quoted(`[{'id':'a','encrypted':{}}]`), quoted(`[{'id':'a'}]`)
	if policies.Satisfied("reports", on, off) || !policies.Satisfied("reports", on, on) {
		t.Error("the switch was not compared by its presence")
	}
}

func TestAnAdditionToAnItemIsDriftOnlyWhereOmittedIsNone(t *testing.T) {
	policies := NewPolicies([]parts.Field{{Path: "rules[].expiry", OmittedIsNone: true}})
	desired := quoted(`[{'on':true}]`)
	if !policies.Satisfied("rules", desired, quoted(`[{'on':true,'id':'x'}]`)) || policies.Satisfied("rules", desired, quoted(`[{'on':true,'expiry':1}]`)) {
		t.Error("AWS's own id and another's expiry were not told apart")
	}
}
