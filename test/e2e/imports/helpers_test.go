package imports_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(manifests string) []suite.Object {
	var objects []suite.Object
	for _, object := range must(world.ParseManifests(manifests)) {
		objects = append(objects, suite.Object{Unstructured: object})
	}
	return objects
}

// named returns the manifest of a kind and name.
func named(t *testing.T, objects []suite.Object, kindAndName string) suite.Object {
	t.Helper()
	index := slices.IndexFunc(objects, func(o suite.Object) bool { return o.String() == kindAndName })
	if index < 0 {
		t.Fatalf("there is no %s among %s", kindAndName, objects)
	}
	return objects[index]
}

func wantObjects(t *testing.T, manifests string, want ...string) {
	t.Helper()
	var got []string
	for _, o := range parse(manifests) {
		got = append(got, o.String())
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the manifests are of %q, want %q", got, want)
	}
}

func wantText(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, text := range want {
		if !strings.Contains(got, text) {
			t.Errorf("%q is not in:\n%s", text, got)
		}
	}
}
