package accounts_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
)

const roleSelected = "ACK.IAMRoleSelected"

func TestSelectors(t *testing.T) {
	s := prepare(t)
	a := s.AddUnmappedAccount()
	s.Start()
	role := a.AWS.RoleARN("billing")
	first := selector(a, "first", role, "", `externalID: for-billing
  resourceLabelSelector: {matchLabels: {app: billing}}
  resourceTypeSelector: [{group: sqs.services.k8s.aws, kind: Queue}]`)
	selected, other := queue(a, "selected", "labels: {app: billing}"), queue(a, "other", "")
	wantReadyIn(a, selected)
	wantReadyIn(s, other)
	if c := selected.Condition(roleSelected); c.Status != "True" || !strings.Contains(c.Message, first.GetName()) || !strings.Contains(c.Message, role) {
		t.Errorf("the selected object has %+v", c)
	}
	if c := other.Condition(roleSelected); c.Status != "" {
		t.Errorf("the other object has %+v", c)
	}
	if id := waitAssumed(s, role, a.Namespace); id != "for-billing" {
		t.Errorf("the external id is %q", id)
	}

	second := selector(a, "second", a.AWS.RoleARN("prod"), "env: prod", "")
	a.Patch(a.NamespaceObject(), "metadata: {labels: {env: prod}}")
	a.WaitTerminal(selected, unresolved, first.GetName(), second.GetName())
	a.WaitTerminal(other, "TargetChanged", s.AWS.ID, a.AWS.ID)
	a.Patch(a.NamespaceObject(), "metadata: {labels: {env: null}}")
	a.WaitReady(selected, other)

	a.Patch(first, "spec: {arn: '"+a.AWS.RoleARN("edited")+"'}")
	waitAssumed(s, a.AWS.RoleARN("edited"), a.Namespace)
	a.Delete(first)
	a.WaitTerminal(selected, "TargetChanged", a.AWS.ID, s.AWS.ID)
	wantQueues(s, s.AWS.Config.Region, "other")
	wantQueues(a, a.AWS.Config.Region, "selected")
}

func TestTheSelectorsCRDMayComeLate(t *testing.T) {
	suite.Repeats(t, "promises.TestStartsBeforeItsCRDsAndRetainsWhenTheyAreDeleted")
	t.Parallel()
	s := suite.PrepareAlone(t, "sqs")
	s.Must(s.World.Install(t.Context(), "sqs"))
	const crd = "crd/iamroleselectors.services.k8s.aws"
	s.Kubectl("delete", crd)
	a := s.AddUnmappedAccount()
	s.Start()
	wantReadyIn(s, queue(s, "before", ""))

	s.Kubectl("apply", "-f", "../../../services/sqs/helm/crds/services.k8s.aws_iamroleselectors.yaml")
	s.Eventually(func() error {
		_, err := s.World.Kubectl(t.Context(), "get", "iamroleselectors.services.k8s.aws")
		return err
	})
	selector(a, "late", a.AWS.RoleARN("ack"), "", "")
	wantReadyIn(a, queue(a, "after", ""))
}
