package generate_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"

	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestTinyService(t *testing.T) {
	t.Chdir(toys.Module(t))
	gentest.Run(t, allOfToys())
	files, crds := gentest.Snapshot(t, toysFolder), gentest.ValidCRDs(t, toysFolder)
	hasTypes := func(t *testing.T, kind string, want map[string]string) {
		t.Helper()
		schemas := crds[kind].Schemas()
		for path, wantType := range want {
			if got := gentest.TypeOf(schemas[path]); got != wantType {
				t.Errorf("%s %s is %s, want %s", kind, path, got, wantType)
			}
		}
	}
	hasText := func(t *testing.T, file string, wants ...string) {
		t.Helper()
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(files[file]), " "), want) {
				t.Errorf("%s lacks %q", file, want)
			}
		}
	}

	t.Run("no ID inside a word", func(t *testing.T) {
		hasTypes(t, "CacheSecurityGroup", map[string]string{"spec.maxIdleConnectionsPercent": "integer int32", "spec.identifier": "string"})
		hasText(t, "apis/v1alpha1/cache_security_group_types.go", " MaxIdleConnectionsPercent *int32 ", " Identifier *string ")
	})
	t.Run("folders in snake case", func(t *testing.T) {
		hasText(t, "pkg/resource/cache_security_group/sdk.go", "package cachesecuritygroup ")
	})
	t.Run("acronyms in JSON", func(t *testing.T) {
		hasTypes(t, "CacheSecurityGroup", map[string]string{
			"spec.dbInstanceIdentifier": "string", "spec.vpcSecurityGroupIDs[]": "string", "spec.kmsKeyID": "string", "spec.roleARNs[]": "string",
		})
	})
	t.Run("shapes and enums named like a kind", func(t *testing.T) {
		hasText(t, "apis/v1alpha1/shapes.go", "type APIData struct", "type APISpecData struct", "type APIStatusData struct", "type APIListData struct")
		hasTypes(t, "API", map[string]string{"spec.spec.body": "string", "spec.peers.items[].protocol": "string", "status.health.deployment": "string"})
		hasTypes(t, "Deployment", map[string]string{"status.deploymentStatus": "string"})
	})
	t.Run("a member named like a shared status field", func(t *testing.T) {
		hasTypes(t, "API", map[string]string{"status.awsConditions[]": "string", "status.conditions[].type": "string"})
	})
	t.Run("lists and maps", func(t *testing.T) {
		hasTypes(t, "Package", map[string]string{
			"spec.contents.strings[]": "string", "spec.contents.ranges[].go": "boolean", "spec.contents.grid[][].go": "boolean",
			"spec.contents.rangesByName{}.go": "boolean", "spec.contents.stringsByName{}[]": "string",
			"spec.contents.rangeListsByName{}[].go": "boolean", "spec.contents.nested{}{}": "string",
		})
	})
	t.Run("timestamps, blobs, doubles, unions and documents", func(t *testing.T) {
		hasTypes(t, "Package", map[string]string{
			"spec.due": "string date-time", "spec.seal": "string", "spec.weight": "number",
			"spec.choice.text": "string", "spec.extra": "any", "spec.contents.documents": "any",
		})
		if problems := admit(t, crds["Package"], `{"spec": {"seal": "not base64!"}}`); len(problems) != 1 {
			t.Errorf("a blob that is not base64 gives %q", problems)
		}
		if problems := admit(t, crds["Package"], `{"spec": {"choice": {"text": "a", "count": 1}}}`); len(problems) != 1 {
			t.Errorf("a union with two members set gives %q", problems)
		}
	})
	t.Run("Go keywords", func(t *testing.T) {
		hasTypes(t, "Package", map[string]string{"spec.type": "string", "spec.func.default": "string", "spec.func.interface": "string"})
	})
	t.Run("the API server keeps all of a recursive value", func(t *testing.T) {
		if problems := admit(t, crds["Package"], files["pkg/resource/package/manifest.json"]); len(problems) > 0 {
			t.Error(problems)
		}
	})
	t.Run("compiles and round-trips", func(t *testing.T) {
		wantSound(t, "./...")
		out := gentest.Go(t, "test", "-vet=off", "-v", "./services/toys/pkg/resource/package", "./services/toys/pkg/resource/net")
		for _, test := range []string{"ConvertersRoundTrip", "ManifestComesBackFromAWS", "DeepCopySharesNothing", "FindPicks"} {
			if !strings.Contains(out, "--- PASS: Test"+test) {
				t.Errorf("Test%s did not run:\n%s", test, out)
			}
		}
		hasText(t, "pkg/resource/package/sdk_test.go", "contentsToSDK, contentsFromSDK", "choiceToSDK, choiceFromSDK", "statementToSDK, statementFromSDK")
	})
	t.Run("a second run changes nothing", func(t *testing.T) {
		if result := gentest.Run(t, allOfToys()); result.Written+result.Removed > 0 || result.Unchanged == 0 {
			t.Errorf("got %+v", result)
		}
		if diff := cmp.Diff(files, gentest.Snapshot(t, toysFolder)); diff != "" {
			t.Error(diff)
		}
	})
}

