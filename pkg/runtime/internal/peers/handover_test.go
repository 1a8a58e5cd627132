package peers

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestAnObjectThatWaitsForItsNameIsNoHeirToEverything(t *testing.T) {
	named := func(name string, age time.Duration) *unstructured.Unstructured {
		object := &unstructured.Unstructured{}
		object.SetCreationTimestamp(metav1.NewTime(time.Now().Add(-age)))
		if err := unstructured.SetNestedField(object.Object, name, "spec", "name"); err != nil {
			t.Fatal(err)
		}
		return object
	}
	for _, c := range []struct {
		own, theirs string
		age         time.Duration
		want        bool
	}{
		{"jobs-live", "jobs-$(stage)", time.Hour, true},
		{"jobs-live", "mail-$(stage)", 0, false},
		{"jobs-live", "$(name)", 0, true},
		{"jobs-live", "$(name)", time.Hour, false},
		{"$(name)", "$(name)", time.Hour, true},
	} {
		if got := (Peers{Self: named(c.own, 0)}).couldBecome(named(c.theirs, c.age), "spec.name", "jobs-live"); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
