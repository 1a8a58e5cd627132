package exports_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/world"
)

const fromOrders = "{group: sqs.services.k8s.aws, kind: Queue, name: orders}"

func applyExport(s *suite.Scenario, name, resource, path, to string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: services.k8s.aws/v1alpha1, kind: FieldExport, metadata: {name: %s},
  spec: {from: {resource: %s, path: %q}, to: %s}}`, name, resource, path, to))
}

func wantNoStatus(s *suite.Scenario, export suite.Object) {
	s.T.Helper()
	s.Consistently(func() error {
		if s.Must(s.Refresh(export)); export.Field("status") != `{"observedGeneration":-1}` {
			return fmt.Errorf("%s has the status %s", export, export.Field("status"))
		}
		return nil
	})
}

func TestFieldExportFollowsItsSource(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["reconcile-default-resync-seconds"] = "3600" // Only a watch can bring the changes.
	s.Start()
	settings, secret := applyConfigMap(s, "settings", "{mode: fast}"), named(s, "Secret", "made")
	delay := applyExport(s, "delay", fromOrders, ".spec.delaySeconds", "{kind: configmap, name: settings, key: delay}")
	url := applyExport(s, "url", fromOrders, ".status.queueURL", "{kind: secret, name: made}")
	s.WaitNotReady(delay, "Waiting", "Queue orders does not exist")
	queue := applyQueue(s, "orders", `delaySeconds: "5", policyRef: {from: {name: missing}}`)
	s.WaitNotReady(delay, "Waiting", "Queue orders is not Ready")
	waitField(s, settings, "data", `{"mode":"fast"}`)

	s.Patch(queue, "spec: {policyRef: null}")
	s.WaitReady(queue)
	waitField(s, delay, "status.published", fmt.Sprintf(`["ConfigMap/%s/settings"]`, s.Namespace))
	s.Kubectl("wait", "fieldexports", "--all", "--for=condition=Ready", "--timeout=90s")
	waitField(s, settings, "data", `{"delay":"5","mode":"fast"}`)
	waitField(s, secret, "data", fmt.Sprintf(`{"%s.url":%q}`, s.Namespace, base64.StdEncoding.EncodeToString([]byte(queue.Field("status.queueURL")))))
	s.Patch(queue, `spec: {delaySeconds: "6"}`)
	waitField(s, settings, "data.delay", "6")
	s.Patch(delay, "spec: {to: {key: moved}}")
	waitField(s, settings, "data", `{"mode":"fast","moved":"6"}`)

	s.Delete(queue)
	s.WaitNotReady(delay, "Waiting", "does not exist")
	waitField(s, settings, "data.moved", "6")
	s.Delete(delay, url)
	s.WaitGone(delay, url, secret)
	waitField(s, settings, "data", `{"mode":"fast"}`)
	wantNothingForbidden(s)
}

func TestFieldExportMistakes(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	other := s.AddNamespace()
	s.Start()
	s.WaitReady(applyQueue(s, "orders", ""))
	settings := applyConfigMap(s, "settings", "{mode: fast}")
	const to = "{kind: configmap, name: settings}"
	for i, c := range []struct{ resource, path, to, reason, text string }{
		{fromOrders, ".spec.queueName", "{kind: configmap, name: settings, key: mode}", "Conflict", "mode was set by someone else"},
		{fromOrders, ".spec.queueName", "{kind: configmap, name: settings, key: a b}", "InvalidSpec", "spec.to.key"},
		{fromOrders, ".status.nothing", to, "Waiting", "no value"},
		{fromOrders, ".status[", to, "InvalidSpec", "spec.from.path"},
		{fromOrders, "env.HOME", to, "InvalidSpec", "env is not allowed"},
		{strings.Replace(fromOrders, "Queue", "Queues", 1), ".spec", to, "InvalidSpec", `did you mean "Queue"`},
	} {
		s.WaitNotReady(applyExport(s, fmt.Sprint("bad-", i), c.resource, c.path, c.to), c.reason, c.text)
	}
	across := applyExport(s, "across", fromOrders, ".spec.queueName", "{kind: configmap, name: far, key: name, namespace: "+other.Namespace+"}")
	s.WaitTerminal(across, "InvalidSpec", "--enable-cross-namespace")
	far := named(other, "ConfigMap", "far")
	s.WaitGone(far)
	wantNoStatus(s, applyExport(s, "foreign", "{group: s3.services.k8s.aws, kind: Bucket, name: orders}", ".spec.name", to))
	waitField(s, settings, "data", `{"mode":"fast"}`)

	s.Controller.Flags["enable-cross-namespace"] = "true"
	s.Must(s.Controller.Restart(t.Context()))
	waitField(s, far, "data.name", "orders")
	waitField(s, across, "status.published", fmt.Sprintf(`["ConfigMap/%s/far"]`, other.Namespace))
	s.Kubectl("wait", "fieldexport/across", "--for=condition=Ready", "--timeout=90s")
	s.WantIdle()

	s.Controller.Flags["enable-field-export-reconciler"] = "false"
	s.Must(s.Controller.Restart(t.Context()))
	wantNoStatus(s, applyExport(s, "unheeded", fromOrders, ".spec.queueName", to))
}

func TestCrashAfterTheWriteLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	s.WaitReady(applyQueue(s, "orders", ""))
	s.Controller.Kube.Add(kubeproxy.Rule{Match: kubeproxy.Match{Resource: "configmaps"}, Times: 1, After: s.Controller.Kill})
	export := applyExport(s, "name", fromOrders, ".spec.queueName", "{kind: configmap, name: made, key: name}")
	s.WaitKilled()
	made := named(s, "ConfigMap", "made")
	waitField(s, made, "data.name", "orders")
	s.Delete(export)
	s.Start()
	s.WaitGone(export, made)
}

func TestControllerWorksWithoutTheCRD(t *testing.T) {
	suite.Repeats(t, "promises.TestStartsBeforeItsCRDsAndRetainsWhenTheyAreDeleted")
	t.Parallel()
	s := suite.PrepareAlone(t, "sqs")
	dir, err := world.ServiceDir("sqs")
	s.Must(err)
	s.Kubectl("create", "-f", dir+"/helm/crds/sqs.services.k8s.aws_queues.yaml")
	s.Must(s.World.InstallChart(t.Context(), "sqs"))
	s.Start()
	s.Kubectl("wait", "crd", "--all", "--for=condition=Established", "--timeout=90s")
	s.WaitReady(applyQueue(s, "orders", ""))

	s.Must(s.World.InstallCRDs("sqs"))
	applyExport(s, "name", fromOrders, ".spec.queueName", "{kind: configmap, name: made, key: name}")
	waitField(s, named(s, "ConfigMap", "made"), "data.name", "orders")
}
