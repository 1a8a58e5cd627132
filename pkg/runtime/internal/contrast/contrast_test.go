package contrast

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func shown(from, to tree.Value) string {
	var text strings.Builder
	for _, piece := range Split(from, to) {
		fmt.Fprintf(&text, "\n%v", piece.Keys)
		for _, line := range piece.Lines() {
			fmt.Fprintf(&text, "\n%c%s", line.Mark, line.Text)
		}
	}
	return text.String()
}

func policy(statements ...string) tree.Value {
	return tree.String(`{"Version":"2012-10-17","Statement":[` + strings.Join(statements, ",") + `]}`)
}

func TestSplit(t *testing.T) {
	const (
		stored  = `{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Action":"sqs:SendMessage"}`
		written = `{"Action":["SQS:SendMessage"],"Principal":{"AWS":["111122223333"]},"Effect":"Allow"}`
	)
	for name, c := range map[string]struct {
		from, to tree.Value
		want     string
	}{
		"a statement that AWS respelt and moved is no difference": {
			policy(`{"Sid":"Old","Effect":"Deny","Action":"*"}`, stored),
			policy(written, `{"Sid":"New","Effect":"Deny","Action":"*"}`), `
[Statement]
-Action: '*'
-Effect: Deny
-Sid: Old
[Statement]
+Action: '*'
+Effect: Deny
+Sid: New`},
		"an edited statement shows only the edit": {
			policy(stored), policy(strings.Replace(written, `"SQS:SendMessage"`, `"sqs:SendMessage","sqs:DeleteQueue"`, 1)), `
[Statement]
 Action:
+- sqs:DeleteQueue
 - sqs:SendMessage
 Effect: Allow
 Principal:
   AWS:
   - "111122223333"`},
		"one statement needs no list, and a map may hold documents": {
			tree.Object().WithField("read", tree.String(`{"Statement":{"Sid":"A","Effect":"Allow"}}`)),
			tree.Object().WithField("read", tree.String(`{"Statement":[{"Sid":"A","Effect":"Deny"}]}`)), `
[read Statement]
-Effect: Allow
+Effect: Deny
 Sid: A`},
		"another document differs by key": {
			tree.String(`{"target":"q","count":3}`), tree.String("{\n \"count\": 5,\n \"target\": \"q\"\n}"), "\n[count]\n-3\n+5"},
		"a list keeps only its own items": {tree.MustParse(`["a","b"]`), tree.MustParse(`["b","c"]`), "\n[]\n-- a\n+- c"},
		"a list in another order is whole": {
			tree.MustParse(`["a","b"]`), tree.MustParse(`["b","a"]`), "\n[]\n+- b\n - a\n-- b"},
		"a script differs by line": {tree.String("a\nb"), tree.String("a\nc"), "\n[]\n a\n-b\n+c"},
	} {
		if diff := cmp.Diff(c.want, shown(c.from, c.to)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestHiddenValuesAreStillAPiece(t *testing.T) {
	hidden := tree.String("[hidden]")
	if pieces := Split(hidden, hidden); len(pieces) != 1 || !pieces[0].To.Equal(hidden) {
		t.Errorf("got %v", pieces)
	}
}

func TestFocusKeepsTheFirstDifference(t *testing.T) {
	start := strings.Repeat("é", 1000)
	from, to := Focus(start+"old", start+"new")
	if kept := "..." + strings.Repeat("é", lead/2); from != kept+"old" || to != kept+"new" {
		t.Errorf("got %q and %q", from, to)
	}
}
