package generate_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/standalone"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// shopModel has TEXT wherever a model may hold any text, DOC where that is HTML, and KEY where it names a field.
const shopModel = `{"smithy": "2.0", "shapes": {
"s#Shop": {"type": "service", "operations": [{"target": "s#CreateCart"}, {"target": "s#GetCart"}, {"target": "s#DeleteCart"}, {"target": "s#CreateLitter"}],
  "traits": {"smithy.api#title": "TEXT", "smithy.api#documentation": "DOC", "aws.api#service": {"sdkId": "TEXT", "arnNamespace": "shop"}}},
"s#CreateLitter": {"type": "operation", "traits": {"smithy.api#documentation": "DOC"}},
"s#CreateCart": {"type": "operation", "input": {"target": "s#NewCart"}, "traits": {"smithy.api#documentation": "DOC"}},
"s#DeleteCart": {"type": "operation", "input": {"target": "s#CartKey"}, "errors": [{"target": "s#CartNotFound"}]},
"s#GetCart": {"type": "operation", "input": {"target": "s#CartKey"}, "output": {"target": "s#Cart"}, "errors": [{"target": "s#CartNotFound"}],
  "traits": {"smithy.waiters#waitable": {"CartAvailable": {"acceptors": [
    {"state": "success", "matcher": {"output": {"path": "Status", "expected": "available", "comparator": "stringEquals"}}},
    {"state": "failure", "matcher": {"output": {"path": "Status", "expected": "TEXT", "comparator": "stringEquals"}}}]}}}},
"s#CartNotFound": {"type": "structure", "traits": {"aws.protocols#awsQueryError": {"code": "TEXTNotFound", "httpResponseCode": 404}}},
"s#CartKey": {"type": "structure", "members": {"CartName": {"target": "smithy.api#String", "traits": {"smithy.api#required": {}}}}},
"s#NewCart": {"type": "structure", "traits": {"smithy.api#documentation": "DOC"}, "members": {
  "CartName": {"target": "smithy.api#String", "traits": {"smithy.api#required": {}, "smithy.api#documentation": "DOC"}},
  "Wheel": {"target": "s#Wheel", "traits": {"smithy.api#required": {}}}, "Attributes": {"target": "s#Attributes"}}},
"s#Cart": {"type": "structure", "members": {
  "CartName": {"target": "smithy.api#String"}, "Wheel": {"target": "s#Wheel"}, "Status": {"target": "s#Status"}, "Attributes": {"target": "s#Attributes"}}},
"s#Attributes": {"type": "map", "key": {"target": "s#AttributeName"}, "value": {"target": "smithy.api#String"}},
"s#AttributeName": {"type": "string", "traits": {"smithy.api#enum": [{"value": "KEY"}]}},
"s#Wheel": {"type": "structure", "traits": {"smithy.api#documentation": "DOC"}, "members": {
  "Status": {"target": "s#Status", "traits": {"smithy.api#required": {}, "smithy.api#documentation": "DOC"}}}},
"s#Status": {"type": "string", "traits": {"smithy.api#enum": [{"value": "TEXT"}, {"value": "available"}]}}
}}`

func shopOptions(t *testing.T, text string) generate.Options {
	t.Helper()
	gentest.Write(t, "shop.json", text)
	gentest.Write(t, "shop.yaml", "kinds: {Cart: {attributes: {member: Attributes}, immutable: [spec.wheel, spec.plain]}}")
	return generate.Options{Service: "shop", Model: "shop.json", Config: "shop.yaml", APIs: true, Controller: true, Release: true}
}

// shopFiles returns all that is written for the shop, in a host and in a module of its own.
func shopFiles(t *testing.T, texts ...string) map[string]string {
	t.Helper()
	inJSON := func(text string) string {
		quoted, err := json.Marshal(text)
		must(t, err)
		return string(quoted[1 : len(quoted)-1])
	}
	var doc string
	for _, text := range texts {
		doc += "<p>" + html.EscapeString(text) + "</p>"
	}
	all := strings.Join(texts, "\n\n")
	// Only letters and digits go into a field's name, so every key gives the same field.
	key := "plain" + regexp.MustCompile(`[A-Za-z0-9]`).ReplaceAllString(all, "")
	options := shopOptions(t, strings.NewReplacer("TEXT", inJSON(all), "DOC", inJSON(doc), "KEY", inJSON(key)).Replace(shopModel))
	gentest.Run(t, options)
	files := gentest.Snapshot(t, "services/shop")

	shop, err := model.Load(model.Sources{ModelFile: options.Model, Package: options.Service})
	must(t, err)
	service, err := resolve.Resolve(shop, &config.Config{})
	must(t, err)
	starter, err := standalone.StarterConfig(service)
	must(t, err)
	name, example, err := standalone.Example(service.Service, service.Kinds[0])
	must(t, err)
	files["generator.yaml"], files[name] = string(starter), string(example)
	return files
}

