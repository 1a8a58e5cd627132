package suite

import (
	"slices"
	"testing"
)

func parseFile(t *testing.T, name, text string) manifestFile {
	t.Helper()
	objects, err := parseObjects(text)
	if err != nil {
		t.Fatal(err)
	}
	return manifestFile{name: name, objects: objects}
}

const widgetExample = `
# Only a comment.
---
apiVersion: v1
kind: Secret
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
---
apiVersion: shop.services.k8s.aws/v1alpha1
kind: Gadget
---
apiVersion: shop.services.k8s.aws/v1alpha1
kind: Widget
`

func TestAnExampleNeedsTheServicesOfAllItsDocuments(t *testing.T) {
	if got, want := parseFile(t, "widget.yaml", widgetExample).services(), []string{"shop", "iam"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCoverageGaps(t *testing.T) {
	crds := parseFile(t, "crds.yaml", `
kind: CustomResourceDefinition
spec: {group: shop.services.k8s.aws, names: {kind: Widget}}
---
kind: CustomResourceDefinition
spec: {group: shop.services.k8s.aws, names: {kind: Gadget}}
---
kind: CustomResourceDefinition
spec: {group: services.k8s.aws, names: {kind: FieldExport}}
`)
	got := coverageGaps("shop", []manifestFile{parseFile(t, "widget.yaml", widgetExample)}, []manifestFile{crds}, Probes{"old.yaml": {}})
	want := []string{"the example widget.yaml has no probe", "the probe old.yaml has no example", "no example ends with the kind Gadget"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
