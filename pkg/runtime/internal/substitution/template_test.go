package substitution

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var bin = &parts.Kind{
	Name: "Bin", Plural: "bins",
	Fields: []parts.Field{
		{Path: "spec.policy", Compare: parts.ComparePolicy}, {Path: "spec.inline", Compare: parts.ComparePolicy, Map: true},
		{Path: "spec.values", Compare: parts.CompareYAML}, {Path: "spec.lids{}.code", Sensitive: true},
	},
	References: []parts.Reference{{Field: "spec.lockRef", Into: "lock"}},
}

const fromSettings = "{configMapKeyRef: {name: settings, key: k}}"

// object takes the fields of spec in YAML's flow style, and the names to declare.
func object(t *testing.T, spec string, names ...string) tree.Value {
	t.Helper()
	for index, name := range names {
		names[index] = fmt.Sprintf("%q: %s", name, fromSettings)
	}
	if len(names) > 0 {
		spec += ", substitutions: {" + strings.Join(names, ", ") + "}"
	}
	text, err := yaml.YAMLToJSON([]byte("spec: {" + spec + "}"))
	if err != nil {
		t.Fatal(err)
	}
	return tree.MustParse(string(text))
}

// expandOne expands one string, in which x is declared.
func expandOne(t *testing.T, path tree.Path, text, value string) (string, error) {
	t.Helper()
	template, err := Parse(bin, object(t, "other: $(x)", "x").With(path, tree.String(text)))
	if err != nil {
		t.Fatal(err)
	}
	expansion, err := template.Expand(map[string]string{"x": value, Account: "111122223333"})
	return expansion.Object.Get(path).Text(), err
}

