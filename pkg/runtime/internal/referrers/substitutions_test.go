package referrers

import (
	"context"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/internal/catalog"
)

// substituting has every kind of rows, and many whose CRDs are not installed.
func substituting() Config {
	config := Config{Kinds: catalog.Shipped()}
	var groups []string
	for _, name := range []string{"Bell", "Door", "Lock", "Wall"} {
		service := strings.ToLower(name)
		config.Kinds = append(config.Kinds, catalog.Kind{Service: service, Name: name, Plural: service + "s"})
		groups = append(groups, service+".services.k8s.aws")
	}
	config.Groups = func(context.Context) ([]string, error) { return groups, nil }
	return config
}

// substitute stores an object as apply does, with a substitution that names the source too.
func (w *world) substitute(text, source string) {
	self, o := object(text)
	from := key(source)
	w.must(unstructured.SetNestedStringMap(o.Object, map[string]string{"service": from.Service, "kind": from.Kind,
		"name": from.Name},
		"spec", "substitutions", "x", "objectFieldRef"))
	w.apply(text)
	w.must(w.client.Tracker().Update(resourceOf(self), o, self.Namespace))
}

func TestASubstitutionOfAnyKindHoldsAndClosesCycles(t *testing.T) {
	run(t, substituting(), func(w *world) {
		w.apply("-Bell b > Lock a")
		w.substitute("Lock a > Wall other", "Bell b")
		w.wantHolders("Bell b", "Lock a")
		if !w.wakes("Bell b", func() { w.substitute("-Lock a > Wall other", "Bell b") }) {
			t.Error("the cycle's last deletion woke nobody")
		}
		w.wantHolders("Bell b", "")
	})
}

func TestOnlyInstalledKindsAreListedAndOnlyThoseInUseWatched(t *testing.T) {
	run(t, substituting(), func(w *world) {
		w.wantHolders("Bell b", "")
		if actions := w.client.Actions(); len(actions) != 4 {
			t.Errorf("want one list of each installed kind, got %v", actions)
		}
		w.substitute("Wall w > Door other", "Bell b")
		w.wantHolders("Bell b", "Wall w")
		w.settle()
		if walls, doors := w.count("watch", "walls"), w.count("watch", "doors"); walls != 1 || doors != 0 {
			t.Errorf("%d watches of walls, and %d of doors", walls, doors)
		}
	})
}
