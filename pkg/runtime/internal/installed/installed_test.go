package installed

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic/fake"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func controllersOf(t *testing.T, flags []string, manifests ...string) *Controllers {
	t.Helper()
	var objects []runtime.Object
	for _, text := range append(manifests, "{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: system-uid}}") {
		object := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(text), object); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
	return New(Config{Cluster: fake.NewSimpleDynamicClient(runtime.NewScheme(), objects...), Region: "us-east-2", Flags: flags})
}

func deployment(name, service, args string) string {
	return `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ` + name + `, namespace: infra, labels: {` + label + `: ` + service + `}},
spec: {template: {spec: {containers: [{name: sidecar, args: [--other]}, {name: controller, args: [` + args + `]}]}}}}`
}

func TestEachObjectGetsTheFlagsOfItsController(t *testing.T) {
	controllers := controllersOf(t, []string{"--deletion-policy=retain"},
		deployment("a", "toys", "--watch-namespace=a, --cluster-id=first, --aws-region=eu-west-1"),
		deployment("b", "toys", `--watch-namespace=b, --aws-region=eu-west-2, "--resource-tags=costs=$$5"`),
		deployment("c", "dolls", ""),
		deployment("all", "combined", "--aws-region=eu-west-3, --service=games, --cluster-id=third, --service=books, --cluster-id=fourth"))
	for _, c := range []struct {
		service, namespace, id, region string
		found                          bool
	}{
		{"toys", "a", "first", "eu-west-1", true},
		{"toys", "b", "system-uid", "eu-west-2", true},
		{"games", "a", "third", "eu-west-3", true},
		{"dolls", "a", "system-uid", "us-east-2", true},
		{"films", "a", "system-uid", "us-east-2", false},
	} {
		got, err := controllers.For(t.Context(), parts.Service{Name: c.service}, c.namespace, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got.ClusterID != c.id || got.Options.Region != c.region || got.Found != c.found || got.Options.DeletionPolicy != "retain" {
			t.Errorf("%+v: got %+v with %+v", c, got, got.Options)
		}
		if got.RegionAssumed != (c.region == "us-east-2") {
			t.Errorf("%+v: the region is assumed: %t", c, got.RegionAssumed)
		}
		if c.namespace == "b" && (!slices.Equal(got.Options.ResourceTags, []string{"costs=$5"}) || got.Options.SystemNamespace != "infra") {
			t.Errorf("tags %q in %s", got.Options.ResourceTags, got.Options.SystemNamespace)
		}
	}
}
