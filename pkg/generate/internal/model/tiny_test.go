package model_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

const tinyAPI = `{
"metadata": {"serviceId": "Toy Box", "serviceFullName": "The Toy Box", "endpointPrefix": "toys"},
"operations": {
  "PutToy": {"input": {"shape": "PutRequest"}, "errors": [
    {"shape": "Gone"},
    {"shape": "Busy"}]},
  "ListToys": {"input": {"shape": "Page"}, "output": {"shape": "Page"}}
},
"shapes": {
  "Busy": {"type": "structure"},
  "Gone": {"type": "structure", "error": {"code": "Toy.Gone", "httpStatusCode": 404}},
  "Page": {"type": "structure", "members": {"next": {"shape": "Text"}}},
  "PutRequest": {"type": "structure", "required": ["toy"], "members": {
    "toy": {"shape": "toy"},
    "token": {"shape": "Text", "idempotencyToken": true},
    "secrets": {"shape": "Secrets"},
    "prices": {"shape": "Prices", "deprecated": true},
    "choice": {"shape": "Choice"}}},
  "toy": {"type": "structure", "members": {"parent": {"shape": "toy"}}},
  "Choice": {"type": "structure", "union": true, "members": {"text": {"shape": "Text"}, "any": {"shape": "Any"}}},
  "Any": {"type": "structure", "document": true},
  "Prices": {"type": "map", "key": {"shape": "Size"}, "value": {"shape": "Price"}},
  "Price": {"type": "double"},
  "Size": {"type": "string", "enum": ["small", "big"]},
  "Secrets": {"type": "list", "member": {"shape": "Secret"}, "min": 0, "max": 5},
  "Secret": {"type": "string", "sensitive": true},
  "Text": {"type": "string", "min": 1, "max": 64}
}}`

func tinyFiles() map[string]string {
	return map[string]string{
		"api-2.json":        tinyAPI,
		"paginators-1.json": `{"pagination": {"ListToys": {"input_token": "next", "output_token": "next"}, "PutToy": {"input_token": ["a", "b"]}}}`,
		"waiters-2.json": `{"waiters": {"Stale": {"operation": "Removed"}, "ToyExists": {"operation": "ListToys", "acceptors": [
			{"state": "success", "matcher": "status", "expected": 200},
			{"state": "retry", "matcher": "path", "argument": "next", "expected": "x"}]}}}`,
		"docs-2.json": `{"operations": {"PutToy": "<p>Puts a <b>toy</b> &amp; more.</p> <ul> <li> <p>One</p> </li> </ul>"},
			"shapes": {"toy": {"base": null, "refs": {"PutRequest$toy": "<p>The toy.</p>"}}}}`,
	}
}

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	return writeInto(t, t.TempDir(), files)
}

