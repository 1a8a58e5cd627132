package model_test

import (
	"fmt"
	"go/token"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

func TestModelPastALimitIsRefused(t *testing.T) {
	withShapes := func(shapes string) string {
		return strings.Replace(tinyAPI, `"shapes": {`, `"shapes": {"S0": {"type": "string"}, `+shapes, 1)
	}
	const link = `"S%d": {"type": "structure", "members": {"a": {"shape": "S%d"}}},`
	load(t, oneFile(t, withShapes(numbered(199, link))))
	for _, c := range []struct{ name, text, want string }{
		{"JSON nesting", `{"a": ` + strings.Repeat("[", 1<<20), "exceeded max depth"},
		{"a chain just too long", withShapes(numbered(200, link)), "shape S200 nests shapes deeper than the limit of 200"},
		{"a chain entered at its top", withShapes(`"A": {"type": "list", "member": {"shape": "S5000"}},` + numbered(5000, link)), "shape A nests shapes deeper"},
		{
			"shapes that double", withShapes(numbered(80, `"S%d": {"type": "structure", "members": {"a": {"shape": "S%d"}, "b": {"shape": "S%[2]d"}}},`)),
			"written out, has more fields than the limit of",
		},
		{"lists of lists", withShapes(numbered(40, `"S%d": {"type": "list", "member": {"shape": "S%d"}},`)), "nests lists and maps 32 deep"},
		{
			"members", withShapes(`"A": {"type": "structure", "members": {` + numbered(2000, `"m%d_%d": {"shape": "S0"},`) + `"last": {"shape": "S0"}}},`),
			"shape A has 2001 members, and the limit is 2000",
		},
		{"operations", strings.Replace(tinyAPI, `"operations": {`, `"operations": {`+numbered(10_000, `"O%d_%d": {},`), 1), "10002 operations, and the limit is 10000"},
		{
			"operations in Smithy", strings.NewReplacer(
				`"operations": [`, `"operations": [`+numbered(10_000, `{"target": "t#O%d_%d"},`),
				`"toys#toy": {`, numbered(10_000, `"t#O%d_%d": {"type": "operation"},`)+`"toys#toy": {`,
			).Replace(tinySmithy),
			"more operations than the limit of 10000",
		},
		{
			"shared errors", strings.Replace(tinySmithy, `"rename"`, `"errors": [`+strings.Repeat(`{"target": "toys#Busy"},`, 100)+`{}], "rename"`, 1),
			"the service has 101 errors, and the limit is 100",
		},
		{
			"a chain in Smithy", strings.Replace(tinySmithy, `"toys#toy": {`, `"t#S0": {"type": "string"},`+
				numbered(300, `"t#S%d": {"type": "structure", "members": {"a": {"target": "t#S%d"}}},`)+
				`"toys#toy": {"type": "list", "member": {"target": "t#S300"}}, "toys#unused": {`, 1),
			"nests shapes deeper than the limit of 200",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := model.Load(oneFile(t, c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %.300v, want %s", err, c.want)
			}
		})
	}
}

func TestTitleIsOneLine(t *testing.T) {
	svc := load(t, oneFile(t, strings.Replace(tinyAPI, "The Toy Box", ` The\n\u001b Toy\u2028Box`, 1)))
	equal(t, "title", svc.Title, "The Toy Box")
}

// FuzzLoad wants an error that names a file, or a service that keeps the promises of its types.
func FuzzLoad(f *testing.F) {
	files := tinyFiles()
	f.Add(tinySmithy, "{}")
	for _, companion := range []string{"paginators-1.json", "waiters-2.json", "docs-2.json"} {
		f.Add(tinyAPI, files[companion])
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text, companion string) {
		writeInto(t, dir, map[string]string{"api-2.json": text, "paginators-1.json": companion, "waiters-2.json": companion, "docs-2.json": companion})
		svc, err := model.Load(model.Sources{ModelFile: model.FileIn(dir)})
		if err != nil {
			if !strings.HasPrefix(err.Error(), dir) {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		seen := map[*model.Shape]bool{}
		for name, op := range svc.Operations {
			checkName(t, name)
			checkShape(t, op.Input, seen)
			checkShape(t, op.Output, seen)
		}
		for _, resource := range svc.Resources {
			checkName(t, resource.Name)
		}
	})
}

func checkName(t *testing.T, name string) {
	t.Helper()
	if !token.IsIdentifier(name) || !token.IsExported(name) {
		t.Errorf("%q is not an exported Go name", name)
	}
}

func checkShape(t *testing.T, shape *model.Shape, seen map[*model.Shape]bool) {
	t.Helper()
	if seen[shape] {
		return
	}
	seen[shape] = true
	switch shape.Kind {
	case model.List, model.Map:
		checkShape(t, shape.Elem, seen)
	case model.Struct, model.Union, model.Enum:
		checkName(t, shape.Name)
	}
	for _, member := range shape.Members {
		checkName(t, member.Name)
		checkShape(t, member.Shape, seen)
	}
}
