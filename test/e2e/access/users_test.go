package access_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func sqsCalls(queue string) awsproxy.Match { return awsproxy.Match{Service: "sqs", Contains: queue} }

func wantQueues(s *suite.Scenario, want ...string) {
	s.T.Helper()
	list, err := sqs.NewFromConfig(s.AWS.Config).ListQueues(s.T.Context(), nil)
	s.Must(err)
	var got []string
	for _, url := range list.QueueUrls {
		got = append(got, path.Base(url))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.T.Fatalf("AWS has the queues %q, want %q", got, want)
	}
}

// ownQueuesOnly stands in for IAM: the role alice may act on the queues named of-alice-*, and so on.
func ownQueuesOnly(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	if call.Role() == "" || !strings.Contains(call.Text(), "of-"+path.Base(call.Role())+"-") {
		return call.Fail(awsproxy.Error{Status: 403, Code: "AccessDenied", Message: call.Role() + " is not authorized"})
	}
	return next(call)
}

func TestTwoUsersGetWhatTheirRolesAllow(t *testing.T) {
	s := prepareSQS(t)
	s.AWS.Add(awsproxy.Rule{Match: sqsCalls(""), Effect: ownQueuesOnly})
	alice, bob := addUser(s, "alice", ""), addUser(s, "bob", "")
	s.Start()

	for _, pair := range [][2]user{{alice, bob}, {bob, alice}} {
		u, other := pair[0], pair[1]
		own, others := "of-"+path.Base(u.role)+"-orders", "of-"+path.Base(other.role)+"-payroll"
		allowed := u.Apply(queue(own, u.names(), ""))
		u.WaitReady(allowed)
		u.Patch(allowed, "spec: {visibilityTimeout: 99}")
		u.WaitReady(allowed)
		wantQueues(s, own)

		s.Must(refusal(u.tryApply(queue(others, other.names(), "")), lacksUse+other.name))
		s.Must(refusal(u.tryApply(queue(others, "", "")), "name an IAMRoleSelector"))
		denied := u.Apply(queue(others, u.names(), ""))
		u.WaitNotReady(denied, "AWSError", u.role+" is not authorized")
		wantQueues(s, own)

		u.Delete(allowed, denied)
		u.WaitGone(allowed, denied)
		wantQueues(s)
		for _, operation := range []string{"CreateQueue", "SetQueueAttributes", "DeleteQueue", ""} {
			wantRoles(s, awsproxy.Match{Operation: operation, Contains: own}, u.role)
		}
		wantRoles(s, sqsCalls(others), u.role)
	}
	for _, call := range s.AWS.Calls(awsproxy.Match{}) {
		if call.Role() == "" && call.Operation != "AssumeRole" && call.Operation != "GetCallerIdentity" {
			t.Errorf("the controller's own credentials made the call %s", call)
		}
	}
	if forbidden := s.Controller.Kube.Forbidden(); len(forbidden) > 0 {
		t.Errorf("the controller was refused %q", forbidden)
	}
}

func TestAnotherUsersObjectCannotBeTouched(t *testing.T) {
	s := prepareSQS(t)
	alice, bob := addUser(s, "alice", ""), addUser(s, "bob", "")
	s.Start()
	ctx, orders := t.Context(), alice.Apply(queue("orders", alice.names(), ""))
	alice.WaitReady(orders)

	annotation := func(name, value string) string {
		return fmt.Sprintf("metadata: {annotations: {%s%s: %s}}", prefix, name, value)
	}
	for _, patch := range []string{
		"spec: {visibilityTimeout: 1}",
		annotation("role-selector", bob.name), annotation("role-selector", "null"), annotation("role-selector", "''"),
		annotation("adoption-policy", "adopt"), annotation("read-only", "'true'"), annotation("managed", "null"),
		annotation("deletion-policy", "retain"), annotation("force-delete", "'true'"),
		"metadata: {annotations: null}", "metadata: {labels: {a: b}}", "metadata: {finalizers: null}",
		"metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: gone, uid: gone}]}",
	} {
		if err := refusal(bob.TryPatch(orders, patch), lacksUse+alice.name); err != nil {
			t.Errorf("%s: %v", patch, err)
		}
	}
	s.Must(refusal(bob.World.Client.Delete(ctx, orders.Unstructured), lacksUse+alice.name))
	s.Must(refusal(bob.World.Client.DeleteAllOf(ctx, orders.DeepCopy(), client.InNamespace(s.Namespace)), lacksUse+alice.name))
	forged := client.RawPatch(types.MergePatchType, []byte(`{"status": {"queueURL": "another"}}`))
	s.Must(refusal(bob.World.Client.Status().Patch(ctx, orders.Unstructured, forged), lacksUse+alice.name))

	// Nor can its own user hand it to another role, or to none, or say which resource it has.
	s.Must(refusal(alice.TryPatch(orders, annotation("role-selector", bob.name)), lacksUse+bob.name))
	s.Must(refusal(alice.TryPatch(orders, annotation("role-selector", "null")), "only for those who may use every one"))
	s.Must(refusal(alice.World.Client.Status().Patch(ctx, orders.Unstructured, forged), "status says which resource"))

	// The grant is for one namespace, even if the selector is for more.
	elsewhere := *bob.Scenario
	elsewhere.Namespace = s.AddNamespace().Namespace
	s.Kubectl("create", "role", "queues", "--namespace", elsewhere.Namespace, "--verb=*", "--resource=queues.sqs.services.k8s.aws")
	s.Kubectl("create", "rolebinding", "queues", "--namespace", elsewhere.Namespace, "--role=queues", "--user", bob.name)
	s.Eventually(func() error {
		return refusal(user{Scenario: &elsewhere}.tryApply(queue("far", bob.names(), "")), lacksUse+bob.name)
	})

	// A second object for the same queue has only its own role, and is not let in even with that.
	twin := parse(s, queue("orders", bob.names()+prefix+"adoption-policy: adopt-or-create", "visibilityTimeout: 1"))
	twin.SetName("twin")
	s.Must(bob.World.Client.Create(ctx, twin.Unstructured))
	bob.WaitTerminal(twin, "NotOwned")
	bob.Delete(twin)
	bob.WaitGone(twin)
	wantRoles(s, awsproxy.Match{Writes: true}, alice.role)
	wantQueues(s, "orders")
}

