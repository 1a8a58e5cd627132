package suite

import (
	"fmt"
	"strings"
	"testing"
)

// Manifests returns a function that writes an object of the service. It takes the inside of the spec as flow YAML,
// and annotations as "deletion-policy: retain".
func Manifests(service string) func(kind, name, spec string, annotations ...string) string {
	return func(kind, name, spec string, annotations ...string) string {
		var entries strings.Builder
		for _, annotation := range annotations {
			entries.WriteString("services.k8s.aws/" + annotation + ", ")
		}
		return fmt.Sprintf("{apiVersion: %s%s/v1alpha1, kind: %s, metadata: {name: %s, annotations: {%s}}, spec: {%s}}",
			service, groupSuffix, kind, strings.ToLower(name), &entries, spec)
	}
}

// Make applies an object of the first simulated service, as Manifests writes it.
func (s *Simulation) Make(kind, name, spec string, annotations ...string) Object {
	s.T.Helper()
	return s.Apply(Manifests(s.services[0].Name)(kind, name, spec, annotations...))
}

// MakeReady is Make, and waits until the object is Ready.
func (s *Simulation) MakeReady(kind, name, spec string, annotations ...string) Object {
	s.T.Helper()
	o := s.Make(kind, name, spec, annotations...)
	s.WaitReady(o)
	return o
}

// ApplyReady is Apply, and waits until the object is Ready.
func (s *Simulation) ApplyReady(manifest string) Object {
	s.T.Helper()
	o := s.Apply(manifest)
	s.WaitReady(o)
	return o
}

// Edit merges fields, in flow YAML, into the spec, and waits until the object is Ready.
func (s *Simulation) Edit(o Object, fields string) {
	s.T.Helper()
	s.Patch(o, "spec: {"+fields+"}")
	s.WaitReady(o)
}

// DeleteAndWait deletes the objects, and waits until they have left the cluster.
func (s *Simulation) DeleteAndWait(objects ...Object) {
	s.T.Helper()
	s.Delete(objects...)
	s.WaitGone(objects...)
}

// DeleteAndWait deletes the objects, and waits until they have left the cluster.
func (s *Scenario) DeleteAndWait(objects ...Object) {
	s.T.Helper()
	s.Delete(objects...)
	s.WaitGone(objects...)
}

// Want fails the test, and lets it go on, if a value is not the wanted one.
func Want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s is %v, want %v", what, got, wanted)
	}
}
