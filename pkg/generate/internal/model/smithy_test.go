package model_test

import (
	"bytes"
	"compress/gzip"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// tinySmithy is the service of tinyFiles.
const tinySmithy = `{"smithy": "2.0", "metadata": {"suppressions": []}, "shapes": {
"toys#Box": {"type": "service", "operations": [{"target": "toys#PutToy"}], "resources": [{"target": "toys#Shelf"}],
  "rename": {"other#Missing": "Gone"}, "traits": {"smithy.api#title": "The Toy Box", "smithy.api#paginated": {"inputToken": "next"},
  "aws.api#service": {"sdkId": "Toy Box", "arnNamespace": "toys"}}},
"toys#Shelf": {"type": "resource", "resources": [{"target": "toys#Toy"}]},
"toys#Toy": {"type": "resource", "identifiers": {"toyId": {"target": "toys#Text"}}, "put": {"target": "toys#PutToy"}, "list": {"target": "toys#ListToys"}},
"toys#PutToy": {"type": "operation", "input": {"target": "toys#PutRequest"}, "output": {"target": "smithy.api#Unit"},
  "errors": [{"target": "other#Missing"}, {"target": "toys#Busy"}],
  "traits": {"smithy.api#documentation": "<p>Puts a <b>toy</b> &amp; more.</p> <ul> <li> <p>One</p> </li> </ul>"}},
"toys#ListToys": {"type": "operation", "input": {"target": "toys#Page"}, "output": {"target": "toys#Page"}, "traits": {
  "smithy.api#paginated": {"outputToken": "next"}, "smithy.waiters#waitable": {"ToyExists": {"acceptors": [
    {"state": "success", "matcher": {"success": true}},
    {"state": "retry", "matcher": {"output": {"path": "next", "expected": "x", "comparator": "stringEquals"}}}]}}}},
"toys#Unbound": {"type": "operation"},
"toys#Busy": {"type": "structure", "traits": {"smithy.api#error": "client"}},
"other#Missing": {"type": "structure", "traits": {"aws.protocols#awsQueryError": {"code": "Toy.Gone", "httpResponseCode": 404}}},
"toys#Page": {"type": "structure", "members": {"next": {"target": "smithy.api#String", "traits": {"smithy.api#length": {"min": 1, "max": 64}}}}},
"toys#PutRequest": {"type": "structure", "members": {
  "toy": {"target": "toys#toy", "traits": {"smithy.api#required": {}, "smithy.api#documentation": "<p>The toy.</p>"}},
  "token": {"target": "toys#Text", "traits": {"smithy.api#idempotencyToken": {}}},
  "secrets": {"target": "toys#Secrets"},
  "prices": {"target": "toys#Prices", "traits": {"smithy.api#deprecated": {"since": "2020"}}},
  "choice": {"target": "toys#Choice"}}},
"toys#toy": {"type": "structure", "members": {"parent": {"target": "toys#toy"}}},
"toys#Choice": {"type": "union", "members": {"text": {"target": "toys#Text"}, "any": {"target": "smithy.api#Document"}}},
"toys#Prices": {"type": "map", "key": {"target": "toys#Size"}, "value": {"target": "smithy.api#PrimitiveDouble"}},
"toys#Size": {"type": "enum", "members": {"small": {"target": "smithy.api#Unit"}, "BIG": {"target": "smithy.api#Unit", "traits": {"smithy.api#enumValue": "big"}}}},
"toys#Secrets": {"type": "list", "member": {"target": "other#Text"}, "traits": {"smithy.api#length": {"min": 0, "max": 5}}},
"other#Text": {"type": "string", "traits": {"smithy.api#sensitive": {}}},
"toys#Text": {"type": "string", "traits": {"smithy.api#length": {"min": 1, "max": 64}}}
}}`

func compressed(t *testing.T, text string) string {
	t.Helper()
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	if _, err := writer.Write([]byte(text)); err != nil || writer.Close() != nil {
		t.Fatal("cannot compress")
	}
	return out.String()
}

func oneFile(t *testing.T, text string) model.Sources {
	t.Helper()
	return tinySources(t, map[string]string{"api-2.json": text})
}

func TestSmithyGivesTheSameService(t *testing.T) {
	want := load(t, tinySources(t, tinyFiles()))
	want.Resources = []model.Resource{{Name: "Shelf"}, {Name: "Toy", Identifiers: []string{"ToyId"}, Create: "PutToy", List: "ListToys"}}
	// Smithy cannot match a status, and says "no error".
	want.Waiters[0].Acceptors[0] = model.Acceptor{State: "success", Matcher: "error", Expected: "false"}
	for name, text := range map[string]string{
		"plain": tinySmithy,
		"gzip":  compressed(t, "\ufeff"+strings.ReplaceAll(tinySmithy, "\n", "\r\n")),
		"version 1": strings.NewReplacer(`"2.0"`, `"1.0"`, `"list", "member"`, `"set", "member"`,
			`"type": "enum",`, `"type": "string", "traits": {"smithy.api#enum": [{"value": "small"}, {"value": "big"}]},`).Replace(tinySmithy),
	} {
		// Another model's companions must not be taken for this one's.
		src := tinySources(t, map[string]string{"api-2.json": text, "waiters-2.json": "["})
		equal(t, name, load(t, src), want)
		if id, err := model.ServiceID(src.ModelFile); id != "Toy Box" {
			t.Errorf("%s: ServiceID = %q, %v", name, id, err)
		}
	}
}

func TestSmithyErrorsOfTheServiceAndInWaiters(t *testing.T) {
	svc := load(t, oneFile(t, strings.NewReplacer(
		`"type": "service",`, `"type": "service", "errors": [{"target": "other#Missing"}],`,
		`{"success": true}`, `{"errorType": "Gone"}`, "stringEquals", "anyStringEquals",
	).Replace(tinySmithy)))
	equal(t, "errors", svc.Operations["ListToys"].Errors, []model.Error{{Name: "Gone", Code: "Toy.Gone", HTTPStatus: 404}})
	equal(t, "acceptors", svc.Waiters[0].Acceptors, []model.Acceptor{
		{State: "success", Matcher: "error", Expected: "Toy.Gone"},
		{State: "retry", Matcher: "pathAny", Argument: "next", Expected: "x"},
	})
}

func TestBadSmithyNamesFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"2.0"`, `"3.0"`, `:1: Smithy version "3.0" is not supported`},
		{`"type": "service"`, `"type": "resource"`, `:1: the model must have one service shape, and has 0`},
		{`{"type": "operation"}`, `{"type": "service"}`, `:1: the model must have one service shape, and has 2: ["toys#Box" "toys#Unbound"]`},
		{`{"type": "operation"}`, `null`, `:14: shape "toys#Unbound" is null`},
		{`{"type": "operation"}`, `{"type": "apply"}`, `:14: shape "toys#Unbound" uses mixins or apply`},
		{`"type": "union",`, `"type": "union", "mixins": [{"target": "toys#Page"}],`, `:25: shape "toys#Choice" uses mixins`},
		{`{"target": "toys#Secrets"}`, `{"target": "toys#Nothing"}`, `:18: "toys#PutRequest" refers to undefined shape "toys#Nothing"`},
		{`{"target": "toys#Secrets"}`, `{"target": "toys#Box"}`, `:18: "toys#PutRequest" refers to "toys#Box", of type "service", where it needs data`},
		{`{"target": "toys#Secrets"}`, `{}`, `:21: PutRequest: "secrets" names no shape`},
		{`{"target": "toys#ListToys"}`, `{"target": "toys#Page"}`, `:6: "toys#Toy" refers to "toys#Page", of type "structure", where it needs operation`},
		{`{"target": "toys#PutRequest"}`, `{"target": "toys#Text"}`, `:7: input of PutToy: shape Text has type string`},
		{`"Gone"`, `"Busy"`, `:15: shapes "other#Missing" and "toys#Busy" are both called "Busy"`},
		{`"Gone"`, `"../Gone"`, `:16: shape name "../Gone" is not an identifier`},
		{`"other#Missing": "Gone"`, `"toys#Toy": "a b"`, `:6: resource name "a b" is not an identifier`},
		{`"token":`, `"to ken":`, `:20: member name "to ken" is not an identifier`},
		{`"type": "union"`, `"type": "bigDecimal"`, `:25: shape Choice has unknown type "bigDecimal"`},
		{`"max": 5`, `"max": "5"`, `:28: shapes.traits.smithy.api#length.max: expected a number, found string`},
		{`"Toy Box"`, `"?"`, `:2: the service's package name "" is not a Go identifier`},
	} {
		t.Run(c.want, func(t *testing.T) {
			src := oneFile(t, strings.Replace(tinySmithy, c.old, c.new, 1))
			if _, err := model.Load(src); err == nil || !strings.HasPrefix(err.Error(), src.ModelFile+c.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestBotocoresLayout(t *testing.T) {
	files := tinyFiles()
	dir := writeFiles(t, map[string]string{
		"endpoints.json":                        `{"partitions": [{"services": {"toys": {"isRegionalized": true}}}]}`,
		"toys/2019-01-01/service-2.json":        "{}",
		"toys/2024-01-01/paginators-1.json":     files["paginators-1.json"],
		"toys/2024-01-01/waiters-2.json.gz":     compressed(t, files["waiters-2.json"]),
		"toys/2024-01-01/service-2.extras.json": "{}",
		"toys/2024-01-01/service-2.json.gz": compressed(t, strings.NewReplacer(
			`"endpointPrefix"`, `"globalEndpoint": "overruled.example", "endpointPrefix"`,
			`"PutToy": {`, `"PutToy": {"documentation": "<p>Puts a <b>toy</b> &amp; more.</p> <ul> <li> <p>One</p> </li> </ul>", `,
			`"toy": {"shape": "toy"}`, `"toy": {"shape": "toy", "documentation": "<p>The toy.</p>"}`,
		).Replace(tinyAPI)),
	})
	want := load(t, tinySources(t, files))
	for _, folder := range []string{"toys", "toys/2024-01-01"} {
		equal(t, folder, load(t, model.Sources{ModelFile: model.FileIn(filepath.Join(dir, folder))}), want)
	}
	equal(t, "a folder with no model", model.FileIn(dir), "")
}

func TestSDKSaysWhatIsGlobal(t *testing.T) {
	src := oneFile(t, tinySmithy)
	src.SDKDir = writeFiles(t, map[string]string{
		"api_op_AddToy.go":                tinyOperation,
		"internal/endpoints/endpoints.go": "package endpoints\nvar partitions = Partitions{{IsRegionalized: false}, {IsRegionalized: true}}",
	})
	equal(t, "global", load(t, src).Global, true)
}

func TestAnotherServicesModelIsRefused(t *testing.T) {
	src := oneFile(t, tinySmithy)
	src.Package, src.SDKDir = "games", t.TempDir()
	if _, err := model.Load(src); err == nil || !strings.HasSuffix(err.Error(), ":2: this is the model of toybox, not of games") {
		t.Errorf("got %v", err)
	}
}
