package kms_test

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const role = "arn:aws:iam::111122223333:role/"

func TestGrantNames(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	key := outsideKey(s, "shared")
	_, err := kms.NewFromConfig(s.AWS.Config).CreateGrant(t.Context(), &kms.CreateGrantInput{
		KeyId: key.KeyId, Name: new("read"), GranteePrincipal: new(role + "theirs"), Operations: []types.GrantOperation{types.GrantOperationDecrypt},
	})
	s.Must(err)
	grant := func(grantee string) suite.Object {
		return s.Apply(manifest("Grant", grantee, "name: read, operations: [Decrypt], keyID: '"+*key.Arn+"', granteePrincipal: '"+role+grantee+"'"))
	}
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateGrant"}, Times: 1, Effect: awsproxy.LoseReply()})
	ours, theirs := grant("ours"), grant("theirs")
	s.WaitReady(ours)
	s.WaitTerminal(theirs, "NotOwned")
	s.WantCalls(awsproxy.Match{Operation: "CreateGrant"}, 1)

	s.Delete(ours, theirs)
	s.WaitGone(ours, theirs)
	left, err := allGrants(t.Context(), s.AWS.Config)
	s.Must(err)
	if len(left) != 1 || *left[0].GranteePrincipal != role+"theirs" {
		t.Errorf("the grants left are %+v", left)
	}
}

func TestGrantTokensStayHidden(t *testing.T) {
	t.Parallel()
	const token = "AQpAM2RhZTk1MGMy"
	s := simulate(t)
	refusal := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "CreateGrant", Contains: token},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidGrantTokenException", Message: "bad token " + token}),
	})
	o := s.Apply(manifest("Grant", "main",
		"operations: [Decrypt], granteePrincipal: '"+role+"ours', grantTokens: ["+token+"], keyID: "+*outsideKey(s, "shared").KeyId))
	s.WaitNotReady(o, "AWSError", "bad token [hidden]")
	refusal.Remove()
	s.Annotate(o, "example.com/try", "1")
	s.WaitReady(o)

	suite.Want(t, "status.grantToken", o.Field("status.grantToken"), "")
	if name := o.Field("status.observed.name"); !strings.HasPrefix(name, "k8s-") {
		t.Errorf("the grant's name is %q", name)
	}
	shown := o.Field("status")
	for _, event := range s.Events(o) {
		shown += event
	}
	if strings.Contains(shown, token) {
		t.Errorf("the token shows in %s", shown)
	}
}
