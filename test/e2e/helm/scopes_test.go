package helm_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/world"
)

// Between them, these three charts have every sort of rule. Each scope installs them in another order, in an empty cluster.
func TestChartsSideBySide(t *testing.T) {
	t.Parallel()
	for scope, services := range map[string][]string{"cluster": {"sqs", "iam", "rds"}, "namespace": {"rds", "iam", "sqs"}} {
		t.Run(scope, func(t *testing.T) {
			if scope == "cluster" {
				suite.Repeats(t, "the other scope, and TestInstallPageAndTutorial")
			}
			t.Parallel()
			s := suite.PrepareAlone(t)
			mapped, selected := s.AddUnmappedAccount(), s.AddUnmappedAccount()
			s.Apply("{apiVersion: v1, kind: Namespace, metadata: {name: ack-system, labels: {pod-security.kubernetes.io/enforce: restricted}}}")
			var watched string
			if scope == "namespace" {
				watched = s.Namespace + "," + mapped.Namespace + "," + selected.Namespace
			}
			values := fmt.Sprintf(`{installScope: %s, watchNamespace: %q, exports: {secrets: true, services: true, serviceAccounts: true},
  podDisruptionBudget: {create: true}, metrics: {service: {create: true}}}`, scope, watched)
			for _, service := range services {
				release := world.Release{Service: service, Values: values}
				s.Deploy(release)
				wantRestricted(s, release)
			}
			// After a conflict, the object is read past the cache.
			s.Controller.Kube.Add(kubeproxy.Rule{Match: kubeproxy.Match{Group: services[0] + ".services.k8s.aws"}, Times: 1, Conflict: true})
			s.Start()

			useRoles(s, mapped, selected)
			useEverythingElse(s)
			wantEveryRightUsed(s)
			if scope == "namespace" {
				wantNothingOutside(s)
			}

			// The first release brought the shared CRDs, and must not take them along.
			s.Remove(s.Controllers()[0])
			s.Must(s.World.UninstallRelease(t.Context(), world.Release{Service: services[0]}))
			waitCondition(s, applyExport(s, "later", applyRole(s, "later", ""), "configmap"), suite.Ready, "Synced", "")
		})
	}
}

// wantRestricted asks the API server's own admission about the release's pod.
func wantRestricted(s *suite.Scenario, release world.Release) {
	s.T.Helper()
	pod, err := s.World.PodOf(s.T.Context(), release)
	s.Must(err)
	s.Must(s.World.Client.Create(s.T.Context(), pod.DeepCopy(), client.DryRunAll))
	pod.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{}
	if err := s.World.Client.Create(s.T.Context(), pod, client.DryRunAll); err == nil || !strings.Contains(err.Error(), "violates PodSecurity") {
		s.T.Fatalf("a pod that is not restricted gets: %v", err)
	}
}

func applyRole(s *suite.Scenario, name, more string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: iam.services.k8s.aws/v1alpha1, kind: Role, metadata: {name: %s}, spec: {name: %[1]s, assumeRolePolicyDocument:
  '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}', %s}}`, name, more))
}

func useRoles(s, mapped, selected *suite.Scenario) {
	s.MapRole(suite.AccountMap, mapped.AWS.ID, mapped.AWS.RoleARN("ack"))
	s.Apply(fmt.Sprintf(`{apiVersion: services.k8s.aws/v1alpha1, kind: IAMRoleSelector, metadata: {name: selected},
  spec: {arn: %q, namespaceSelector: {names: [%s]}}}`, selected.AWS.RoleARN("ack"), selected.Namespace))
	mapped.AnnotateNamespace("services.k8s.aws/owner-account-id", mapped.AWS.ID)
	for _, other := range []*suite.Scenario{mapped, selected} {
		queue := applyQueue(other, "elsewhere", "")
		if other.WaitReady(queue); queue.Field("status.ackResourceMetadata.ownerAccountID") != other.AWS.ID {
			s.T.Errorf("want the account %s, got %s", other.AWS.ID, queue.Field("status.ackResourceMetadata"))
		}
	}
}

// useEverythingElse goes through defaults, references, secret fields, exports, Events and deletion.
func useEverythingElse(s *suite.Scenario) {
	s.Apply(`{apiVersion: v1, kind: ConfigMap, metadata: {name: ack-sqs-defaults, namespace: ack-system}, data: {Queue: "delaySeconds: 7"}}`)
	password := s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: password}, stringData: {value: the-first-password}}")
	queue := applyQueue(s, "orders", "policyRef: {from: {name: send}}, connection: {configMap: orders, secret: orders}")
	policy := s.Apply(`{apiVersion: iam.services.k8s.aws/v1alpha1, kind: Policy, metadata: {name: send}, spec: {name: send, policyDocument:
  '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sqs:SendMessage", "Resource": "*"}]}'}}`)
	role := applyRole(s, "worker", "connection: {serviceAccount: worker}")
	cluster := applyCluster(s, "masterUserPassword: {name: password, key: value}, connection: {service: shop}")
	export := applyExport(s, "exported", queue, "secret")
	for _, o := range []suite.Object{queue, role, cluster} {
		waitCondition(s, o, published, "Synced", "")
	}
	waitCondition(s, export, suite.Ready, "Synced", "")
	if got := queue.Field("status.observed.delaySeconds"); got != "7" {
		s.T.Errorf("the default delay is %q", got)
	}

	s.Patch(password, "stringData: {value: the-second-password}")
	waitCalls(s, awsproxy.Match{Operation: "ModifyDBCluster", Contains: "the-second-password"}, 1)

	targets := []suite.Object{target(s, "ConfigMap", "orders"), target(s, "Secret", "orders"), target(s, "Service", "shop"), target(s, "ServiceAccount", "worker")}
	for i, damage := range []string{
		"data: {url: damaged}", "data: {url: damaged0}", "spec: {externalName: damaged.test}", "metadata: {annotations: {eks.amazonaws.com/role-arn: damaged}}",
	} {
		s.Patch(targets[i], damage)
		s.Eventually(func() error {
			if s.Must(s.Refresh(targets[i])); strings.Contains(fmt.Sprint(targets[i].Object), "damaged") {
				return fmt.Errorf("%s was not repaired", targets[i])
			}
			return nil
		})
	}

	// Nothing is written to such an object, so its warning repeats, and the repeat is a patch.
	unreadable := s.Apply(`{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, spec: {queueName: newer},
  metadata: {name: newer, annotations: {services.k8s.aws/managed: '{"version": 999}'}}}`)
	s.Eventually(func() error {
		if !slices.ContainsFunc(s.Events(unreadable), func(event corev1.Event) bool { return event.Series != nil }) {
			return errors.New("no Event has been counted twice")
		}
		return nil
	})

	all := []suite.Object{export, queue, policy, role, cluster}
	s.Delete(all...)
	s.WaitGone(slices.Concat(all, targets)...)
}

func wantNothingOutside(s *suite.Scenario) {
	for _, request := range []string{"list namespaces", "get namespaces/default", "get secrets --namespace=default", "list queues --namespace=default"} {
		if answer := canI(s, "--as=system:serviceaccount:ack-system:ack-sqs-controller "+request); answer != "no" {
			s.T.Errorf("may the controller %s? %s", request, answer)
		}
	}
}
