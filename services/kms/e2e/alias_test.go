package kms_test

import (
	"errors"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestAliasMoves(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	first, second := outsideKey(s, "first"), outsideKey(s, "second")
	target := func() string {
		text, err := description(t.Context(), s.AWS.Config, new("alias/main"))
		s.Must(err)
		return text
	}
	o := s.Apply(manifest("Alias", "main", "name: main, targetKeyID: "+*first.KeyId))
	s.WaitReady(o)
	suite.Want(t, "the target", target(), "first")

	s.Patch(o, "spec: {targetKeyID: '"+*second.Arn+"'}")
	s.WaitReady(o)
	suite.Want(t, "the target", target(), "second")
	s.WantIdle()

	_, err := kms.NewFromConfig(s.AWS.Config).UpdateAlias(t.Context(), &kms.UpdateAliasInput{AliasName: new("alias/main"), TargetKeyId: first.KeyId})
	s.Must(err)
	s.Eventually(func() error {
		if target() != "second" {
			return errors.New("the alias has not moved back")
		}
		return nil
	})

	rival := s.Apply(manifest("Alias", "rival", "name: alias/main, targetKeyID: "+*first.KeyId))
	s.WaitTerminal(rival, "NotOwned")
	s.Delete(rival)
	s.WaitGone(rival)
	s.WantCalls(awsproxy.Match{Operation: "DeleteAlias"}, 0)
	s.WantCalls(awsproxy.Match{Operation: "CreateAlias"}, 1)
}

func TestAnAliasIsHandedOverWithOrWithoutItsPrefix(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "kms")
	key, err := kms.NewFromConfig(s.AWS.Config).CreateKey(t.Context(), &kms.CreateKeyInput{})
	s.Must(err)
	target := ", targetKeyID: " + *key.KeyMetadata.KeyId
	old := s.Apply(manifest("Alias", "old", "name: alias/orders"+target))
	s.WaitReady(old)
	heir := s.Apply(manifest("Alias", "heir", "name: orders"+target))
	s.WaitTerminal(heir, "NotOwned")
	s.Delete(old)
	s.WaitGone(old)
	s.WantCalls(awsproxy.Match{Operation: "DeleteAlias"}, 0)
	s.WaitReady(heir)
	s.WantCalls(awsproxy.Match{Operation: "CreateAlias"}, 1)
}
