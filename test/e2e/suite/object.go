package suite

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/test/harness/world"
)

const groupSuffix = ".services.k8s.aws"

// Object is a Kubernetes object as last seen. A scenario's methods keep it up to date.
type Object struct{ *unstructured.Unstructured }

func (o Object) String() string { return o.GetKind() + " " + o.GetName() }

// Field returns the value at a dotted path, such as "status.queueURL": a string as it is, anything
// else as JSON, and "" if absent.
func (o Object) Field(path string) string {
	value, found, err := unstructured.NestedFieldNoCopy(o.Object, strings.Split(path, ".")...)
	if err != nil || !found {
		return ""
	}
	if text, ok := value.(string); ok {
		return text
	}
	text, _ := json.Marshal(value) // It was decoded from JSON.
	return string(text)
}

// ARN returns the resource's ARN, as the SDK takes it.
func (o Object) ARN() *string { return new(o.Field("status.ackResourceMetadata.arn")) }

// Conditions returns status.conditions.
func (o Object) Conditions() []metav1.Condition {
	var conditions []metav1.Condition
	_ = json.Unmarshal([]byte(o.Field("status.conditions")), &conditions) // Absent means none; the CRD validates the rest.
	return conditions
}

// Condition returns the condition of a type, or the zero one.
func (o Object) Condition(conditionType string) metav1.Condition {
	if condition := meta.FindStatusCondition(o.Conditions(), conditionType); condition != nil {
		return *condition
	}
	return metav1.Condition{}
}

// service is the service that manages the object, or "" for a plain Kubernetes object.
func (o Object) service() string {
	if service, ok := strings.CutSuffix(o.GroupVersionKind().Group, groupSuffix); ok {
		return service
	}
	return ""
}

// Apply applies one YAML document in the scenario's namespace.
func (s *Scenario) Apply(manifest string) Object {
	s.T.Helper()
	return only(s.T, s.ApplyAll(manifest))
}

func only(t *testing.T, objects []Object) Object {
	t.Helper()
	if len(objects) != 1 {
		t.Fatalf("Apply takes one document, and got %d", len(objects))
	}
	return objects[0]
}

// ApplyAll applies YAML documents in the scenario's namespace, in order.
func (s *Scenario) ApplyAll(manifests string) []Object {
	s.T.Helper()
	objects, err := parseObjects(manifests)
	s.Must(err)
	for _, object := range objects {
		s.Must(s.World.Apply(s.T.Context(), s.Namespace, object.Unstructured))
	}
	return objects
}

func parseObjects(manifests string) ([]Object, error) {
	parsed, err := world.ParseManifests(manifests)
	objects := make([]Object, len(parsed))
	for i, object := range parsed {
		objects[i] = Object{object}
	}
	return objects, err
}

// Refresh reads the object again.
func (s *Scenario) Refresh(o Object) error {
	return s.World.Client.Get(s.T.Context(), client.ObjectKeyFromObject(o), o.Unstructured)
}

// Patch applies a merge patch, written as YAML or JSON.
func (s *Scenario) Patch(o Object, patch string) {
	s.T.Helper()
	s.Must(s.TryPatch(o, patch))
}

// TryPatch is Patch for an edit that the API server may refuse.
func (s *Scenario) TryPatch(o Object, patch string) error {
	s.T.Helper()
	return s.World.Client.Patch(s.T.Context(), o.Unstructured, mergePatch(s.T, patch), client.FieldValidation("Strict"))
}

// PatchStatus applies a merge patch to the status subresource.
func (s *Scenario) PatchStatus(o Object, patch string) {
	s.T.Helper()
	s.Must(s.World.Client.Status().Patch(s.T.Context(), o.Unstructured, mergePatch(s.T, patch)))
}

func mergePatch(t *testing.T, patch string) client.Patch {
	t.Helper()
	body, err := yaml.YAMLToJSON([]byte(patch))
	if err != nil {
		t.Fatal(err)
	}
	return client.RawPatch(types.MergePatchType, body)
}

// Annotate sets one annotation.
func (s *Scenario) Annotate(o Object, key, value string) {
	s.T.Helper()
	s.Patch(o, fmt.Sprintf("metadata: {annotations: {%q: %q}}", key, value))
}

// Delete asks for the objects' deletion, and doesn't wait.
func (s *Scenario) Delete(objects ...Object) {
	s.T.Helper()
	for _, o := range objects {
		s.Must(s.World.Client.Delete(s.T.Context(), o.Unstructured))
	}
}

// Kubectl runs kubectl in the scenario's namespace, and returns what it prints.
func (s *Scenario) Kubectl(args ...string) string {
	s.T.Helper()
	output, err := s.World.Kubectl(s.T.Context(), append([]string{"--namespace", s.Namespace}, args...)...)
	s.Must(err)
	return output
}

// Events returns the Events about an object.
func (s *Scenario) Events(o Object) []corev1.Event {
	s.T.Helper()
	var events corev1.EventList
	s.Must(s.World.Client.List(s.T.Context(), &events,
		client.InNamespace(o.GetNamespace()), client.MatchingFields{"involvedObject.uid": string(o.GetUID())}))
	return events.Items
}
