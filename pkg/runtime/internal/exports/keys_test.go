package exports

import (
	"maps"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func mustSet(t *testing.T, h holder, owner string, values map[string]string) {
	t.Helper()
	if holds, err := setKeys(h, owner, values, ""); err != nil || holds != (len(values) > 0) {
		t.Fatalf("setting %v: %t, %v", values, holds, err)
	}
}

func TestEachKindOfTarget(t *testing.T) {
	for _, kind := range []string{kindConfigMap, kindSecret, kindService, kindServiceAccount} {
		h, err := parseTarget(kind + "/ns/name").newHolder()
		if err != nil {
			t.Fatal(err)
		}
		h.object().SetLabels(map[string]string{labelCreated: "true"})
		mustSet(t, h, "a", single("key", "1"))
		mustSet(t, h, "a", single("key", "2"))
		if _, err := setKeys(h, "b", single("key", "2"), ""); err == nil || !strings.Contains(err.Error(), "belongs to a") {
			t.Errorf("%s: a second owner got %v", kind, err)
		}
		mustSet(t, h, "b", nil)
		if value, _ := h.get("key"); value != "2" || spent(h) {
			t.Errorf("%s holds %q, and spent is %t", kind, value, spent(h))
		}
		if mustSet(t, h, "a", nil); !spent(h) {
			t.Errorf("%s is not spent: %+v", kind, h)
		}
	}
}

func TestKeysOfOthers(t *testing.T) {
	for _, h := range []holder{
		&configMap{corev1.ConfigMap{Data: map[string]string{"key": ""}}},
		&configMap{corev1.ConfigMap{BinaryData: map[string][]byte{"key": {1}}}},
		&service{corev1.Service{Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP}}},
	} {
		if _, err := setKeys(h, "a", single("key", "1"), ""); err == nil || failure(err).Reason != reasonConflict {
			t.Errorf("%+v: got %v", h, err)
		}
	}
	h := &configMap{corev1.ConfigMap{Data: map[string]string{"key": "1"}}}
	if holds, err := setKeys(h, "a", single("key", "1"), ""); holds || err != nil || len(h.Annotations) > 0 {
		t.Errorf("a key with the wanted value was taken: %t, %v, %v", holds, err, h.Annotations)
	}
}

func TestDetails(t *testing.T) {
	kind := &parts.Kind{Connection: parts.Connection{Details: map[string]parts.Path{
		"host": "status.endpoint.address", "port": "spec.port", "name": "spec.name", "reader": "status.reader",
	}}}
	got := detailsOf(kind, tree.MustParse(`{"name": "n"}`),
		tree.MustParse(`{"ackResourceMetadata": {"arn": "a", "region": "r"}, "endpoint": {"address": "h"}, "observed": {"port": 5432}}`))
	if want := map[string]string{"arn": "a", "region": "r", "host": "h", "port": "5432", "name": "n"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// With no client, any call to Kubernetes would panic.
func TestConnectMakesNoCall(t *testing.T) {
	for field, want := range map[string]string{"": "", "service": "has no host name", "serviceAccount": "cannot act as", "configMap": "Ready", "secret": "set the chart's exports.secrets"} {
		p := &Publisher{Owner: newObject(exportKind), Targets: []string{"configmaps"}}
		if field != "" {
			p.Owner.Object["spec"] = map[string]any{"connection": map[string]any{field: "name"}}
		}
		got := p.Connect(t.Context(), &parts.Kind{Name: "Widget"}, tree.Of(p.Owner).Field("spec"), tree.Value{}, nil)
		if !strings.Contains(got.Message, want) || (got.Reason == "") != (field == "") {
			t.Errorf("%q: got %+v", field, got)
		}
	}
}
