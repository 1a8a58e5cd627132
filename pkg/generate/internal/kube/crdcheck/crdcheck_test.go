package crdcheck

import (
	"strings"
	"testing"
)

const crdBeforeSpec = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: `

func TestValidate(t *testing.T) {
	if err := Validate([]byte(crdBeforeSpec + `{type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}`)); err != nil {
		t.Errorf("a valid CRD: %v", err)
	}
	for want, crd := range map[string]string{
		"type: Required value": crdBeforeSpec + `{description: untyped}`,
		"compilation failed":   crdBeforeSpec + `{type: object, x-kubernetes-validations: [{rule: self.absent == 1}]}`,
		"exceeds budget":       crdBeforeSpec + `{type: array, items: {type: string}, x-kubernetes-validations: [{rule: "self.all(a, self.all(b, a.contains(b)))"}]}`,
		"unknown field":        crdBeforeSpec + `{typo: string}`,
		"too large for":        crdBeforeSpec + `{type: string, description: ` + strings.Repeat("x", 256<<10) + `}`,
		"not a v1 Custom":      "kind: Pod",
	} {
		if err := Validate([]byte(crd)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
