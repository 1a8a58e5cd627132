package report

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func TestPreviewIsBounded(t *testing.T) {
	change := plan.Change{From: tree.String(""), To: tree.String(strings.Repeat("é", 100_000))}
	preview := Preview(&gate.Proposal{Changes: slices.Repeat([]plan.Change{change}, maxChanges+7)})
	if len(preview.Changes) != maxChanges || preview.Omitted != 7 {
		t.Fatalf("%d changes, and %d omitted", len(preview.Changes), preview.Omitted)
	}
	if got := preview.Changes[0]; *got.From != "" || len(*got.To) > MaxValueSize || !utf8.ValidString(*got.To) || !strings.HasSuffix(*got.To, "é...") {
		t.Errorf("from %q to %q", *got.From, *got.To)
	}
}

func TestPreviewShowsWhereLongValuesDiffer(t *testing.T) {
	long := strings.Repeat("x", MaxValueSize)
	policy := func(statement string) string {
		return `{"Statement":[{"Sid":"Long","Resource":"` + long + `"},` + statement + `]}`
	}
	for name, c := range map[string]struct{ from, to, wantFrom, wantTo string }{
		"a statement": {
			policy(`{"Sid":"B","Effect":"Deny"}`), policy(`{"Sid":"B","Effect":"Allow"}`),
			`{"Statement":{"Effect":"Deny","Sid":"B"}}`, `{"Statement":{"Effect":"Allow","Sid":"B"}}`,
		},
		"an item of a long statement": {
			policy(`{"Sid":"B","Action":["` + long + `","y:Get"]}`), policy(`{"Sid":"B","Action":["` + long + `","y:Put"]}`),
			`{"Statement":{"Action":["y:Get"]}}`, `{"Statement":{"Action":["y:Put"]}}`,
		},
		"the end of a text": {long + "old", long + "new", "..." + long[:40] + "old", "..." + long[:40] + "new"},
	} {
		change := plan.Change{Field: "spec.policy", From: tree.String(c.from), To: tree.String(c.to)}
		changes := Preview(&gate.Proposal{Changes: []plan.Change{change}}).Changes
		if len(changes) != 1 {
			t.Fatalf("%s: %d changes", name, len(changes))
		}
		if got := changes[0]; got.Field != "spec.policy" || *got.From != c.wantFrom || *got.To != c.wantTo {
			t.Errorf("%s: %s from %s to %s", name, got.Field, *got.From, *got.To)
		}
	}
}
