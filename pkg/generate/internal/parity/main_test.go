package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/published"
)

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "|", "\t")), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheTableAndTheMisses(t *testing.T) {
	lists := t.TempDir()
	write(t, lists, "sfn.tsv", `kind|path|type|flags
Activity|spec.name|string|required
Activity|status.toyRef|ref|
StateMachine|spec.toyRefs[]|ref|
StateMachine|spec.toys[].name|string|
Toy|spec.boxRef|ref|
`)
	schemas := write(t, t.TempDir(), "schemas.tsv", `type|fact|values
AWS::StepFunctions::Activity|identifier|Arn
AWS::StepFunctions::Activity|readOnly|Arn
AWS::StepFunctions::Activity|createOnly|Name
AWS::StepFunctions::Activity|permissions.update|states:TagResource
`)
	var out strings.Builder
	if err := run(t.Context(), []string{"-v", "-ack", lists, "-cloudformation", schemas}, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"generated | 2 of 3 | 66% |", "spec fields | 1 of 3 |", "references exist | 0 of 2 |", "we can | 1 of 2 |",
		"CloudFormation | 1 of 1 |", "sfn/Toy: not generated", "sfn/StateMachine: lacks fields: toyRefs, toys\n",
		"sfn/StateMachine: lacks references: spec.toyRefs\n", "sfn/Activity: cannot update: encryptionConfiguration\n",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in\n%s", want, &out)
		}
	}
	err := run(t.Context(), []string{"-ack", lists, "-cloudformation", filepath.Join(lists, "sfn.tsv")}, &out, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "sfn.tsv:1: expected the columns type, fact, values") {
		t.Errorf("the wrong file gave %v", err)
	}
}

func TestAPropertyFindsItsField(t *testing.T) {
	inner := &api.Type{Struct: &api.Struct{Fields: []*api.Field{{JSON: "hinge"}}}}
	kind := &bind.Kind{Noun: "ToyBox", Spec: &api.Struct{Fields: []*api.Field{{JSON: "toyBoxConfig", Type: inner}}}}
	for _, name := range []string{"settings", "strategy", "defaultSize", "definition", "policy"} {
		kind.Spec.Fields = append(kind.Spec.Fields, &api.Field{JSON: name, Type: api.Text})
	}
	r := &published.Resource{Updatable: published.Paths{"Policy", "ToyBoxPolicy"}}
	for property, want := range map[string]string{
		"ToyBoxSettings": "settings", "Strategies": "strategy", "Size": "defaultSize", "DefinitionString": "definition",
		"Hinge": "toyBoxConfig", "Policy": "policy", "ToyBoxPolicy": "", "LidSettings": "",
	} {
		if got := deref.OrZero(fieldFor(kind, r, property)).JSON; got != want {
			t.Errorf("%s has the field %q, want %q", property, got, want)
		}
	}
}

func TestIdentityAgrees(t *testing.T) {
	s := schema{
		identifier: published.Paths{"BoxId", "Shelf"}, readOnly: published.Paths{"BoxId"},
		createOnly: published.Paths{"Name", "ShelfName"},
	}
	for identity, want := range map[string]bool{
		"status.id spec.shelf":             true,
		"spec.boxName spec.shelf":          true,
		api.ARNPath:                        true,
		"status.id":                        false,
		"spec.shelfName spec.shelf":        false,
		"status.id spec.shelf spec.colour": false,
	} {
		empty := &api.Struct{}
		kind := &bind.Kind{Noun: "ToyBox", Identity: strings.Fields(identity), Spec: empty, Status: empty}
		if identityAgrees(kind, s) != want {
			t.Errorf("%s: agrees is %t", identity, !want)
		}
	}
}
