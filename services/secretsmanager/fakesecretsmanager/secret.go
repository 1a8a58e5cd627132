package fakesecretsmanager

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// defaultKey is the one that AWS manages.
const defaultKey = "alias/aws/secretsmanager"

// Assumed: a forced deletion takes this long.
const forcedDeletion = time.Minute

func (f *Fake) isMissing(key *string) bool {
	return f.MissingKey != "" && aws.ToString(key) == f.MissingKey
}

func (f *Fake) checkKey(key *string) error {
	// Reported in hashicorp/terraform-provider-aws#13303: a key that KMS does not know is an invalid parameter.
	if f.isMissing(key) {
		return &types.InvalidParameterException{Message: new("The operation failed because of an invalid KMS key: " + *key)}
	}
	return nil
}

// writable returns a secret whose deletion is not scheduled.
func (f *Fake) writable(ctx context.Context, id *string) (*sdk.DescribeSecretOutput, error) {
	secret, err := f.moto.DescribeSecret(ctx, &sdk.DescribeSecretInput{SecretId: id})
	// Recorded by LocalStack, test_tag_untag_resource_on_deleted_secret: not even its tags can change.
	if err == nil && secret.DeletedDate != nil {
		return nil, &types.InvalidRequestException{
			Message: new("You can't perform this operation on the secret because it was marked for deletion."),
		}
	}
	return secret, err
}

// CreateSecret starts the replicas.
func (f *Fake) CreateSecret(ctx context.Context, in *sdk.CreateSecretInput) (*sdk.CreateSecretOutput, error) {
	old, err := f.moto.DescribeSecret(ctx, &sdk.DescribeSecretInput{SecretId: in.Name})
	// Recorded by LocalStack, test_exp_raised_on_creation_of_secret_scheduled_for_deletion: the name stays taken.
	free := f.nameFree[*in.Name]
	if err == nil && old.DeletedDate != nil || !f.Passed(free.Add(-f.Shorten(forcedDeletion/2))) {
		return nil, &types.InvalidRequestException{
			Message: new("You can't create this secret because a secret with this name is already scheduled for deletion."),
		}
	}
	// Reported in hashicorp/terraform-provider-aws#5583: a forced deletion also gives this refusal.
	// Assumed: it comes after the other.
	if !f.Passed(free) {
		return nil, &types.InvalidRequestException{
			Message: new("You can’t perform this operation on the secret because it was deleted."),
		}
	}
	if err := f.checkKey(in.KmsKeyId); err != nil {
		return nil, err
	}
	primary := *in
	primary.AddReplicaRegions = nil
	out, err := f.moto.CreateSecret(ctx, &primary)
	if err != nil {
		return nil, err
	}
	err = f.replicate(ctx, *out.ARN, *in.Name, in.AddReplicaRegions, in.ForceOverwriteReplicaSecret)
	out.ReplicationStatus = f.showReplicas(*out.ARN)
	return out, err
}

// DescribeSecret shows only what has a value.
func (f *Fake) DescribeSecret(ctx context.Context, in *sdk.DescribeSecretInput) (*sdk.DescribeSecretOutput, error) {
	out, err := f.moto.DescribeSecret(ctx, in)
	if err != nil {
		return nil, err
	}
	// API reference, DescribeSecret: empty fields are left out, and so is the key that AWS manages.
	out.Description = convert.NonZero(aws.ToString(out.Description))
	if key := aws.ToString(out.KmsKeyId); key == "" || key == defaultKey {
		out.KmsKeyId = nil
	}
	f.showRotation(out)
	if out.ReplicationStatus = f.showReplicas(*out.ARN); out.ReplicationStatus != nil {
		out.PrimaryRegion = &f.Region
	}
	return out, nil
}

// UpdateSecret checks the key.
func (f *Fake) UpdateSecret(ctx context.Context, in *sdk.UpdateSecretInput) (*sdk.UpdateSecretOutput, error) {
	if _, err := f.writable(ctx, in.SecretId); err != nil {
		return nil, err
	}
	if err := f.checkKey(in.KmsKeyId); err != nil {
		return nil, err
	}
	// API reference, UpdateSecret: an empty key stands for the one that AWS manages.
	if in.KmsKeyId != nil && *in.KmsKeyId == "" {
		in.KmsKeyId = new(defaultKey)
	}
	return f.moto.UpdateSecret(ctx, in)
}

// TagResource refuses a secret whose deletion is scheduled, or that has no room.
func (f *Fake) TagResource(ctx context.Context, in *sdk.TagResourceInput) (*sdk.TagResourceOutput, error) {
	secret, err := f.writable(ctx, in.SecretId)
	if err != nil {
		return nil, err
	}
	keys := map[string]bool{}
	for _, tag := range slices.Concat(secret.Tags, in.Tags) {
		keys[*tag.Key] = true
	}
	// API reference, TagResource: a secret has at most 50 tags.
	// Assumed: the error's code.
	if len(keys) > 50 {
		return nil, &types.InvalidParameterException{Message: new("A secret can have at most 50 tags.")}
	}
	return f.moto.TagResource(ctx, in)
}

// UntagResource refuses a secret whose deletion is scheduled.
func (f *Fake) UntagResource(ctx context.Context, in *sdk.UntagResourceInput) (*sdk.UntagResourceOutput, error) {
	if _, err := f.writable(ctx, in.SecretId); err != nil {
		return nil, err
	}
	return f.moto.UntagResource(ctx, in)
}

// DeleteSecret refuses a secret with replicas.
func (f *Fake) DeleteSecret(ctx context.Context, in *sdk.DeleteSecretInput) (*sdk.DeleteSecretOutput, error) {
	secret, err := f.moto.DescribeSecret(ctx, &sdk.DescribeSecretInput{SecretId: in.SecretId})
	if err != nil {
		return nil, err
	}
	// Reported in rebuy-de/aws-nuke#1127: the replicas must go first.
	// Assumed: so must those that failed.
	if replicas := f.replicas[*secret.ARN]; len(replicas) > 0 {
		return nil, &types.InvalidParameterException{Message: new(fmt.Sprintf(
			"You can't delete secret %s that still has replica regions [%s].", *secret.ARN, replicas[0].region))}
	}
	// API reference, DeleteSecret: a forced deletion runs in the background, and a create may have to try again.
	if aws.ToBool(in.ForceDeleteWithoutRecovery) {
		f.nameFree[*secret.Name] = f.In(forcedDeletion)
	}
	return f.moto.DeleteSecret(ctx, in)
}