// effect returns what of a file a program acts on, which is all but the text of strings and of plain comments.
func effect(t *testing.T, name, text string) []string {
	t.Helper()
	switch {
	case strings.HasPrefix(name, "helm/templates/"):
		return []string{text}
	case path.Ext(name) == ".go":
		return toys.Code(text)
	case path.Ext(name) == ".yaml", path.Ext(name) == ".json":
		return yamlOutline(t, name, text)
	case path.Ext(name) == ".md":
		return markdownOutline(text)
	}
	return []string{text}
}

func yamlOutline(t *testing.T, name, text string) (outline []string) {
	t.Helper()
	var visit func(node *yaml.Node, isKey bool)
	visit = func(node *yaml.Node, isKey bool) {
		outline = append(outline, fmt.Sprint(node.Tag, len(node.Content)))
		if isKey || node.Tag != "!!str" {
			outline = append(outline, node.Value)
		}
		for i, child := range node.Content {
			visit(child, node.Kind == yaml.MappingNode && i%2 == 0)
		}
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return outline
		} else if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		visit(&document, false)
	}
}

var notMarkup = regexp.MustCompile("\\\\.|[^\\n#|<>`\\[\\]]")

func markdownOutline(text string) []string {
	return strings.Split(notMarkup.ReplaceAllString(text, ""), "\n")
}

func TestHostileTextStaysText(t *testing.T) {
	t.Chdir(toys.Module(t))
	want := shopFiles(t, "plain")
	for _, file := range []string{"pkg/resource/cart/sdk.go", "apis/v1alpha1/cart_types.go", "helm/Chart.yaml", "examples/cart.yaml", "API.md"} {
		if !strings.Contains(want[file], "plain") {
			t.Errorf("the model's text does not reach %s", file)
		}
	}
	for _, texts := range [][]string{
		{"+kubebuilder:skip", "//go:generate touch file", "+build ignore", "//line other.go:1", "*/ var injected = 1 /*", strings.Repeat("+optional ", 30)},
		{"\"`); var injected = (`\\", "a\rvar b = 1\u2028c: d\u0085e: f\x00\x1b\ufeff", "%s %!", "+groupName=other"},
		{`{{ fail "ran" }} [[.Service]] $(HOME) <b>|[a](b)`, "---\nkind: Injected\n...", "'\": &a *a !!int # ", "../../../outside"},
	} {
		got := shopFiles(t, texts...)
		if diff := cmp.Diff(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))); diff != "" {
			t.Fatalf("%q changed the files:\n%s", texts, diff)
		}
		for name := range want {
			if diff := cmp.Diff(effect(t, name, want[name]), effect(t, name, got[name])); diff != "" {
				t.Errorf("%q changed what %s does:\n%s", texts, name, diff)
			}
		}
		gentest.ValidCRDs(t, "services/shop")
	}
}

func TestNoNameSteersAFile(t *testing.T) {
	t.Chdir(toys.Module(t))
	for _, name := range []string{"Cart", "Wheel", "CartName"} {
		for _, steer := range []string{"/../../../../x", `\\..\\x`, `\u0000`, `\n`} {
			options := shopOptions(t, strings.ReplaceAll(shopModel, name, name+steer))
			before := gentest.Snapshot(t, ".")
			if _, err := generate.Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "is not an identifier") {
				t.Errorf("%s%s: got %v", name, steer, err)
			}
			if diff := cmp.Diff(before, gentest.Snapshot(t, ".")); diff != "" {
				t.Errorf("%s%s: files changed:\n%s", name, steer, diff)
			}
		}
	}
}
