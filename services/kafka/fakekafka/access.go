package fakekafka

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// API reference, BatchAssociateScramSecret: a secret that is refused is listed in a successful reply.
func (f *Fake) BatchAssociateScramSecret(
	_ context.Context, in *kafka.BatchAssociateScramSecretInput,
) (*kafka.BatchAssociateScramSecretOutput, error) {
	c, err := f.provisioned(*in.ClusterArn)
	if err != nil {
		return nil, err
	}
	out := &kafka.BatchAssociateScramSecretOutput{ClusterArn: c.ClusterArn}
	for _, secret := range in.SecretArnList {
		// Reported in aws-controllers-k8s/community#2546: a name needs the prefix.
		if !strings.Contains(secret, ":secret:AmazonMSK_") {
			out.UnprocessedScramSecrets = append(out.UnprocessedScramSecrets, types.UnprocessedScramSecret{
				SecretArn: &secret, ErrorCode: new("InvalidSecretArn"), ErrorMessage: new("The name must start with AmazonMSK_."),
			})
		} else if !slices.Contains(c.secrets, secret) {
			c.secrets = append(c.secrets, secret)
		}
	}
	return out, nil
}

func (f *Fake) BatchDisassociateScramSecret(
	_ context.Context, in *kafka.BatchDisassociateScramSecretInput,
) (*kafka.BatchDisassociateScramSecretOutput, error) {
	c, err := f.provisioned(*in.ClusterArn)
	if err == nil {
		c.secrets = slices.DeleteFunc(c.secrets, func(arn string) bool { return slices.Contains(in.SecretArnList, arn) })
	}
	return &kafka.BatchDisassociateScramSecretOutput{ClusterArn: in.ClusterArn}, err
}

func (f *Fake) ListScramSecrets(
	_ context.Context, in *kafka.ListScramSecretsInput,
) (*kafka.ListScramSecretsOutput, error) {
	c, err := f.provisioned(*in.ClusterArn)
	if err != nil {
		return nil, err
	}
	page, next := fake.Page(c.secrets, in.NextToken, 1)
	return &kafka.ListScramSecretsOutput{SecretArnList: page, NextToken: next}, nil
}

// API reference, PutClusterPolicy: a policy has a version of its own. Assumed: a write must name it, if there is one.
func (f *Fake) PutClusterPolicy(
	_ context.Context, in *kafka.PutClusterPolicyInput,
) (*kafka.PutClusterPolicyOutput, error) {
	c, err := f.cluster(*in.ClusterArn)
	if err != nil {
		return nil, err
	} else if aws.ToString(in.CurrentVersion) != aws.ToString(c.policyVersion) {
		return nil, badRequest("The version of the policy isn't current.")
	}
	c.policy, c.policyVersion = new(strings.ReplaceAll(*in.Policy, " ", "")), f.unique("P")
	return &kafka.PutClusterPolicyOutput{CurrentVersion: c.policyVersion}, nil
}

func (f *Fake) GetClusterPolicy(
	_ context.Context, in *kafka.GetClusterPolicyInput,
) (*kafka.GetClusterPolicyOutput, error) {
	c, err := f.cluster(*in.ClusterArn)
	if err != nil || c.policy == nil {
		return nil, missing()
	}
	return &kafka.GetClusterPolicyOutput{Policy: c.policy, CurrentVersion: c.policyVersion}, nil
}

func (f *Fake) DeleteClusterPolicy(
	_ context.Context, in *kafka.DeleteClusterPolicyInput,
) (*kafka.DeleteClusterPolicyOutput, error) {
	c, err := f.cluster(*in.ClusterArn)
	if err == nil {
		c.policy, c.policyVersion = nil, nil
	}
	return &kafka.DeleteClusterPolicyOutput{}, err
}