func TestExportsNeedTheSourcesSelector(t *testing.T) {
	s := prepareSQS(t)
	alice, bob := addUser(s, "alice", ""), addUser(s, "bob", "")
	s.Start()
	alice.WaitReady(alice.Apply(queue("orders", alice.names(), "")))
	export := func(name, annotations, group string) string {
		return fmt.Sprintf(`{apiVersion: services.k8s.aws/v1alpha1, kind: FieldExport, metadata: {name: %[1]s, annotations: {%[2]s}},
			spec: {from: {path: .status.queueURL, resource: {group: %[3]s.services.k8s.aws, kind: Queue, name: orders}}, to: {kind: configmap, name: %[1]s}}}`, name, annotations, group)
	}
	s.Must(refusal(bob.tryApply(export("taken", alice.names(), "sqs")), lacksUse+alice.name))
	s.Must(refusal(bob.tryApply(export("taken", "", "sqs")), "name an IAMRoleSelector"))
	// An export from another service is not this policy's concern, until it is turned to this one.
	turned := bob.Apply(export("turned", alice.names(), "other"))
	s.Must(refusal(bob.TryPatch(turned, "spec: {from: {resource: {group: sqs.services.k8s.aws}}}"), lacksUse+alice.name))

	taken, given := bob.Apply(export("taken", bob.names(), "sqs")), alice.Apply(export("given", alice.names(), "sqs"))
	s.WaitNotReady(taken, invalidSpec, "must name the same IAMRoleSelector")
	s.WaitFor(given, func() error {
		if ready := given.Condition(suite.Ready); ready.Status != metav1.ConditionTrue {
			return fmt.Errorf("not ready: %s", ready.Message)
		}
		return nil
	})
	if got := s.Kubectl("get", "configmaps", "--output=name"); got != "configmap/given\n" {
		t.Errorf("the namespace has %q", got)
	}
	s.Must(refusal(bob.TryPatch(given, "spec: {to: {name: taken}}"), lacksUse+alice.name))
	alice.Delete(given)
	s.WaitGone(given)
}

func TestKubernetesStillCleansUp(t *testing.T) {
	s := prepareSQS(t)
	s.Must(s.World.CollectGarbage())
	alice := addUser(s, "alice", "")
	s.Start()
	owned := func(name string) (owner, dependant suite.Object) {
		owner = alice.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}")
		dependant = alice.Apply(queue(name, alice.names(), ""))
		alice.WaitReady(dependant)
		alice.Patch(dependant, fmt.Sprintf("metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: %s, uid: %s}]}", name, owner.GetUID()))
		return owner, dependant
	}
	owner, collected := owned("collected")
	parent, orphan := owned("orphan")
	alice.Delete(owner)
	s.WaitGone(collected)
	s.Must(alice.World.Client.Delete(t.Context(), parent.Unstructured, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	s.WaitGone(parent)
	wantQueues(s, "orphan")

	// Only the object's own word deletes its resource with the namespace.
	doomed := alice.Apply(queue("doomed", alice.names()+prefix+"deletion-policy: delete", ""))
	alice.WaitReady(doomed)
	s.AnnotateNamespace(prefix+"deletion-policy", "delete")
	s.Delete(s.NamespaceObject())
	s.WaitGone(orphan, doomed, s.NamespaceObject())
	wantQueues(s, "orphan")
	wantRoles(s, sqsCalls(""), alice.role)
}
