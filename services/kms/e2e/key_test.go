package kms_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/aws/smithy-go/encoding/cbor"

	"github.com/ackord/ackord/services/kms/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

var manifest = suite.Manifests("kms")

func simulate(t *testing.T) *suite.Simulation { return suite.Simulate(t, resource.Service()) }

func wantEvent(s *suite.Simulation, o suite.Object, reason, text string) {
	s.T.Helper()
	if !slices.ContainsFunc(s.Events(o), func(event string) bool {
		return strings.HasPrefix(event, "Normal "+reason+":") && strings.Contains(event, text)
	}) {
		s.T.Errorf("no event %s with %s among %q", reason, text, s.Events(o))
	}
}

func outsideKey(s *suite.Simulation, description string) *types.KeyMetadata {
	s.T.Helper()
	out, err := kms.NewFromConfig(s.AWS.Config).CreateKey(s.T.Context(), &kms.CreateKeyInput{Description: &description})
	s.Must(err)
	return out.KeyMetadata
}

var (
	index     = awsproxy.Match{Service: "tagging"}
	createKey = awsproxy.Match{Operation: "CreateKey"}
	denied    = awsproxy.Fail(awsproxy.Error{Code: "AccessDeniedException", Message: "not authorized"})
)

func TestKeySettings(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	client := kms.NewFromConfig(s.AWS.Config)
	policy := func(sid string) string {
		return `policy: '{"Version": "2012-10-17", "Statement": [{"Sid": "` + sid + `", "Effect": "Allow", "Principal": {"AWS": "*"}, "Action": "kms:*", "Resource": "*"}]}'`
	}
	o := s.Apply(manifest("Key", "main", policy("First")+
		", keySpec: SYMMETRIC_DEFAULT, description: mine, bypassPolicyLockoutSafetyCheck: true, rotationPeriodInDays: 90, tags: [{tagKey: team, tagValue: checkout}]"))
	rotation := func() string {
		s.WaitReady(o)
		out, err := client.GetKeyRotationStatus(t.Context(), &kms.GetKeyRotationStatusInput{KeyId: keyID(o)})
		s.Must(err)
		return fmt.Sprint(out.KeyRotationEnabled, aws.ToInt32(out.RotationPeriodInDays))
	}
	suite.Want(t, "the rotation", rotation(), "true 90")
	s.WantCalls(awsproxy.Match{Operation: "CreateKey", Contains: `{"TagKey":"team","TagValue":"checkout"}`}, 1)
	s.WantCalls(awsproxy.Match{Operation: "PutKeyPolicy"}, 0)

	s.Patch(o, "spec: {"+policy("Second")+", enableKeyRotation: true, rotationPeriodInDays: 365}")
	suite.Want(t, "the rotation", rotation(), "true 365")
	s.WantCalls(awsproxy.Match{Operation: "PutKeyPolicy", Contains: `"BypassPolicyLockoutSafetyCheck":true`}, 1)
	got, err := client.GetKeyPolicy(t.Context(), &kms.GetKeyPolicyInput{KeyId: keyID(o), PolicyName: new("default")})
	s.Must(err)
	if !strings.Contains(*got.Policy, "Second") {
		t.Errorf("the policy is %s", *got.Policy)
	}

	s.Patch(o, "spec: {enableKeyRotation: false, description: null}")
	suite.Want(t, "the rotation", rotation(), "false 0")
	text, err := description(t.Context(), s.AWS.Config, keyID(o))
	s.Must(err)
	suite.Want(t, "the description", text, "")
	s.Patch(o, "spec: {enableKeyRotation: null, rotationPeriodInDays: null}")
	// The first re-check no longer reads the rotation, and drops it from status.
	s.WaitFor(o, func() error {
		if rotates := o.Field("status.observed.enableKeyRotation"); rotates != "" {
			return fmt.Errorf("status.observed.enableKeyRotation is still %s", rotates)
		}
		return nil
	})
	s.WantIdle()
}

func TestKeyScheduledByOthersIsNotReplaced(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	client := kms.NewFromConfig(s.AWS.Config)
	o := s.Apply(manifest("Key", "main", "description: mine"))
	s.WaitReady(o)
	id := keyID(o)
	schedule := func() {
		_, err := client.ScheduleKeyDeletion(t.Context(), &kms.ScheduleKeyDeletionInput{KeyId: id})
		s.Must(err)
		s.WaitTerminal(o, "Failed", "PendingDeletion", "cancel-key-deletion", *id)
	}

	schedule()
	_, err := client.CancelKeyDeletion(t.Context(), &kms.CancelKeyDeletionInput{KeyId: id})
	s.Must(err)
	s.WaitTerminal(o, "Failed", "Disabled", "enable-key")
	_, err = client.EnableKey(t.Context(), &kms.EnableKeyInput{KeyId: id})
	s.Must(err)
	s.WaitReady(o)
	suite.Want(t, "the key", *keyID(o), *id)
	suite.Want(t, "the advice", o.Field("status.keyStateMessage"), "")

	schedule()
	s.Destroy(o)
	s.WaitGone(o)
	s.WantCalls(createKey, 1)
	s.WantCalls(awsproxy.Match{Operation: "ScheduleKeyDeletion"}, 0)
}

