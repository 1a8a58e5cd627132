package exports_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func applySecret(s *suite.Scenario, name, more string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: %s}, %s}`, name, more))
}

func TestAnExportAimsAtAnExistingSecret(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	theirs, empty := applySecret(s, "db", "stringData: {password: hunter2}"), applySecret(s, "empty", "type: Opaque")
	queue := applyQueue(s, "orders", "connection: {secret: db}")
	same := applyExport(s, "same", fromOrders, `"hunter2"`, "{kind: secret, name: db, key: password}")
	other := applyExport(s, "other", fromOrders, `"other"`, "{kind: secret, name: db, key: password}")
	added := applyExport(s, "added", fromOrders, ".spec.queueName", "{kind: secret, name: db, key: queue}")
	const refused = "kubectl annotate secret db"
	for _, export := range []suite.Object{same, other, added} {
		s.WaitTerminal(export, "Conflict", refused)
	}
	waitConnection(s, queue, "Conflict", refused)
	waitField(s, theirs, "data", fmt.Sprintf(`{"password":%q}`, encoded("hunter2")))

	for _, key := range []string{"first", "second"} {
		applyExport(s, key, fromOrders, ".spec.queueName", "{kind: secret, name: empty, key: "+key+"}")
		waitField(s, empty, "data."+key, encoded("orders"))
	}

	s.Annotate(theirs, "services.k8s.aws/accept-exports", "true")
	waitField(s, theirs, "data.queue", encoded("orders"))
	waitConnection(s, queue, "Synced", "")
	for _, export := range []suite.Object{same, other} {
		s.WaitTerminal(export, "Conflict", "password was set by someone else")
	}
	waitField(s, theirs, "data.password", encoded("hunter2"))

	// A key that an export holds needs no consent, as with those from before there was any.
	s.Annotate(theirs, "services.k8s.aws/accept-exports", "false")
	s.Patch(added, "spec: {from: {path: .kind}}")
	waitField(s, theirs, "data.queue", encoded("Queue"))
}

func TestAKeyThatACKWroteIsTakenOver(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	settings, secret := applyConfigMap(s, "settings", "{delay: '4', mode: fast}"), applySecret(s, "db", "stringData: {delay: '4', password: pw}")
	asACKLeftIt := func(name, to string) suite.Object {
		export := applyExport(s, name, fromOrders, ".spec.delaySeconds", to)
		s.Patch(export, "metadata: {finalizers: [finalizers.services.k8s.aws/FieldExport]}")
		s.PatchStatus(export, "status: {conditions: [], observedGeneration: null}")
		return export
	}
	plain, hidden := asACKLeftIt("plain", "{kind: configmap, name: settings, key: delay}"), asACKLeftIt("hidden", "{kind: secret, name: db, key: delay}")
	editedBefore, editedAfter := asACKLeftIt("before", "{kind: secret, name: db}"), asACKLeftIt("after", "{kind: secret, name: db}")
	s.Patch(editedBefore, "spec: {to: {key: password}}")
	lookalike := s.Apply(`{apiVersion: services.k8s.aws/v1alpha1, kind: FieldExport, status: {conditions: []},
  metadata: {name: lookalike, finalizers: [finalizers.services.k8s.aws/FieldExport]},
  spec: {from: {resource: ` + fromOrders + `, path: .spec.delaySeconds}, to: {kind: configmap, name: settings, key: mode}}}`)

	// The source comes late, so ACK's status is replaced long before there is a value to write.
	s.Start()
	for _, export := range []suite.Object{plain, hidden, editedAfter} {
		s.WaitNotReady(export, "Waiting", "does not exist")
	}
	s.Patch(editedAfter, "spec: {to: {key: password}}")
	s.Must(s.Controller.Restart(t.Context()))
	applyQueue(s, "orders", `delaySeconds: "5"`)
	for _, export := range []suite.Object{editedBefore, editedAfter, lookalike} {
		s.WaitTerminal(export, "Conflict")
	}
	waitField(s, settings, "data", `{"delay":"5","mode":"fast"}`)
	waitField(s, secret, "data", fmt.Sprintf(`{"delay":%q,"password":%q}`, encoded("5"), encoded("pw")))
	waitField(s, plain, "status.inherited", "")

	s.Annotate(settings, "services.k8s.aws/accept-exports", "overwrite")
	waitField(s, settings, "data.mode", "5")
}

func TestDeletingTheCRDsLeavesWhatApplicationsUse(t *testing.T) {
	suite.Repeats(t, "promises.TestStartsBeforeItsCRDsAndRetainsWhenTheyAreDeleted")
	t.Parallel()
	s := suite.PrepareAlone(t, "sqs")
	s.Must(s.World.Install(t.Context(), "sqs"))
	s.Start()
	queue := applyQueue(s, "orders", "connection: {configMap: details, secret: details}")
	applyExport(s, "plain", fromOrders, ".spec.queueName", "{kind: configmap, name: exported, key: name}")
	applyExport(s, "hidden", fromOrders, ".spec.queueName", "{kind: secret, name: exported, key: name}")
	wantAll := func() {
		for _, name := range []string{"details", "exported"} {
			waitField(s, named(s, "ConfigMap", name), "data.name", "orders")
			waitField(s, named(s, "Secret", name), "data.name", encoded("orders"))
		}
	}
	s.WaitReady(queue)
	wantAll()

	// kubectl waits until the CRD has gone, which is after its objects.
	for _, crd := range []string{"fieldexports.services.k8s.aws", "queues.sqs.services.k8s.aws"} {
		s.Kubectl("delete", "crd", crd, "--timeout=90s")
		wantAll()
	}
}
