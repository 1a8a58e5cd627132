package ownership_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestARenameIsAHandoverWhicheverObjectIsSeenFirst(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		service, kind, spec string
		writes              []string
	}{
		"a table":             {"dynamodb", "Table", table, []string{"TagResource"}},
		"a kind with no tags": {"iam", "Group", "name: staff", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := suite.New(t, c.service)
			kind := c.service + "/" + c.kind
			first := ready(s, kind, "first", c.spec)

			since := time.Now()
			second := s.Apply(manifest(kind, "second", c.spec))
			s.WaitTerminal(second, "NotOwned")
			s.DeleteAndWait(first)
			s.WaitReady(second)
			s.WaitEvent(first, "HandedOver", first.Field(arn), "second")
			s.WaitEvent(second, "HandedOver", first.Field(arn), "first")
			wantWrites(s, since, c.writes...)

			since = time.Now()
			s.Stop()
			third := s.Apply(manifest(kind, "third", c.spec))
			s.Delete(second)
			s.Start()
			s.WaitGone(second)
			s.WaitReady(third)
			wantWrites(s, since, c.writes...)

			s.DeleteAndWait(third)
			s.WaitEvent(third, "Deleted", first.Field(arn))
		})
	}
}

func TestARenameUnderTheRetainPolicyIsAHandoverToo(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	first := ready(s, "sqs/Queue", "first", "queueName: jobs", "deletion-policy: retain")
	since := time.Now()
	second := s.Apply(manifest("sqs/Queue", "second", "queueName: jobs"))
	s.DeleteAndWait(first)
	s.WaitReady(second)
	wantWrites(s, since, "TagQueue")
}

func TestAnObjectOfAnotherNamespaceIsNoHeir(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	other := s.AddNamespace()
	s.Start()
	owner := ready(s, "sqs/Queue", "owner", "queueName: jobs", "deletion-policy: retain")
	since := time.Now()
	stranger := other.Apply(manifest("sqs/Queue", "stranger", "queueName: jobs"))
	s.DeleteAndWait(owner)
	s.WantIdle()
	other.WaitTerminal(stranger, "NotOwned", s.Namespace+"/owner")
	wantWrites(s, since)
}
