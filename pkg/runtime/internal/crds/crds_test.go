package crds

import (
	"fmt"
	"os"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func parse(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), &object.Object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestOurOwnCRDsDropNothing(t *testing.T) {
	for file, needs := range map[string][]tree.Path{
		"services.k8s.aws_iamroleselectors.yaml": selectorLimits,
		"sqs.services.k8s.aws_queues.yaml":       append(needsOf(&parts.Kind{Protects: []parts.Path{"spec.policy"}}), selectableFields...),
	} {
		text, err := os.ReadFile("../../../../services/sqs/helm/crds/" + file)
		if err != nil {
			t.Fatal(err)
		}
		if got := judge(parse(t, string(text)), needs); got != "" {
			t.Errorf("%s drops %s", file, got)
		}
	}
}

func TestWhatACRDDrops(t *testing.T) {
	for schema, want := range map[string]string{
		"{properties: {spec: {properties: {a: {properties: {b: {}, c: {}}}}}}}": "",
		"{properties: {spec: {properties: {a: {properties: {b: {}}}}}}}":        "spec.a.c",
		"{properties: {spec: {properties: {other: {}}}}}":                       "spec.a",
		"{properties: {spec: {x-kubernetes-preserve-unknown-fields: true}}}":    "",
		// What is named below such a field is pruned again.
		"{x-kubernetes-preserve-unknown-fields: true, properties: {spec: {type: object}}}": "spec.a",
	} {
		crd := parse(t, fmt.Sprintf("spec: {versions: [{name: v1alpha1, schema: {openAPIV3Schema: %s}}, {name: v2}]}", schema))
		if got := judge(crd, []tree.Path{"spec.a.b", "spec.a.c"}); got != want {
			t.Errorf("%s: got %q, want %q", schema, got, want)
		}
	}
}

func TestHidesSpec(t *testing.T) {
	const owned = `metadata: {managedFields: [{fieldsV1: {"f:status": {"f:ownership": {}}}}, {fieldsV1: {"f:spec": {".": {}, "f:name": {}, "f:tags": {"f:a": {}}}}}]}`
	for spec, want := range map[string]bool{"{name: x, tags: {a: b}}": false, "{name: x, tags: {}}": true, "{tags: {a: b}}": true} {
		if got := HidesSpec(parse(t, owned+"\nspec: "+spec)); got != want {
			t.Errorf("%s: got %t", spec, got)
		}
	}
}
