package scale_test

import (
	"encoding/json"
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/e2e/suite"
)

// This is the API server's own race: it looks for finalizers, then asks the webhook, and then removes the object.
func TestADeleteThatBeganBeforeTheFinalizerAndEndsAfterReady(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "ecr")
	o := s.Apply(`{apiVersion: ecr.services.k8s.aws/v1alpha1, kind: Repository, spec: {name: app},
  metadata: {name: app, annotations: {services.k8s.aws/paused: "true"}}}`)
	s.WaitNotReady(o, "Paused")
	target := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "ecr.services.k8s.aws/v1alpha1", "kind": "Repository"}}
	target.SetNamespace(s.Namespace)
	target.SetName("app")

	var reviews atomic.Int32
	opened := make(chan struct{})
	open := sync.OnceFunc(func() { close(opened) })
	defer open()
	reviewDeletes(s, func(dryRun bool) {
		if reviews.Add(1); !dryRun {
			<-opened
		}
	})
	s.Eventually(func() error {
		if s.Must(s.World.Client.Delete(t.Context(), target, client.DryRunAll)); reviews.Load() == 0 {
			return errors.New("the webhook is not yet in force")
		}
		return nil
	})

	reviews.Store(0)
	deleted := make(chan error, 1)
	go func() { deleted <- s.World.Client.Delete(t.Context(), target) }()
	s.WaitHits(hits(func() int { return int(reviews.Load()) }), 1)
	s.Patch(o, "metadata: {annotations: {services.k8s.aws/paused: null}}")
	s.WaitReady(o)
	wantRepositories(s, "app")

	open()
	s.Must(<-deleted)
	waitCleanedUp(s)
	wantRepositories(s)
}

// reviewDeletes adds a webhook that allows each delete of a Repository in the namespace, once hold has returned.
func reviewDeletes(s *suite.Scenario, hold func(dryRun bool)) {
	s.T.Helper()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		hold(*review.Request.DryRun)
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
		_ = json.NewEncoder(w).Encode(review) // The API server may have given up.
	}))
	s.T.Cleanup(server.Close)
	s.Must(s.World.Client.Create(s.T.Context(), &registrationv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: s.Namespace},
		Webhooks: []registrationv1.ValidatingWebhook{{
			Name: "slow.example.com", AdmissionReviewVersions: []string{"v1"}, TimeoutSeconds: new(int32(30)),
			SideEffects: new(registrationv1.SideEffectClassNone), FailurePolicy: new(registrationv1.Ignore),
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"kubernetes.io/metadata.name": s.Namespace}},
			ClientConfig: registrationv1.WebhookClientConfig{
				URL: &server.URL, CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.Delete},
				Rule: registrationv1.Rule{
					APIGroups: []string{"ecr.services.k8s.aws"}, APIVersions: []string{"*"}, Resources: []string{"repositories"},
				},
			}},
		}},
	}))
}