// indexed scripts the tagging API, whose client speaks CBOR, which moto does not.
func indexed(arns ...string) awsproxy.Effect {
	resources := cbor.List{}
	for _, arn := range arns {
		resources = append(resources, cbor.Map{"ResourceARN": cbor.String(arn)})
	}
	return func(call *awsproxy.Call, _ awsproxy.Handler) *awsproxy.Reply {
		reply := call.Succeed(cbor.Encode(cbor.Map{"ResourceTagMappingList": resources}))
		reply.Header.Set("Content-Type", "application/cbor")
		reply.Header.Set("Smithy-Protocol", "rpc-v2-cbor")
		return reply
	}
}

func TestUnreadableTagsAreNotAbsence(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	closed := outsideKey(s, "closed")
	tagsOf := func(id string) awsproxy.Match { return awsproxy.Match{Operation: "ListResourceTags", Contains: id} }
	broken := s.AWS.Add(awsproxy.Rule{Match: tagsOf(*closed.KeyId), Effect: awsproxy.Fail(awsproxy.Error{Code: "KMSInternalException", Message: "broken"})})
	s.AWS.Add(awsproxy.Rule{Match: tagsOf(*closed.KeyId), Effect: denied})
	noIndex := s.AWS.Add(awsproxy.Rule{Match: index, Effect: denied})

	o := s.Apply(manifest("Key", "main", "description: mine"))
	s.WaitNotReady(o, "AWSError", "broken")
	broken.Remove()
	s.Annotate(o, "example.com/try", "1")
	s.WaitNotReady(o, "AWSError", *closed.Arn, "tag:GetResources")
	s.WantCalls(createKey, 0)

	// A key that AWS manages is nobody's, whatever its tags.
	managed := s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "DescribeKey", Contains: *closed.KeyId}, Effect: awsproxy.Rewrite(`"CUSTOMER"`, `"AWS"`),
	})
	s.Annotate(o, "example.com/try", "2")
	s.WaitReady(o)
	managed.Remove()

	// The index shows that the closed key is not this object's.
	noIndex.Remove()
	emptyIndex := s.AWS.Add(awsproxy.Rule{Match: index, Effect: indexed()})
	retained := s.Apply(manifest("Key", "retained", "description: kept"))
	s.WaitReady(retained)
	id, arn := *keyID(retained), retained.Field("status.ackResourceMetadata.arn")
	s.Annotate(retained, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(retained)
	s.WaitGone(retained)

	// And that this one is.
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Service: index.Service, Contains: "default/retained"}, Effect: indexed(arn)})
	emptyIndex.Remove()
	shutOut := s.AWS.Add(awsproxy.Rule{Match: tagsOf(id), Effect: denied})
	retained = s.Apply(manifest("Key", "retained", "description: kept"))
	s.WaitNotReady(retained, "AWSError", id, "the controller is denied")
	shutOut.Remove()
	s.Annotate(retained, "example.com/try", "1")
	s.WaitReady(retained)
	suite.Want(t, "the key", *keyID(retained), id)
	s.WantCalls(createKey, 2)
}

func TestAKeyOutlastsItsObjectAndIsRestoredWhenThatComesBack(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	apply := func() suite.Object {
		o := s.Apply(manifest("Key", "main", "description: mine"))
		s.WaitReady(o)
		return o
	}
	o := apply()
	arn := o.Field("status.ackResourceMetadata.arn")
	state := func() types.KeyState {
		out, err := kms.NewFromConfig(s.AWS.Config).DescribeKey(t.Context(), &kms.DescribeKeyInput{KeyId: &arn})
		s.Must(err)
		return out.KeyMetadata.KeyState
	}

	s.Delete(o)
	s.WaitGone(o)
	wantEvent(s, o, "Retained", arn)
	suite.Want(t, "the state with no policy stated", state(), types.KeyStateEnabled)

	o = apply()
	wantEvent(s, o, "Reclaimed", arn)
	s.Destroy(o)
	s.WaitGone(o)
	suite.Want(t, "the state under the policy delete", state(), types.KeyStatePendingDeletion)

	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation("CancelKeyDeletion"), Times: 1, Effect: awsproxy.LoseReply()})
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Operation("EnableKey"), Times: 1,
		Effect: awsproxy.Fail(awsproxy.Error{Status: 500, Code: "KMSInternalException"}),
	})
	o = apply()
	wantEvent(s, o, "Restored", arn)
	suite.Want(t, "the state once the object is back", state(), types.KeyStateEnabled)
	suite.Want(t, "the key", o.Field("status.ackResourceMetadata.arn"), arn)
	s.WantCalls(createKey, 1)
}

func TestARestoreThatIsCutShortSaysHowToEnableTheKey(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "kms")
	o := s.Apply(manifest("Key", "main", "description: mine, keySpec: SYMMETRIC_DEFAULT"))
	s.WaitReady(o)
	if err := s.TryPatch(o, "spec: {keySpec: RSA_2048}"); err == nil || !strings.Contains(err.Error(), "immutable") {
		t.Errorf("editing keySpec gave %v", err)
	}
	s.Destroy(o)
	s.WaitGone(o)

	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CancelKeyDeletion"}, Effect: awsproxy.After(s.Controller.Kill)})
	again := s.Apply(manifest("Key", "main", "description: mine"))
	s.WaitKilled()
	s.Start()
	s.WaitTerminal(again, "Failed", "enable-key", *keyID(o))
	s.WantCalls(createKey, 1)
}
