package ecr_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"

	"github.com/ackord/ackord/services/ecr/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const repository = `
apiVersion: ecr.services.k8s.aws/v1alpha1
kind: Repository
metadata: {name: images}
spec:
  name: images
`

const policy = `  policy: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Sid": "LambdaPulls", "Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "ecr:BatchGetImage"}]
    }
`

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

func readPolicy(s *suite.Simulation) (string, error) {
	out, err := ecr.NewFromConfig(s.AWS.Config).GetRepositoryPolicy(s.T.Context(), &ecr.GetRepositoryPolicyInput{RepositoryName: new("images")})
	if err != nil {
		return "", suite.AbsentIf(err, "RepositoryPolicyNotFoundException")
	}
	return aws.ToString(out.PolicyText), nil
}

func TestEverythingSetAtCreateIsAppliedBeforeReady(t *testing.T) {
	s := simulate(t)
	denied := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "SetRepositoryPolicy"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "AccessDeniedException", Message: "may not set a policy"}),
	})
	const key = "arn:aws:kms:us-west-2:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
	o := s.Apply(repository + policy + `
  encryptionConfiguration: {encryptionType: KMS, kmsKey: "` + key + `"}
  imageScanningConfiguration: {scanOnPush: true}
`)
	s.WaitNotReady(o, "AWSError", "may not set a policy")
	denied.Remove()
	s.WaitReady(o)

	got, err := describeRepository(t.Context(), s.AWS.Config, o)
	s.Must(err)
	if e := got.EncryptionConfiguration; e.EncryptionType != types.EncryptionTypeKms || aws.ToString(e.KmsKey) != key {
		t.Errorf("encryption is %s with the key %q", e.EncryptionType, aws.ToString(e.KmsKey))
	}
	if !got.ImageScanningConfiguration.ScanOnPush {
		t.Error("scanOnPush is off")
	}
	if text, err := readPolicy(s); !strings.Contains(text, "LambdaPulls") {
		t.Errorf("the policy is %q: %v", text, err)
	}
	s.WantCalls(awsproxy.Match{Operation: "CreateRepository"}, 1)
	s.WantIdle()
}

func TestAPolicyCostsNoCallUntilSetAndGoesWhenEmpty(t *testing.T) {
	s := simulate(t)
	o := s.Apply(repository)
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Operation: "GetRepositoryPolicy"}, 0)
	s.WantCalls(awsproxy.Match{Operation: "GetLifecyclePolicy"}, 0)

	s.Patch(o, "spec:\n"+policy)
	s.WaitReady(o)
	_, err := readPolicy(s)
	s.Must(err)

	s.Patch(o, `spec: {policy: ""}`)
	s.WaitReady(o)
	if text, err := readPolicy(s); !errors.Is(err, suite.ErrAbsent) {
		t.Errorf("the policy is still %q: %v", text, err)
	}
}

func TestARepositoryWithImagesGoesOnlyWithForceDelete(t *testing.T) {
	forceDelete(t, "services.k8s.aws/force-delete")
}

func TestACKsForceDeleteIsHonoured(t *testing.T) { forceDelete(t, "ecr.services.k8s.aws/force-delete") }

func forceDelete(t *testing.T, annotation string) {
	s := simulate(t)
	o := s.Apply(repository)
	s.WaitReady(o)
	_, err := ecr.NewFromConfig(s.AWS.Config).PutImage(t.Context(), &ecr.PutImageInput{
		RepositoryName: new("images"), ImageTag: new("v1"),
		ImageManifest: new(`{"schemaVersion": 2, "mediaType": "application/vnd.docker.distribution.manifest.v2+json", "layers": []}`),
	})
	s.Must(err)

	s.Annotate(o, annotation, "false")
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "services.k8s.aws/force-delete")
	_, err = describeRepository(t.Context(), s.AWS.Config, o)
	s.Must(err)

	s.Annotate(o, annotation, "true")
	s.WaitGone(o)
	if _, err := describeRepository(t.Context(), s.AWS.Config, o); !errors.Is(err, suite.ErrAbsent) {
		t.Errorf("the repository is still there: %v", err)
	}
}

func TestTagsAreSwappedAtTheirQuota(t *testing.T) {
	s := simulate(t)
	s.SwapAllTags(s.ApplyReady(repository))
}
