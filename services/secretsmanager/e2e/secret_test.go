package secretsmanager_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ackord/ackord/services/secretsmanager/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func simulate(t *testing.T) *suite.Simulation { return suite.Simulate(t, resource.Service()) }

func describe(s stage) *sdk.DescribeSecretOutput {
	out, err := client(s).DescribeSecret(context.Background(), &sdk.DescribeSecretInput{SecretId: new("app")})
	s.Must(err)
	return out
}

func TestARepeatedCreateKeepsItsToken(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: creates, Effect: awsproxy.Drop(), Times: 1})
	s.AWS.Add(awsproxy.Rule{Match: creates, Effect: awsproxy.LoseReply(), Times: 1})
	source(s, "first-value")
	o := s.Apply(secret)
	s.WaitReady(o)

	s.WantCalls(creates, 2)
	s.WantCalls(puts, 0)
	for _, call := range s.AWS.Calls(creates) {
		var input struct{ ClientRequestToken string }
		s.Must(json.Unmarshal(call.Body, &input))
		if version := o.Field("status.versionID"); version == "" || input.ClientRequestToken != version {
			t.Errorf("a create had the token %q, and the version is %q", input.ClientRequestToken, version)
		}
	}
}

func TestReplicasComeAndGoAndADeletionIsOnlyScheduled(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret + "  replicaRegions: [{region: eu-west-1}]\n")
	s.WaitReady(o)
	s.Patch(o, "spec: {forceOverwriteReplicaSecret: true, replicaRegions: [{region: eu-north-1}]}")
	s.WaitReady(o)
	if replicas := describe(s).ReplicationStatus; len(replicas) != 1 || *replicas[0].Region != "eu-north-1" {
		t.Errorf("the replicas are %+v", replicas)
	}
	s.WantCalls(awsproxy.Match{Operation: "ReplicateSecretToRegions", Contains: `"ForceOverwriteReplicaSecret":true`}, 1)
	if !strings.Contains(o.Field("status.replicationStatus"), "eu-north-1") || o.Field("status.id") != *describe(s).ARN {
		t.Errorf("status is %s", o.Field("status"))
	}

	s.Delete(o)
	s.WaitGone(o)
	if describe(s).DeletedDate == nil {
		t.Fatal("no deletion is scheduled")
	}
}

func TestAScheduledSecretIsRestoredWhenItsObjectComesBack(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret)
	s.WaitReady(o)
	arn := *describe(s).ARN
	s.Delete(o)
	s.WaitGone(o)

	o = s.Apply(secret)
	s.WaitTerminal(o, "SecretNotSent", "spec.secretString")
	s.RunAdvice(o, suite.ToKeepSecret)
	waitValue(s, o, "first-value")
	if events := strings.Join(s.Events(o), "\n"); !strings.Contains(events, "Restored: cancelled the scheduled deletion of "+arn) {
		t.Errorf("the events are %s", events)
	}
	if got := describe(s); got.DeletedDate != nil || *got.ARN != arn {
		t.Errorf("the secret is %s, to be deleted at %v", *got.ARN, got.DeletedDate)
	}
	s.WantCalls(creates, 1)
}

func TestARestoredSecretGetsTheValueThatItMissed(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	from := source(s, "first-value")
	o := s.Apply(secret)
	s.WaitReady(o)
	_, err := client(s).DeleteSecret(t.Context(), &sdk.DeleteSecretInput{SecretId: new("app")})
	s.Must(err)
	s.WaitTerminal(o, "Failed", "PendingDeletion", "restore-secret")

	s.Patch(from, "stringData: {password: second-value}")
	s.WantIdle()
	s.WantCalls(creates, 1)
	_, err = client(s).RestoreSecret(t.Context(), &sdk.RestoreSecretInput{SecretId: new("app")})
	s.Must(err)
	s.Annotate(o, "example.com/retry", "now")
	waitValue(s, o, "second-value")
}

func TestEmptyValuesTakeBackTheKeyAndTheReplicas(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret + "  kmsKeyID: alias/app\n  replicaRegions: [{region: eu-west-1}]\n")
	s.WaitReady(o)
	s.Patch(o, `spec: {kmsKeyID: "", replicaRegions: []}`)
	s.WaitReady(o)
	if got := describe(s); len(got.ReplicationStatus) > 0 || aws.ToString(got.KmsKeyId) == "alias/app" {
		t.Errorf("the key is %q, and the replicas are %+v", aws.ToString(got.KmsKeyId), got.ReplicationStatus)
	}
}

func TestACreateWaitsForAForcedDeletionAndForItsKey(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	_, err := client(s).CreateSecret(t.Context(), &sdk.CreateSecretInput{Name: new("app")})
	s.Must(err)
	_, err = client(s).DeleteSecret(t.Context(), &sdk.DeleteSecretInput{SecretId: new("app"), ForceDeleteWithoutRecovery: new(true)})
	s.Must(err)
	lackKey(s, "alias/app")
	source(s, "first-value")
	o := s.Apply(secret + "  kmsKeyID: alias/app\n")
	s.WaitNotReady(o, "Waiting", "forced deletion", "scheduled for deletion")
	s.WaitNotReady(o, "Waiting", "forced deletion", "it was deleted")
	s.WaitNotReady(o, "Waiting", "the KMS key", "alias/app")
	lackKey(s, "")
	waitValue(s, o, "first-value")
}

func TestASecretWhoseDeletionIsScheduledGetsNoTagCall(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret + "  tags: {old: a}\n")
	s.WaitReady(o)
	_, err := client(s).DeleteSecret(t.Context(), &sdk.DeleteSecretInput{SecretId: new("app")})
	s.Must(err)
	s.Patch(o, "spec: {tags: {old: null, new: b}}")
	s.WaitTerminal(o, "Failed", "PendingDeletion")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestASecretIsAdoptedByTheFieldsThatACKTakes(t *testing.T) {
	t.Parallel()
	for _, fields := range []string{`{"name": "app"}`, `{"id": "ARN"}`, `{"name": "app", "id": "ARN"}`, `{"id": "app"}`} {
		t.Run(fields, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			made, err := client(s).CreateSecret(t.Context(), &sdk.CreateSecretInput{Name: new("app")})
			s.Must(err)
			o := s.Apply(`{apiVersion: secretsmanager.services.k8s.aws/v1alpha1, kind: Secret, spec: {}, metadata: {name: app, annotations: {
  services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '` + strings.Replace(fields, "ARN", *made.ARN, 1) + `'}}}`)
			s.WaitReady(o)
			if o.Field("spec.name") != "app" || o.Field("status.id") != *made.ARN {
				t.Errorf("spec is %s, and the id %s", o.Field("spec"), o.Field("status.id"))
			}
		})
	}
}

func TestARefusedKeyHoldsUpNoDescription(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret)
	s.WaitReady(o)
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "UpdateSecret", Contains: "alias/signing"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterException", Message: "the key is not symmetric"}),
	})
	s.Patch(o, "spec: {description: edited, kmsKeyID: alias/signing}")
	s.WaitTerminal(o, "AWSError", "spec.kmsKeyID", "not symmetric")
	if got := aws.ToString(describe(s).Description); got != "edited" {
		t.Errorf("the description is %q", got)
	}
}

func TestASecretsTagsAreSwappedAtTheirQuota(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	s.SwapAllTags(s.MakeReady("Secret", "app", "name: app"))
	suite.Want(t, "the number of tags", len(describe(s).Tags), 50)
	s.WantCalls(awsproxy.Operation("TagResource"), 2)
}