func writeInto(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func tinySources(t *testing.T, files map[string]string) model.Sources {
	t.Helper()
	return model.Sources{ModelFile: filepath.Join(writeFiles(t, files), "api-2.json")}
}

func load(t *testing.T, src model.Sources) *model.Service {
	t.Helper()
	svc, err := model.Load(src)
	if err != nil {
		t.Fatal(err)
	}
	return svc
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestModelAloneFollowsTheSDKsRules(t *testing.T) {
	svc := load(t, tinySources(t, tinyFiles()))
	equal(t, "names", []string{svc.Package, svc.Title, svc.ImportPath, svc.ARNNamespace},
		[]string{"toybox", "The Toy Box", "github.com/aws/aws-sdk-go-v2/service/toybox", "toys"})

	text := &model.Shape{Kind: model.String}
	toy := &model.Shape{Kind: model.Struct, Name: "Toy"}
	toy.Members = []*model.Member{{Name: "Parent", Shape: toy, Pointer: true}}
	equal(t, "PutToy", svc.Operations["PutToy"], &model.Operation{
		Name: "PutToy", Doc: "Puts a toy & more.\n\n- One",
		Errors: []model.Error{{Name: "Busy", Code: "Busy"}, {Name: "Gone", Code: "Toy.Gone", HTTPStatus: 404}},
		Output: &model.Shape{Kind: model.Struct, Name: "PutToyOutput", TopLevel: true},
		Input: &model.Shape{Kind: model.Struct, Name: "PutToyInput", TopLevel: true, Members: []*model.Member{
			{Name: "Choice", Shape: &model.Shape{Kind: model.Union, Name: "Choice", Members: []*model.Member{
				{Name: "Any", Shape: &model.Shape{Kind: model.Document}},
				{Name: "Text", Shape: text, Limits: "Length: 1 to 64.", Most: 64},
			}}},
			{Name: "Prices", Deprecated: true, Shape: &model.Shape{Kind: model.Map, Keys: []string{"small", "big"}, Elem: &model.Shape{Kind: model.Float64}}},
			{Name: "Secrets", Sensitive: true, Limits: "Items: at most 5.", Most: 5, Shape: &model.Shape{Kind: model.List, Elem: text}},
			{Name: "Token", IdempotencyToken: true, Pointer: true, Limits: "Length: 1 to 64.", Most: 64, Shape: text},
			{Name: "Toy", Required: true, Pointer: true, Doc: "The toy.", Shape: toy},
		}},
	})
	if shared := svc.Shapes["Toy"]; shared.Member("Parent").Shape != shared {
		t.Error("a recursive shape is not shared")
	}
	equal(t, "paging", svc.Operations["ListToys"].Paging, &model.Paging{InputToken: "Next", OutputToken: "Next"})
	equal(t, "waiters", svc.Waiters, []*model.Waiter{{Name: "ToyExists", Operation: "ListToys", Acceptors: []model.Acceptor{
		{State: "success", Matcher: "status", Expected: "200"},
		{State: "retry", Matcher: "path", Argument: "next", Expected: "x"},
	}}})
}

func TestByteOrderMarkAndCRLFChangeNothing(t *testing.T) {
	files := tinyFiles()
	for name, text := range files {
		files[name] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	src := tinySources(t, files)
	equal(t, "service", load(t, src), load(t, tinySources(t, tinyFiles())))
	if id, err := model.ServiceID(src.ModelFile); id != "Toy Box" {
		t.Errorf("ServiceID = %q, %v", id, err)
	}
}

func TestBadModelNamesFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{tinyAPI, ``, `:1: invalid JSON`},
		{tinyAPI, `null`, `:1: the model has no "operations"`},
		{tinyAPI, `[]`, `:1: the file: expected an object, found array`},
		{`"double"}`, `"double",}`, `:23: invalid JSON`},
		{`"max": 64`, `"max": "64"`, `:27: shapes.max: expected a number, found string`},
		{`"double"`, `"doubel"`, `:23: shape Price has unknown type "doubel"; did you mean "double"?`},
		{`{"type": "double"}`, `null`, `:23: shape Price has unknown type ""`},
		{`{"shape": "Secrets"}`, `{"shape": "Nothing"}`, `:16: PutRequest refers to undefined shape "Nothing"`},
		{`{"shape": "Busy"}`, `{"shape": "Nothing"}`, `:6: PutToy refers to undefined shape "Nothing"`},
		{`{"shape": "PutRequest"}`, `{"shape": "Text"}`, `:4: input of PutToy: shape Text has type string`},
		{`"member": {"shape": "Secret"},`, ``, `:25: Secrets: "member" names no shape`},
		{`{"shape": "Secret"}`, `{"shape": "Secrets"}`, `:25: shape Secrets holds itself`},
		{`"token":`, `"to ken":`, `:15: member name "to ken" is not an identifier`},
		{`"token":`, `"Toy":`, `:14: members "Toy" and "toy" are both Toy in Go`},
		{`"ListToys":`, `"List-Toys":`, `:7: operation name "List-Toys" is not an identifier`},
		{`"Busy": {`, `"1Busy": {`, `:10: shape name "1Busy" is not an identifier`},
		{`["toy"]`, `["nothing"]`, `:13: shape PutRequest requires "nothing"`},
		{`"token":`, `"` + strings.Repeat("a", 1001) + `":`, `:15: member name "` + strings.Repeat("a", 1000) + `" is not an identifier of at most 1000 characters`},
		{`"key": {"shape": "Size"}`, `"key": {"shape": "Prices"}`, `:22: the key of map Prices is not a string`},
		{`"double"}`, `"double", "members": {"a": {}}}`, `:23: shape Price has members, and is not a structure`},
		{`"toys"`, `"*"`, `:2: the signing name or endpoint prefix "*" may hold only`},
		{`"small"`, "\"caf\xe9\"", `:24: the text is not UTF-8`},
		{`"Toy Box"`, `""`, `:2: the service's package name "" is not a Go identifier`},
	} {
		t.Run(c.want, func(t *testing.T) {
			src := tinySources(t, map[string]string{"api-2.json": strings.Replace(tinyAPI, c.old, c.new, 1)})
			if _, err := model.Load(src); err == nil || !strings.HasPrefix(err.Error(), src.ModelFile+c.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestBadCompanionFileIsNamed(t *testing.T) {
	for _, name := range []string{"paginators-1.json", "waiters-2.json", "docs-2.json"} {
		files := tinyFiles()
		files[name] = "{\n]"
		if _, err := model.Load(tinySources(t, files)); err == nil || !strings.Contains(err.Error(), name+":2: invalid JSON") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOversizeModelIsRefused(t *testing.T) {
	src := tinySources(t, tinyFiles())
	if err := os.Truncate(src.ModelFile, 64<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := model.Load(src); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}

const tinyOperation = `package toybox

// Adds a toy. See [the guide]for a[0], and [PutToy]PutToy too.
//
//   - First
//     item
//   - Second
//
// [the guide]: https://example.com/guide
// [PutToy]: https://example.com/put
func (c *Client) AddToy() {}

type AddToyInput struct {
	// The counts.
	//
	// This member is required.
	//
	// Deprecated: Count them yourself.
	Counts []*int16
	Extra document.Interface
	noSmithyDocumentSerde
}
type AddToyOutput struct{ ResultMetadata middleware.Metadata }

func awsRestjson1_deserializeOpErrorAddToy() error { return awsRestjson1_deserializeErrorGone() }
`

func TestSDKWithoutSchemas(t *testing.T) {
	src := tinySources(t, tinyFiles())
	src.SDKDir = writeFiles(t, map[string]string{
		"api_op_AddToy.go": tinyOperation,
		"types/errors.go":  "package types\ntype Gone struct{}\nfunc (e *Gone) ErrorCode() string { return \"Gone\" }",
	})
	equal(t, "operations", load(t, src).Operations, map[string]*model.Operation{"AddToy": {
		Name: "AddToy", Doc: "Adds a toy. See the guide for a[0], and PutToy too.\n\n- First item\n\n- Second",
		Errors: []model.Error{{Name: "Gone", Code: "Toy.Gone", HTTPStatus: 404}},
		Output: &model.Shape{Kind: model.Struct, Name: "AddToyOutput", TopLevel: true},
		Input: &model.Shape{Kind: model.Struct, Name: "AddToyInput", TopLevel: true, Members: []*model.Member{
			{
				Name: "Counts", Required: true, Deprecated: true, Doc: "The counts.\n\nDeprecated: Count them yourself.",
				Shape: &model.Shape{Kind: model.List, ElemPointer: true, Elem: &model.Shape{Kind: model.Int16}},
			},
			{Name: "Extra", Shape: &model.Shape{Kind: model.Document}},
		}},
	}})
}

func TestSensitivityFromBuiltSchemas(t *testing.T) {
	src := tinySources(t, tinyFiles())
	src.SDKDir = writeFiles(t, map[string]string{
		"api_op_AddToy.go": tinyOperation + `func (c *Client) addOperationAddToyMiddlewares() {
			smithy.NewOperationSchema(schemas.AddToy, schemas.AddToyRequest, nil) }`,
		"schemas/schemas.go": `package schemas
			var AddToyRequest = smithy.NewSchema(smithy.ShapeID{Name: "AddToyRequest"}, smithy.ShapeTypeStructure, 1)
			var _Counts = smithy.NewSchema(smithy.ShapeID{Name: "Counts"}, smithy.ShapeTypeList, 1)
			var _Count = smithy.NewSchema(smithy.ShapeID{Name: "Count"}, smithy.ShapeTypeShort, 0, &smithytraits.Sensitive{})
			func init() {
				_Counts_member = _Counts.AddMember("member", _Count)
				AddToyRequest_counts = AddToyRequest.AddMember("counts", _Counts)
			}`,
	})
	input := load(t, src).Operations["AddToy"].Input
	equal(t, "sensitive", []bool{input.Member("Counts").Sensitive, input.Member("Extra").Sensitive}, []bool{true, false})
}

func TestBadSDKSource(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"not a service module":                               {},
		"api_op_AddToy.go:1:1: expected 'package'":           {"api_op_AddToy.go": "nonsense"},
		"api_op_AddToy.go:19:12: unsupported Go type uint16": {"api_op_AddToy.go": strings.Replace(tinyOperation, "int16", "uint16", 1)},
	} {
		src := tinySources(t, tinyFiles())
		src.SDKDir = writeFiles(t, files)
		if _, err := model.Load(src); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
