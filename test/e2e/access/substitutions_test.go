package access_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

const fromSettings = "substitutions: {x: {configMapKeyRef: {name: settings, key: x}}}"

func settings(annotations, value string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, annotations: {%s}}, data: {x: %q}}",
		annotations, value)
}

func TestOnlyThoseWhoMayUseARoleChooseItsSubstitutions(t *testing.T) {
	s := prepareSQS(t)
	alice, bob := addUser(s, "alice", ""), addUser(s, "bob", "")
	s.Start()
	const waiting, uses = "WaitingForReference", `tags: {x: "$(x)"}, `

	unguarded := bob.Apply(settings("", "of-bob"))
	orders := alice.Apply(queue("orders", alice.names(), uses+fromSettings))
	alice.WaitNotReady(orders, waiting, "must name this object's IAMRoleSelector")
	bob.Delete(unguarded)
	s.Must(refusal(bob.tryApply(settings(alice.names(), "of-bob")), lacksUse+alice.name))
	his := bob.Apply(settings(bob.names(), "of-bob"))
	alice.WaitNotReady(orders, waiting, "trustedSelectors")
	bob.Delete(his)
	hers := alice.Apply(settings(alice.names(), "of-alice"))
	alice.WaitReady(orders)
	s.Must(refusal(bob.TryPatch(hers, "data: {x: of-bob}"), lacksUse+alice.name))
	s.Must(refusal(bob.TryPatch(hers, "metadata: {annotations: null}"), lacksUse+alice.name))
	s.WantCalls(awsproxy.Match{Contains: "of-bob"}, 0)

	reader := bob.Apply(queue("reader", bob.names(),
		uses+"substitutions: {x: {objectFieldRef: {service: sqs, kind: Queue, name: orders, fieldPath: spec.tags.x}}}"))
	bob.WaitNotReady(reader, waiting, "trustedSelectors")

	t.Log("a requester who may not read a ConfigMap cannot have the controller read it")
	s.Kubectl("patch", "role", alice.name, "--type=json", "-p", `[{"op": "remove", "path": "/rules/2"}]`)
	s.Eventually(func() error {
		if err := alice.TryPatch(orders, "spec: {tags: {more: $(x)}}"); err != nil {
			return refusal(err, "a ConfigMap that you may not get")
		}
		s.Patch(orders, "spec: {tags: {more: null}}")
		return fmt.Errorf("%s may still name the ConfigMap", alice.name)
	})
	alice.Annotate(orders, "note", "spec is not touched")
}

func TestTheBoundaryIsCheckedOnTheExpandedValue(t *testing.T) {
	s := prepareBounded(t)
	s.Start()
	source := s.Apply(settings("", "other"))
	o := s.Apply(iamObject("User", "app", "", `permissionsBoundary: "arn:aws:iam::$(aws.account):policy/$(x)", `+fromSettings))
	s.WaitTerminal(o, invalidSpec, "spec.permissionsBoundary must be "+s.boundary)
	s.WantCalls(anyWrite, 0)
	s.Patch(source, "data: {x: limit}")
	s.WaitReady(o)
	s.Patch(source, "data: {x: other}")
	s.WaitTerminal(o, invalidSpec, "spec.permissionsBoundary must be "+s.boundary)
	s.WantCalls(awsproxy.Match{Writes: true, Contains: s.other}, 0)
}
