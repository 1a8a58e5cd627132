package defaults_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/world"
)

var createRole = awsproxy.Match{Operation: "CreateRole"}

func TestARoleKeepsTheDefaultsThatItWasCreatedWith(t *testing.T) {
	s := start(t)
	s.setDefaults("permissionsBoundary: arn:aws:iam::$(aws.account):policy/first", "policies: ["+s.first+"]", "description: 1.10", own)
	o := s.role("app")
	s.wantReadyWith(o, s.first, s.first)
	s.WantCalls(awsproxy.Match{Operation: "CreateRole", Contains: "PermissionsBoundary=" + s.first}, 1)
	if spec := o.Field("spec"); spec != `{"name":"app"}` || o.Field("status.observed.permissionsBoundary") != s.first || o.Field("status.observed.description") != "1.10" {
		t.Errorf("spec is %s, and status %s", spec, o.Field("status"))
	}

	since := time.Now()
	s.setDefaults("permissionsBoundary: "+s.second, "maxSessionDuration: 7200", own)
	s.Stop()
	s.Start()
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
	s.wantReadyWith(s.role("later"), s.second)

	t.Log("drift is repaired, and the user's own value wins while it is there")
	_, err := s.iam.DeleteRolePermissionsBoundary(t.Context(), &iam.DeleteRolePermissionsBoundaryInput{RoleName: new("app")})
	s.Must(err)
	s.Eventually(func() error { return s.has(o, s.first, s.first) })
	s.Patch(o, fmt.Sprintf("spec: {permissionsBoundary: %q, policies: []}", s.second))
	s.wantReadyWith(o, s.second)
	s.Patch(o, "spec: {permissionsBoundary: null, policies: null}")
	s.wantReadyWith(o, s.first, s.first)
	s.WantCalls(awsproxy.Match{Operation: "DeleteRolePermissionsBoundary"}, 0)
	s.Delete(o)
	s.WaitGone(o)
}

func TestDefaultsCostNoWriteAndYieldToAReference(t *testing.T) {
	s := start(t)
	s.setDefaults("permissionsBoundary: " + s.first)
	plain, defaulted := s.role("plain", own, "permissionsBoundary: "+s.second), s.role("defaulted", own)
	s.wantReadyWith(plain, s.second)
	s.wantReadyWith(defaulted, s.first)
	writes := func(name string) int {
		return len(s.Controller.Kube.Writes(kubeproxy.Match{Group: "iam.services.k8s.aws", Contains: "/roles/" + name}))
	}
	if writes("defaulted") > writes("plain") {
		t.Errorf("%d writes with a default, and %d without", writes("defaulted"), writes("plain"))
	}

	o := s.role("referring", own, "permissionsBoundaryRef: {from: {name: third}}")
	s.WaitNotReady(o, "WaitingForReference")
	policy := s.Apply(`
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Policy
metadata: {name: third}
spec: {name: third, policyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'}`)
	s.WaitReady(policy)
	s.wantReadyWith(o, policy.Field("status.ackResourceMetadata.arn"))
}

func TestNothingIsCreatedUntilTheDefaultsAreRead(t *testing.T) {
	s := prepare(t)
	s.setDefaults("permissionsBoundary: " + s.first)
	o := s.role("app", own)
	allow := s.Controller.Kube.Deny("/api/v1/namespaces/" + s.system.Namespace + "/configmaps")
	s.Start()
	s.WaitNotReady(o, "KubernetesError", "ack-iam-defaults", "forbidden")
	s.WantCalls(createRole, 0)
	s.allowReading()
	allow()
	s.wantReadyWith(o, s.first)
}

func TestABadEntryBlocksOnlyCreatesOfItsKind(t *testing.T) {
	s := prepare(t)
	// Only the watch can heal the objects in time.
	s.Controller.Flags["terminal-retry-period"], s.Controller.Flags["reconcile-default-resync-seconds"] = "1h", "3600"
	s.allowReading()
	s.Start()
	old := s.role("old", own)
	s.wantReadyWith(old, "")

	s.setDefaults("permissionBoundary: " + s.first)
	blocked, partial := s.role("blocked", own), s.role("partial")
	for _, o := range []suite.Object{blocked, partial} {
		s.WaitTerminal(o, "InvalidDefaults", "ack-iam-defaults", `key "Role"`, `no field "permissionBoundary"; did you mean "permissionsBoundary"?`)
	}
	s.Patch(old, "spec: {description: edited}")
	s.WaitReady(old, s.Apply("apiVersion: iam.services.k8s.aws/v1alpha1\nkind: Group\nmetadata: {name: staff}\nspec: {name: staff}"))
	s.Delete(old)
	s.WaitGone(old)
	s.WantCalls(createRole, 1)

	s.setDefaults("permissionsBoundary: "+s.first, own)
	s.wantReadyWith(blocked, s.first)
	s.wantReadyWith(partial, s.first)
}

func TestARefusedCreatePinsNothing(t *testing.T) {
	s := start(t)
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateRole", Contains: s.first}, Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidInput"})})
	s.setDefaults("permissionsBoundary: " + s.first)
	o := s.role("app", own)
	s.WaitTerminal(o, "AWSError", "InvalidInput")
	s.setDefaults("permissionsBoundary: " + s.second)
	s.wantReadyWith(o, s.second)
}