// admit returns the paths that the API server would drop from an object, and its objections.
func admit(t *testing.T, definition gentest.CRD, manifest string) []string {
	t.Helper()
	var object map[string]any
	must(t, json.Unmarshal([]byte(manifest), &object))
	var internal apiextensions.JSONSchemaProps
	must(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(definition.Root, &internal, nil))
	shape, err := structural.NewStructural(&internal)
	must(t, err)
	validator, _, err := validation.NewSchemaValidator(&internal)
	must(t, err)
	problems := pruning.PruneWithOptions(object, shape, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	for _, problem := range validation.ValidateCustomResource(nil, object, validator) {
		problems = append(problems, problem.Error())
	}
	return problems
}

func TestDescriptionsStayText(t *testing.T) {
	texts := []string{
		"+kubebuilder:validation:Enum=only",
		"First.\n+kubebuilder:validation:Required\n\n+kubebuilder:default=x",
		strings.Repeat("word ", 19) + strings.Repeat("+kubebuilder:validation:MaxLength=1 ", 8),
		"Ends */ a comment /* and `quotes` \"too\" {{ .Values }}",
		"Before.\n\n--- after\n\nTODO: more\n\n```\n\nlast",
		"One\rvar injected = 1\u2028two\x00three\ufeff",
		"//go:build ignore",
	}
	t.Chdir(toys.Module(t))
	config := "kinds:\n  Deployment:\n    doc: \"+kubebuilder:resource:scope=Cluster\\n+kubebuilder:skip\"\n" +
		"    immutable: [spec.description]\n    fields:\n"
	for i, text := range texts {
		quoted, err := json.Marshal(text)
		must(t, err)
		config += "      status.text" + string(rune('A'+i)) + ": {type: string, doc: " + strings.ReplaceAll(string(quoted), "\ufeff", `\ufeff`) + "}\n"
	}
	gentest.Write(t, "texts.yaml", config)
	options := allOfToys()
	options.Config, options.Controller = "texts.yaml", false
	gentest.Run(t, options)
	wantSound(t, "./services/toys/apis/...")

	definition := gentest.ValidCRDs(t, toysFolder)["Deployment"]
	if !strings.Contains(string(definition.YAML), "scope: Namespaced") || !strings.Contains(definition.Root.Description, "+kubebuilder:skip") {
		t.Errorf("the kind's doc was taken for markers: %q", definition.Root.Description)
	}
	schemas := definition.Schemas()
	if required := schemas["status"].Required; len(required) > 0 {
		t.Errorf("%q became required", required)
	}
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r == '"' || r > '~' })
	}
	for i, text := range texts {
		got := schemas["status.text"+string(rune('A'+i))]
		if diff := cmp.Diff(&gentest.Schema{Type: "string", Description: got.Description}, got); diff != "" {
			t.Errorf("%q changed the schema:\n%s", text, diff)
		}
		if !slices.Equal(words(got.Description), words(text)) {
			t.Errorf("%q became %q", text, got.Description)
		}
	}
}
