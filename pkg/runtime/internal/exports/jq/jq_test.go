package jq

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

var object = tree.MustParse(`{"spec": {"port": 5432, "id": 9007199254740993, "on": false, "empty": "", "a.b": "dotted"},
	"status": {"url": "https://host/queue", "zones": [{"name": "a", "id": "1"}, {"name": "b", "id": "2"}]}}`).
	WithField("large", tree.String(strings.Repeat("x", maxValueBytes+1)))

func evaluate(ctx context.Context, text string) (string, error) {
	path, err := Parse(text)
	if err != nil {
		return "", err
	}
	return path.Evaluate(ctx, object)
}

func TestValues(t *testing.T) {
	for path, want := range map[string]string{
		`.status.url`: "https://host/queue", `.spec.port`: "5432", `.spec.id`: "9007199254740993", `.spec.on`: "false", `.spec.empty`: "",
		`.spec["a.b"]`: "dotted", `.status.zones[-1].id`: "2", `.status.zones[0]`: `{"id":"1","name":"a"}`, `.spec.none // "other"`: "other",
		`.status.zones[] | select(.name == "b") | .id`: "2",
		`.status.zones | map(.name) | join(",")`:       "a,b",
		`.status.url | split("/") | last`:              "queue",
		`"db:\(.spec.port)/" + .status.url[8:12]`:      "db:5432/host",
		`@uri "a/\(.status.url[6:])"`:                  "a/%2F%2Fhost%2Fqueue",
		`{port: .spec.port}`:                           `{"port":5432}`,
		`if .spec.on then "y" else "n" end`:            "n",
	} {
		if got, err := evaluate(t.Context(), path); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", path, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for path, want := range map[string]string{
		``: "empty", `# comment`: "empty", `.a[`: "unexpected", `status.url`: "starts with a dot", `first(1; 2)`: "not defined",
		`.none`: "no value", `empty`: "no value", `.status.zones[]`: "several values", `.spec.port.x`: "expected an object", `.large`: "the limit is",
		`env`: "env is not allowed", `$ENV.HOME`: "$ENV is not allowed", `{$ENV} | .ENV.PATH`: "no value", `input`: "input is not allowed",
		`"\([range(9)])"`: "range is not allowed", `def f: f; f`: "def", `. as $x | $x`: "variables", `import "a" as a; .`: "modules",
		`reduce .[] as $x (0; .)`: "reduce", `"x" * 999`: "operator *", `.[999] = 1`: "operator =", `join(.large)`: "literal",
		strings.Repeat(".a", maxPathBytes):              "longer than",
		`"x"` + strings.Repeat("|.+.", 25):              "MiB",
		`1` + strings.Repeat("|[.,.]", 25):              "MiB",
		`("x"` + strings.Repeat("|.+.", 25) + `)? // 1`: "MiB",
	} {
		if got, err := evaluate(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %.40q, %v; want an error with %q", path, got, err, want)
		}
	}
}

func TestStopsAtTheDeadline(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	if _, err := evaluate(ctx, ".status.url"); err == nil || !strings.Contains(err.Error(), "takes longer") {
		t.Errorf("got %v", err)
	}
}