func TestACrashAroundTheCreateKeepsTheDefaults(t *testing.T) {
	s := start(t)
	for name, crash := range map[string]awsproxy.Effect{
		"before": awsproxy.Chain(awsproxy.Before(s.Controller.Kill), awsproxy.Drop()),
		"after":  awsproxy.After(s.Controller.Kill),
	} {
		s.setDefaults("permissionsBoundary: "+s.first, "policies: ["+s.first+"]")
		s.AWS.Add(awsproxy.Rule{Match: createRole, Times: 1, Effect: crash})
		o := s.role(name, own)
		s.WaitKilled()
		s.setDefaults("permissionsBoundary: " + s.second)
		s.Start()
		s.wantReadyWith(o, s.first, s.first)
	}
	s.WantCalls(awsproxy.Match{Contains: s.second}, 0)
}

func TestWhatExistsTakesNoDefaultsAndItsReplacementDoes(t *testing.T) {
	s := start(t)
	s.setDefaults("permissionsBoundary: " + s.first)
	for _, name := range []string{"filled", "enforced"} {
		_, err := s.iam.CreateRole(t.Context(), &iam.CreateRoleInput{RoleName: &name, AssumeRolePolicyDocument: new(trust)})
		s.Must(err)
	}
	const policy = "services.k8s.aws/adoption-policy: "
	filled, enforced := s.annotatedRole("filled", policy+"adopt"), s.annotatedRole("enforced", policy+"adopt-or-create", own)
	created := s.annotatedRole("created", policy+"adopt-or-create", own)
	s.wantReadyWith(filled, "")
	s.wantReadyWith(enforced, "")
	s.wantReadyWith(created, s.first)

	s.setDefaults("permissionsBoundary: " + s.second)
	for _, o := range []suite.Object{enforced, created} {
		_, err := s.iam.DeleteRole(t.Context(), &iam.DeleteRoleInput{RoleName: new(o.GetName())})
		s.Must(err)
		s.WaitFor(o, func() error { return s.has(o, s.second) })
	}
	s.WaitReady(enforced, created)
	s.WantIdle()
}

func TestARestoreWithoutStatusResetsNoDefault(t *testing.T) {
	s := start(t)
	s.setDefaults("permissionsBoundary: "+s.first, "policies: ["+s.first+"]", own)
	o := s.role("app")
	s.wantReadyWith(o, s.first, s.first)
	const record = "services.k8s.aws/managed"
	backup := fmt.Sprintf("%s: %q", record, o.GetAnnotations()[record])
	s.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(o)
	s.WaitGone(o)

	since := time.Now()
	s.setDefaults("permissionsBoundary: " + s.second)
	s.wantReadyWith(s.annotatedRole("app", backup), s.first, s.first)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

func TestWithTheChartsRights(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sns")
	s.Controller.Flags["enable-defaults"], s.Controller.Flags["enable-cross-namespace"] = "true", "true"
	system := *s
	system.Namespace = world.SystemNamespace
	system.Apply(`
apiVersion: v1
kind: ConfigMap
metadata: {name: ack-sns-defaults}
data:
  Topic: |
    signatureVersion: 2
  PlatformApplication: |
    platformCredential: hunter2`)
	s.Start()
	const header = "apiVersion: sns.services.k8s.aws/v1alpha1\nmetadata: {name: shop}\n"
	s.WaitReady(s.Apply(header + "kind: Topic\nspec: {name: shop}"))
	s.WantCalls(awsproxy.Match{Operation: "CreateTopic", Contains: "SignatureVersion"}, 1)

	application := s.Apply(header + "kind: PlatformApplication\nspec: {name: shop, platform: GCM}")
	s.WaitTerminal(application, "InvalidDefaults", "spec.platformCredential can have no default")
	if text := application.Field("status") + s.Controller.Logs(); strings.Contains(text, "hunter2") {
		t.Errorf("the secret shows in %s", text)
	}

	// The CRD of keys is not installed, so this topic polls for its reference with the defaults in hand.
	waiting := s.Apply(strings.Replace(header, "shop", "waiting", 1) + "kind: Topic\nspec: {name: waiting, kmsMasterKeyRef: {from: {name: missing}}}")
	s.WaitNotReady(waiting, "WaitingForReference")

	export := s.Apply(`
apiVersion: services.k8s.aws/v1alpha1
kind: FieldExport
metadata: {name: mistaken}
spec:
  from: {resource: {group: sns.services.k8s.aws, kind: Topic, name: shop}, path: .spec.name}
  to: {kind: configmap, name: ack-sns-defaults, namespace: ` + world.SystemNamespace + "}")
	s.Eventually(func() error {
		s.Must(s.Refresh(export))
		if conditions := export.Field("status.conditions"); !strings.Contains(conditions, "no export may write to it") {
			return fmt.Errorf("the conditions are %s", conditions)
		}
		return nil
	})
	if forbidden := s.Controller.Kube.Forbidden(); len(forbidden) > 0 {
		t.Errorf("the chart doesn't allow %q", forbidden)
	}
}