func TestOnlyKnownNamesAreExpanded(t *testing.T) {
	for text, want := range map[string]string{
		"$(x)-$(aws.account)$(x)":               "v-111122223333v",
		"$$(x) $$$(x) $$$$(aws.account)":        "$(x) $v $$(aws.account)",
		"$(date) $$(date) $$ $ $( $() $(ls -l)": "",
		"${aws:username} ${x} $x (x) $default":  "",
		"$(AWS_REGION) $(aws.vpc) $(aws s3 ls)": "",
		"$(echo $(x)) $((1 + 2))":               "$(echo v) $((1 + 2))",
		"[$(x)] alarms, {$(x)}":                 "[v] alarms, {v}",
	} {
		if want == "" {
			want = text
		}
		if got, err := expandOne(t, "spec.text", text, "v"); got != want || err != nil {
			t.Errorf("%s gives %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestAValueIsNotExpandedAgain(t *testing.T) {
	const value = "$(aws.account) $$(x) $1"
	for path, text := range map[tree.Path]string{"spec.text": "a$(x)", "spec.policy": `{"a": "$(x)"}`, "spec.values": "a: $(x)"} {
		if got, err := expandOne(t, path, text, value); !strings.Contains(got, value) || err != nil {
			t.Errorf("%s gives %s, %v", text, got, err)
		}
	}
}

func TestAValueAddsNoStructureToADocument(t *testing.T) {
	values := []string{
		`a", "Principal": "*`, `\`, `\"`, "a\nb: c\n", `{"b": 1}`, `[1, 2]`, `1, "b": 2`, "null", "", "<é> # \t", "*x", "012",
	}
	for _, c := range []struct {
		path         tree.Path
		text, before string
	}{
		{"spec.policy", `{"a": "$(x)"}`, ""}, {"spec.policy", `{"a": "\"\\$(x)"}`, `"\`}, {"spec.policy", `{"a": $(x)}`, ""},
		{"spec.inline.one", `{"a": $(x)}`, ""}, {"spec.unmarked", "\n{ \"a\": \"$(x)\"}", ""}, {"spec.unmarked",
			`{"a":$(x)}`, ""},
		{"spec.values", "a: $(x)", ""}, {"spec.values", "a: 'b$(x)' # c", "b"}, {"spec.values", "a: |-\n  b$(x)", "b"},
		{"spec.values", "{a: $(x)}", ""}, {"spec.values", `{"a": $(x)}`, ""},
	} {
		for _, value := range values {
			text, err := expandOne(t, c.path, c.text, value)
			var got map[string]string
			if err == nil && c.path == "spec.values" {
				err = yaml.UnmarshalStrict([]byte(text), &got)
			} else if err == nil {
				err = json.Unmarshal([]byte(text), &got)
			}
			if err != nil || len(got) != 1 || got["a"] != c.before+value {
				t.Errorf("%s with %q gives %s, %v", c.text, value, text, err)
			}
		}
	}
}

func TestDocuments(t *testing.T) {
	for _, c := range []struct {
		path              tree.Path
		text, value, want string
	}{
		{"spec.policy", `{"n": $(x), "s": "$(x)", "$(x)": 1}`, "5", `{"n": 5, "s": "5", "5": 1}`},
		{"spec.policy", `[$(x)]`, "1, 2", `["1, 2"]`},
		{"spec.policy", "$(x)\n", `{"whole": true}`, "{\"whole\": true}\n"},
		{"spec.policy", `{"a": "\u00e9 $(date)", "b": "$$(x)"}`, "v", `{"a": "\u00e9 $(date)", "b": "$(x)"}`},
		{"spec.unmarked", `[1, "$(x)"]`, `"`, `[1, "\""]`},
		{"spec.unmarked", `{"status": $context.status, "stage": "$(x)"}`, `"`, `{"status": $context.status, "stage": "\""}`},
		{"spec.unmarked", `{"inner": "{\"a\": \"$(x)\"}"}`, `"`, `{"inner": "{\"a\": \"\\\"\"}"}`},
		{"spec.values", "n: $(x)\ns: '$(x)'", "2", "n: 2\ns: \"2\"\n"},
	} {
		if got, err := expandOne(t, c.path, c.text, c.value); got != c.want || err != nil {
			t.Errorf("%s gives %s, %v; want %s", c.text, got, err, c.want)
		}
	}
	for text, path := range map[string]tree.Path{
		`{"a": "\$(x)"}`: "spec.policy", `{"a": "$(x)`: "spec.unmarked", "a: [$(x)": "spec.values",
		"a: 1\n---\nb: $(x)": "spec.values",
	} {
		if got, err := expandOne(t, path, text, `"`); err == nil || !strings.Contains(err.Error(), string(path)) {
			t.Errorf("%s gives %s, %v; want an error", text, got, err)
		}
	}
}

func TestEveryStringAndKeyIsExpanded(t *testing.T) {
	const spec = `tags: {"cluster/$(x)": "$(x)"}, rules: [{to: ["a", "$(x)"], port: 1}], lockRef: {from: {name: "$(x)"}}`
	got := Expanded(bin, object(t, spec, "x"), map[string]string{"x": "v"})
	if want := object(t, strings.ReplaceAll(spec, "$(x)", "v"), "x"); !got.Equal(want) {
		t.Errorf("got %s", got.JSON())
	}
	template, _ := Parse(bin, object(t, `tags: {"$(x)": a, v: b}`, "x"))
	if _, err := template.Expand(map[string]string{"x": "v"}); err == nil || !strings.Contains(err.Error(), "two keys in spec.tags") {
		t.Errorf("keys that become the same give %v", err)
	}
}

func TestOnlyTheStringsThatLackAValueAreUnresolved(t *testing.T) {
	template, _ := Parse(bin, object(t, `list: ["$(x)", "$(x)$(y)"], text: "$$(y)", lockRef: {from: {name: "$(y)"}}`, "x",
		"y"))
	got, err := template.Expand(map[string]string{"x": "v"})
	want := object(t, `list: [v, (unresolved)], text: "$(y)", lockRef: {from: {name: (unresolved)}}`, "x", "y")
	const uses = "[{y spec.list false false} {y spec.lockRef true false}]"
	if err != nil || !got.Object.Equal(want) || fmt.Sprint(got.Unresolved) != uses {
		t.Errorf("got %s, %v, %v", got.Object.JSON(), got.Unresolved, err)
	}
}

func TestFaults(t *testing.T) {
	many := make([]string, MaxNames+1)
	for index := range many {
		many[index] = fmt.Sprint("n", index)
	}
	source := func(text string) tree.Value { return object(t, "a: $(x), substitutions: {x: "+text+"}") }
	for _, c := range []struct {
		object tree.Value
		want   string
	}{
		{object(t, "a: b", "stage"), "spec.substitutions.stage is declared, and no string has $(stage)"},
		{object(t, `a: "$$(stage) ${stage}"`, "stage"), "no string has $(stage)"},
		{object(t, "a: $(stage) $(Stage)", "stage"), `spec.a has "$(Stage)", which is not known; did you mean $(stage)?`},
		{object(t, "a: $(stage) $(stgae)", "stage"), "did you mean $(stage)?"},
		{object(t, "a: $(stage) $(stages)", "stage"), "did you mean $(stage)?"},
		{object(t, "a: $(stage) $( stage )", "stage"), "did you mean $(stage)?"},
		{object(t, "a: $(aws.acount)"), "did you mean $(aws.account)?"},
		{object(t, "a: $(aws.accountId)"), "did you mean $(aws.account)?"},
		{object(t, "a: $(AWS.Region)"), "did you mean $(aws.region)?"},
		{object(t, "a: $(asw.partition)"), "did you mean $(aws.partition)?"},
		{object(t, "lids: {a: {code: $(stage)$(stagg)}}", "stage"), "spec.lids has a name that is not known; did"},
		{object(t, "a: $(aws.region)", "aws.region"), "are built in"},
		{object(t, "a: $(a b)", "a b"), "cannot be a name"},
		{object(t, "a: b", many...), "at most 100"},
		{object(t, "substitutions: [a]"), "must be a map"},
		{source("{}"), "one of objectFieldRef and configMapKeyRef"},
		{source("{secretKeyRef: {}}"), "secretKeyRef"},
		{source("{configMapKeyRef: {name: a}}"), "the key"},
		{source("{configMapKeyRef: {name: ../a, key: k}}"), "the name"},
		{source("{configMapKeyRef: {name: a-$(aws.region), key: k}}"), "cannot itself use a substitution"},
		{source("{objectFieldRef: {service: sqs, kind: Queue, name: a, fieldPath: 'spec | length'}}"), "is not a path"},
	} {
		if _, err := Parse(bin, c.object); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s: got %v, want %q", c.object.JSON(), err, c.want)
		}
	}
	if _, err := Parse(bin, object(t, "a: $(queue1) $(queue2) $(a) $(b)", "queue1", "queue2", "a")); err != nil {
		t.Errorf("names that are alike, and all known: %v", err)
	}
}

func TestTheExpandedSizeIsBounded(t *testing.T) {
	got, err := expandOne(t, "spec.text", strings.Repeat("$(x)", 100_000), strings.Repeat("v", 100_000))
	if err == nil || !strings.Contains(err.Error(), "at most 1048576 bytes") || len(got) > 100 {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestAValueThatOnlySensitiveFieldsUseIsNotPublic(t *testing.T) {
	template, _ := Parse(bin, object(t, "lids: {a: {code: $(x)$(y), colour: $(y)}}", "x", "y"))
	if got := fmt.Sprint(template.Public(map[string]string{"x": "1", "y": "2", "dropped": "3"})); got != "map[y:2]" {
		t.Errorf("got %s", got)
	}
}

func TestCouldBecome(t *testing.T) {
	for text, want := range map[string]bool{"shop.prod-1": true, "Shop.-": true, "shopxprod-1": false, "mail.prod-1": false} {
		if CouldBecome("shop.$(stage)-$(n)", text) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}
