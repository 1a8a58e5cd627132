package config_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/ackord/ackord/pkg/generate/internal/config"
)

const plainConfig = `kinds:
  Bin:
    doc: |
      One line,
      and another.
    immutable: [spec.a, spec.b]
    read: {operation: GetBin, constants: {Names: [All]}}
  Box:
    immutable: [spec.a, spec.b]
    read: {operation: GetBox, constants: {Names: [All]}}
`

const anchoredConfig = `kinds:
  Bin:
    doc: "One line,\nand another.\n"
    immutable: &fixed [spec.a, spec.b]
    read: &read {operation: GetBin, constants: {Names: [All]}}
  Box:
    immutable: *fixed
    read: {<<: *read, operation: GetBox}
`

func TestConfigAsPeopleSaveIt(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll(plainConfig, "\n", "\r\n")
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err := writer.Write([]byte(windows)); err != nil || writer.Close() != nil {
		t.Fatal("cannot compress")
	}
	for name, text := range map[string]string{"BOM and CRLF": windows, "gzip": packed.String(), "anchors": anchoredConfig} {
		path := filepath.Join(t.TempDir(), "generator.yaml")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := config.Load(path)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(parse(t, plainConfig), got, cmpopts.IgnoreTypes(config.Pos{})); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

func TestConfigPastALimitIsRefused(t *testing.T) {
	const (
		constants = inKind + "read:\n      constants:\n"
		expanded  = "the config is past the limit of 100000 values or 4 MiB"
	)
	for _, c := range []struct{ name, text, want string }{
		{"aliases of aliases", constants + "        a0: &a0 [x]\n" + numbered(30, "        a%d: &a%[1]d [*a%d, *a%[2]d]\n"), expanded},
		{"merges of merges", "kinds:\n  K0: &k0 {}\n" + numbered(30, "  K%d: &k%[1]d {<<: [*k%d, *k%[2]d]}\n"), expanded},
		{"many aliases of a long list", constants + "        a: &a [" + strings.Repeat("x, ", 900) + "]\n" + numbered(900, "        a%d_%d: *a\n"), expanded},
		{"many aliases of a long text", constants + "        a: [&a " + strings.Repeat("x", 1<<16) + strings.Repeat(", *a", 100) + "]", expanded},
		{"a loop", "kinds: &loop {<<: *loop}", `1: anchor "loop" contains itself`},
		{"a loop through a binding", inKind + "read: &loop {constants: {a: *loop}}", `3: anchor "loop" contains itself`},
		{"nesting", constants + "        a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), "5: values nest deeper than the limit of 64"},
		{"nesting by aliases", constants + "        a0: &a0 [x]\n" + numbered(100, "        a%d: &a%[1]d [*a%d]\n"), "deeper than the limit of 64"},
		{"nesting past the parser's limit", strings.Repeat("[", 1<<16), "exceeded max depth"},
		{"keys", "kinds:\n" + numbered(1001, "  K%d_%d:\n"), "1002: a mapping has more keys than the limit of 1000"},
		{"a list as a key", "kinds: {[a]: {}}", "1: a key must be text"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := config.Parse("generator.yaml", []byte(c.text))
			if err == nil || !strings.HasPrefix(err.Error(), "generator.yaml:") || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %.300v, want %s", err, c.want)
			}
		})
	}
}

// FuzzParse wants an error that names the file, or a config whose every place can be found.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		plainConfig, anchoredConfig, "kinds: &a {<<: [*a]}", "--- !!map\n? a\n: !!binary aGk=\n...\n",
		inKind + "consistency: 60s\n    updates:\n    - {step: [spec.a], write: Put, batch: 0x10}\n    fields: {spec.a: {default: {a: [1.0, ~]}}}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		cfg, err := config.Parse("generator.yaml", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "generator.yaml:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		var visit func(pos config.Pos)
		visit = func(pos config.Pos) {
			for _, key := range pos.Keys() {
				visit(pos.In(key))
			}
		}
		visit(cfg.Pos)
	})
}
