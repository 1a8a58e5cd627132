package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/config"
)

const inKind = "kinds:\n  Bin:\n    "

func TestBadConfigNamesFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"unknown top-level key", "kind: {}", `1: unknown key "kind"; did you mean "kinds"?`},
		{"unknown key", inKind + "imutable: [a]", `3: unknown key "imutable"; did you mean "immutable"?`},
		{"unknown key in a list", inKind + "updates:\n    - step: [a]\n      wirte: X", `5: unknown key "wirte"; did you mean "write"?`},
		{"unknown key in a binding", inKind + "read: {operatoin: X}", `3: unknown key "operatoin"`},
		{"unknown key in a merge", inKind + "read: &read {operation: X}\n    tags:\n      <<: *read", `3: unknown key "operation"`},
		{"text for the file", "hello", "1: expected a mapping, not the str `hello`"},
		{"text for a list", inKind + "immutable: spec.a", "3: expected a list, not the str `spec.a`"},
		{"list for a mapping", inKind + "fields: [a]", "3: expected a mapping, not the seq"},
		{"list for a binding", inKind + "read: [a]", "3: expected a mapping, not the seq"},
		{"text for a boolean", inKind + "tags: {none: maybe}", "3: expected a value of type bool"},
		{"text for a number", inKind + "updates: [{batch: many}]", "3: expected a value of type int"},
		{"duration without a unit", inKind + "consistency: 60", "3: expected a duration such as 60s"},
		{"literal that is not JSON", inKind + "fields: {a: {default: .inf}}", "3: the value cannot be written as JSON"},
		{"unclosed quote", inKind + "doc: \"text", "3: found unexpected end of stream"},
		{"syntax on the first line", "kinds: a: b", "1: mapping values are not allowed"},
		{"tab", "kinds:\n\tBin:", "2: found character that cannot start any token"},
		{"unknown anchor", inKind + "read: *nothing", "3: unknown anchor 'nothing'"},
		{"not UTF-8", inKind + "doc: caf\xe9 au lait\n    noun: Bin\n", "3: invalid trailing UTF-8 octet"},
		{"no value", inKind + "read:", `3: "read" has no value`},
		{"no kinds", "kinds:", `1: "kinds" has no value`},
		{"empty string", inKind + `read: {hook: ""}`, `3: "hook" has no value`},
		{"empty item", inKind + "omit:\n    - A\n    -\n", "5: a list item has no value"},
		{"alias of no value", "kinds:\n  API: &none\n  Bin: {read: *none}", `3: "read" has no value`},
		{"null key", "kinds:\n  ~: {}", "2: a key is empty"},
		{"duplicate key", inKind + "doc: a\n    doc: b", `4: mapping key "doc" already defined at line 3`},
		{"duplicate kind", "kinds:\n  Bin:\n  Bin:", `3: mapping key "Bin" already defined at line 2`},
		{"second document", "kinds: {}\n---\nshapes: {}", "3: a second YAML document starts here"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := config.Parse("generator.yaml", []byte(c.text)); err == nil || !strings.HasPrefix(err.Error(), "generator.yaml:"+c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
		})
	}
}

func TestOversizeConfigIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "generator.yaml")
	for size, refused := range map[int]bool{1 << 20: false, 1<<20 + 1: true} {
		if err := os.WriteFile(path, []byte(strings.Repeat("#", size)), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := config.Load(path); (err != nil) != refused || refused && err.Error() != path+": the file, or what it decompresses to, is larger than the limit of 1 MiB" {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}

func parse(t *testing.T, text string) *config.Config {
	t.Helper()
	cfg, err := config.Parse("generator.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func TestBlankConfigLeavesAllToInference(t *testing.T) {
	for _, text := range []string{"", "\n", "# Nothing yet.\n", "---\n", "\ufeff", "{}"} {
		if cfg := parse(t, text); len(cfg.Kinds)+len(cfg.Shapes) > 0 {
			t.Errorf("%q gives %+v", text, cfg)
		}
	}
}

func TestOverriddenMergeIsNotLookedAt(t *testing.T) {
	cfg := parse(t, inKind+"<<: {doc: [a], fields: 3, noun: Box}\n    doc: mine\n    fields: {}")
	if kind := cfg.Kinds["Bin"]; kind.Doc != "mine" || kind.Noun != "Box" {
		t.Errorf("got %+v", kind)
	}
}

func TestLiteralsKeepTheTextAsTyped(t *testing.T) {
	constants := parse(t, inKind+`read: {constants: {A: &a 1.10, B: 010, C: "", D: [*a, no]}}`).Kinds["Bin"].Read.Constants
	got := slices.Concat(constants["A"].Texts, constants["B"].Texts, constants["C"].Texts, constants["D"].Texts)
	if diff := cmp.Diff([]string{"1.10", "010", "", "1.10", "no"}, got); diff != "" {
		t.Error(diff)
	}
}
