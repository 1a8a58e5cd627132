package admission

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var toys = parts.Service{Name: "toys", Kinds: []*parts.Kind{{
	Name: "Bin", Identity: []parts.Path{"spec.name"},
	Annotations: []parts.Annotation{{Name: "skip-backup", Boolean: true}},
	Fields:      []parts.Field{{Path: "spec.policy", Compare: parts.ComparePolicy}, {Path: "spec.inline", Compare: parts.ComparePolicy, Map: true}},
}}}

func newHandler() *Handler {
	handler := New()
	handler.Add(toys, &options.Options{})
	// Its kind has the same name, and no field to check.
	handler.Add(parts.Service{Name: "games", Kinds: []*parts.Kind{{Name: "Bin"}}}, &options.Options{})
	return handler
}

// review takes the request's fields in YAML's flow style, where ~ stands for the shared prefix and @ for an object's kind.
func review(t *testing.T, fields string) string {
	text, err := yaml.YAMLToJSON([]byte(strings.NewReplacer("~", "services.k8s.aws/", "@", "kind: Bin").Replace(
		"{apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: one, kind: {group: toys.services.k8s.aws, kind: Bin}, " + fields + "}}")))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func declaring(service, kind, path string) string {
	return fmt.Sprintf("substitutions: {x: {objectFieldRef: {service: %s, kind: %s, name: a, fieldPath: %q}}}", service, kind, path)
}

func TestReviews(t *testing.T) {
	const (
		create   = "operation: CREATE, object: {@, %s}"
		update   = "operation: UPDATE, oldObject: {@, %s}, object: {@, %s}"
		bad      = "spec: {policy: '{'}"
		deleting = "metadata: {deletionTimestamp: '2020-01-01T00:00:00Z'}"
		fields   = `metadata: {annotations: {~adoption-fields: '{"name": "a"}'}}`
		fromACK  = `status: {ackResourceMetadata: {arn: a}}, metadata: {annotations: {~adoption-fields: x}, finalizers: [%s]}`
	)
	for _, c := range []struct{ request, fault, warning string }{
		{request: fmt.Sprintf(create, "spec: {policy: '', inline: {a: '%7B%7D'}}")},
		{request: fmt.Sprintf(create, "spec: {inline: {a: '{}', b: '[]'}}"), fault: `spec.inline["b"]`},
		{request: fmt.Sprintf(create, "metadata: {annotations: {toys.~skip-backup: 'yes'}}"), fault: "skip-backup"},
		{request: fmt.Sprintf(create, "metadata: {annotations: {~region: ''}}"), fault: "not a region name"},
		{request: fmt.Sprintf(create, "metadata: {annotations: {~pause: 'true'}}"), warning: "misspelling of services.k8s.aws/paused"},
		{request: fmt.Sprintf(create, "metadata: {annotations: {~dry-run: 'true'}}"), warning: "misspelling of services.k8s.aws/preview"},
		{request: fmt.Sprintf(create, `spec: {policy: '{"Statement": {"Effect": "$(x)", "Resource": $(x)}}', `+declaring("sqs", "Queue", "")+"}")},
		{request: fmt.Sprintf(create, "spec: {"+declaring("sqs", "Queue", "")+"}"), fault: "no string has $(x)"},
		{request: fmt.Sprintf(create, "spec: {name: $(aws.acount)}"), fault: "did you mean $(aws.account)"},
		{request: fmt.Sprintf(create, "spec: {name: $(x), "+declaring("ec2", "Instance", "spec.userData")+"}"), fault: "sensitive"},
		{request: fmt.Sprintf(create, "spec: {name: $(x), "+declaring("tops", "Top", "")+"}"), warning: "not a kind that"},
		{request: fmt.Sprintf(create, fields), fault: "need services.k8s.aws/adoption-policy"},
		{request: fmt.Sprintf(update, "status: {ownership: {version: 1, bound: true}}", fields)},
		{request: fmt.Sprintf(update, fmt.Sprintf(fromACK, "finalizers.toys.~Bin"), fmt.Sprintf(fromACK, ""))},
		{request: fmt.Sprintf(update, "spec: {}", bad), fault: "spec.policy"},
		{request: fmt.Sprintf(update, bad, bad), warning: "spec.policy"},
		{request: fmt.Sprintf(update, deleting, deleting+", "+bad), warning: "spec.policy"},
		{request: fmt.Sprintf("subResource: status, "+update, "spec: {}", bad)},
		{request: "operation: DELETE, oldObject: {@, " + bad + "}"},
	} {
		reply := newHandler().Answer(http.MethodPost, strings.NewReader(review(t, c.request)))
		var answer admissionv1.AdmissionReview
		if err := json.Unmarshal([]byte(reply.Body), &answer); err != nil || reply.Status != http.StatusOK {
			t.Fatalf("%s: %+v", c.request, reply)
		}
		got, warnings := answer.Response, strings.Join(answer.Response.Warnings, "\n")
		if got.UID != "one" || got.Allowed != (c.fault == "") || !got.Allowed && !strings.Contains(got.Result.Message, c.fault) ||
			(warnings == "") != (c.warning == "") || !strings.Contains(warnings, c.warning) {
			t.Errorf("%s: got %s", c.request, reply.Body)
		}
	}
}

func TestRequestsThatAreNoReview(t *testing.T) {
	good := review(t, "operation: DELETE")
	for i, c := range []struct {
		method, body, text string
		status             int
	}{
		{http.MethodPost, good + strings.Repeat(" ", MaxBody-len(good)), `"allowed":true`, http.StatusOK},
		{http.MethodPost, good + strings.Repeat(" ", MaxBody-len(good)+1), "4194304 bytes", http.StatusRequestEntityTooLarge},
		{http.MethodPost, strings.Replace(review(t, "operation: CREATE"), "toys", "other", 1), "not checked", http.StatusOK},
		{http.MethodGet, good, "POST", http.StatusMethodNotAllowed},
		{http.MethodPost, "", "not an AdmissionReview", http.StatusBadRequest},
		{http.MethodPost, strings.Repeat("[", 1<<20), "not an AdmissionReview", http.StatusBadRequest},
		{http.MethodPost, `{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview"}`, "hold a request", http.StatusBadRequest},
		{http.MethodPost, strings.Replace(good, "/v1", "/v1beta1", 1), "admission.k8s.io/v1", http.StatusBadRequest},
		{http.MethodPost, review(t, "operation: CREATE"), "its object", http.StatusBadRequest},
		{http.MethodPost, review(t, "operation: UPDATE, object: {@}"), "its oldObject", http.StatusBadRequest},
	} {
		if reply := newHandler().Answer(c.method, strings.NewReader(c.body)); reply.Status != c.status || !strings.Contains(reply.Body, c.text) {
			t.Errorf("case %d: got %+v", i, reply)
		}
	}
}
