package plan

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestCanonicalUserIsTrustedOnlyAsSent(t *testing.T) {
	p := New(&parts.Kind{
		Updates: []parts.Update{&parts.Step{Name: "policy", Fields: []tree.Path{"spec.policy"}, Write: op("Put")}},
		Fields:  []parts.Field{{Path: "spec.policy", Compare: parts.ComparePolicy}},
	})
	policy := func(kind, name string) tree.Value {
		return tree.Object().With("spec.policy", tree.String(`{"Statement":{"Principal":{"`+kind+`":"`+name+`"}}}`))
	}
	const first, second = "111122223333", "444455556666"
	var applied record.Applied
	for _, step := range []struct {
		name, user, account string
		refused, sent       bool
	}{
		{"never sent", "a", first, false, true},
		{"read back", "a", first, false, false},
		{"idle", "a", first, false, false},
		{"drifted", "a", second, true, true},
		{"still drifted", "a", second, false, true},
		{"repaired", "a", first, false, false},
		{"edited", "b", first, false, true},
		{"read back again", "b", second, false, false},
		{"idle again", "b", second, false, false},
	} {
		todo := p.Plan(Input{Desired: policy("CanonicalUser", step.user), Observed: policy("AWS", step.account),
			Applied: applied})
		if len(todo.Actions) > 0 != step.sent {
			t.Fatalf("%s: got %q", step.name, describe(todo.Actions))
		}
		if applied = accepted(todo); step.refused {
			applied = todo.Applied
		}
	}
}

func TestAnEditToAKeysAliasIsSent(t *testing.T) {
	for _, path := range []tree.Path{"spec.key", "spec.encryption.key"} {
		t.Run(string(path), func(t *testing.T) { editAlias(t, path) })
	}
}

func editAlias(t *testing.T, path tree.Path) {
	p := New(&parts.Kind{
		Updates: []parts.Update{&parts.Step{Name: "key", Fields: []tree.Path{path.Top()}, Write: op("Put")}},
		Fields:  []parts.Field{{Path: path, Compare: parts.CompareKey}},
	})
	key := func(name string) tree.Value { return tree.Object().With(path, tree.String(name)) }
	const arn = "arn:aws:kms:us-west-2:111122223333:key/1234"
	var applied record.Applied
	for _, step := range []struct {
		name, key     string
		refused, sent bool
	}{
		{"as it was created", "alias/a", false, false},
		{"another alias", "alias/b", false, true},
		{"idle", "alias/b", false, false},
		{"the key's ARN", arn, false, false},
		{"an alias again", "alias/b", true, true},
		{"after a refusal", "alias/b", false, true},
		{"idle again", "alias/b", false, false},
	} {
		in := Input{Desired: key(step.key), Observed: key(arn), Applied: applied}
		todo := p.Plan(in)
		if len(todo.Actions) > 0 != step.sent {
			t.Fatalf("%s: got %q", step.name, describe(todo.Actions))
		}
		if applied = accepted(todo); step.refused {
			applied = todo.Applied
		}
		applied.Matched = p.Marks(in, p.Matched(in, todo))
	}
}
