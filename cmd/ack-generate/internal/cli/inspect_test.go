package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate"
)

func inspectJSON(t *testing.T, args ...string) (inspection generate.Inspection) {
	t.Helper()
	stdout, _, err := execute(t, append([]string{"inspect", "--json"}, args...)...)
	if err == nil {
		err = json.Unmarshal([]byte(stdout), &inspection)
	}
	if err != nil {
		t.Fatal(err)
	}
	return inspection
}

func TestTheConfigThatInspectOffersBringsTheKindIn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	before := inspectJSON(t, "dynamodb", "--output", dir, "--config", os.DevNull)
	index := slices.IndexFunc(before.Skipped, func(s generate.SkippedKind) bool { return s.Config != "" && s.Reason != "" })
	if index < 0 {
		t.Fatalf("nothing is left out with a config: %+v", before.Skipped)
	}
	skipped, config := before.Skipped[index], filepath.Join(t.TempDir(), "generator.yaml")
	if text := inspectionText(before); !strings.Contains(text, skipped.Kind+" is left out: "+skipped.Reason+"\n  To bring it in") {
		t.Errorf("the text is:\n%s", text)
	}
	if err := os.WriteFile(config, []byte(skipped.Config), 0o644); err != nil {
		t.Fatal(err)
	}
	after := inspectJSON(t, "dynamodb", "--output", dir, "--config", config)
	if len(after.Kinds) != len(before.Kinds)+1 || !slices.ContainsFunc(after.Kinds, func(k generate.InspectedKind) bool { return k.Kind == skipped.Kind }) {
		t.Errorf("%s did not join the %d kinds: %+v", skipped.Kind, len(before.Kinds), after)
	}
}

func TestInspectTakesAServiceWithNoKinds(t *testing.T) {
	t.Parallel()
	if got := inspectJSON(t, "sts"); got.Service != "sts" || got.Kinds == nil || len(got.Kinds) > 0 || got.Skipped == nil {
		t.Errorf("got %+v", got)
	}
}

func TestInspectWritesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	got := inspectJSON(t, "sqs", "--output", dir)
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 || len(got.Kinds) != 1 {
		t.Errorf("%d kinds; the folder holds %v: %v", len(got.Kinds), entries, err)
	}
}

func TestInspectShowsGaps(t *testing.T) {
	findings := []generate.Finding{{Topic: "update", Result: "none"}, {Topic: "tags", Result: "none", Gap: true}}
	text := inspectionText(generate.Inspection{Kinds: []generate.InspectedKind{{Kind: "Box", Findings: findings}}})
	if !strings.Contains(text, "update        none\n") || !strings.Contains(text, "tags          none, though the API seems to have more\n") {
		t.Errorf("got:\n%s", text)
	}
}

func TestInspectPrintsAConfigThatGivesTheSameKinds(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	text, _, err := execute(t, "inspect", "ecr", "--output", dir, "--yaml", "--config", os.DevNull)
	if err != nil || !strings.Contains(text, "    # it is named for Repository\n    create:") {
		t.Fatalf("got %v and:\n%s", err, text)
	}
	config := filepath.Join(t.TempDir(), "generator.yaml")
	if err := os.WriteFile(config, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	inferred := inspectJSON(t, "ecr", "--output", dir, "--config", os.DevNull)
	written := inspectJSON(t, "ecr", "--output", dir, "--config", config)
	if !slices.EqualFunc(inferred.Kinds, written.Kinds, func(x, y generate.InspectedKind) bool {
		return x.Kind == y.Kind && x.Findings[0].Result == y.Findings[0].Result
	}) {
		t.Errorf("inferred %+v, and from the printed config %+v", inferred.Kinds, written.Kinds)
	}
}
