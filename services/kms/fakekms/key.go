package fakekms

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/test/harness/fake"
)

// key is moto's description as last read, corrected, and what moto does not keep.
type key struct {
	types.KeyMetadata
	// policy is nil for the default one, and rotationDays while rotation is off.
	policy       *fakeiam.Policy
	rotationDays *int32
	// destroyed is the end of the waiting period.
	destroyed *time.Time
	grants    []grant
}

func (f *Fake) storePolicy(ctx context.Context, document *string) (*fakeiam.Policy, error) {
	if document == nil {
		return nil, nil
	}
	policy, invalid := fakeiam.DirectoryOf(ctx, f.Env).Store(*document)
	// API reference, PutKeyPolicy: each principal must exist, and a new one is not visible at once.
	// Reported in lightspin-tech/eks-creation-engine#4: the refusal does not name it.
	if invalid != "" {
		return nil, &types.MalformedPolicyDocumentException{
			Message: new("Policy contains a statement with one or more invalid principals."),
		}
	}
	return &policy, nil
}

// CreateKey fills in defaults.
func (f *Fake) CreateKey(ctx context.Context, in *kms.CreateKeyInput) (*kms.CreateKeyOutput, error) {
	// Recorded by LocalStack, test_create_key: the defaults.
	in.KeySpec, in.Origin = cmp.Or(in.KeySpec, types.KeySpecSymmetricDefault), cmp.Or(in.Origin, types.OriginTypeAwsKms)
	// Recorded by LocalStack, test_hmac_create_key_invalid_operations: only a symmetric key has a default usage.
	if in.KeySpec != types.KeySpecSymmetricDefault && in.KeyUsage == "" {
		return nil, fake.Errorf("ValidationException",
			"You must specify a KeyUsage value for all KMS keys except for symmetric encryption keys.")
	}
	in.KeyUsage = cmp.Or(in.KeyUsage, types.KeyUsageTypeEncryptDecrypt)
	policy, err := f.storePolicy(ctx, in.Policy)
	if err != nil {
		return nil, err
	}
	out, err := f.moto.CreateKey(ctx, in)
	if err != nil {
		return nil, err
	}
	k := &key{KeyMetadata: *out.KeyMetadata, policy: policy}
	f.keys[*k.KeyId] = k
	out.KeyMetadata.KeyState, out.KeyMetadata.Enabled = k.state(), k.state() == types.KeyStateEnabled
	return out, nil
}

// DescribeKey works in every state.
func (f *Fake) DescribeKey(ctx context.Context, in *kms.DescribeKeyInput) (*kms.DescribeKeyOutput, error) {
	k, err := f.find(ctx, in.KeyId)
	if err != nil {
		return nil, err
	}
	return &kms.DescribeKeyOutput{KeyMetadata: &k.KeyMetadata}, nil
}

// ListKeys leaves out those that have been destroyed.
func (f *Fake) ListKeys(ctx context.Context, in *kms.ListKeysInput) (*kms.ListKeysOutput, error) {
	out, err := f.moto.ListKeys(ctx, in)
	if err == nil {
		out.Keys = slices.DeleteFunc(out.Keys, func(entry types.KeyListEntry) bool { return f.isDestroyed(*entry.KeyId) })
	}
	return out, err
}

// UpdateKeyDescription goes by the key's state.
func (f *Fake) UpdateKeyDescription(
	ctx context.Context, in *kms.UpdateKeyDescriptionInput,
) (*kms.UpdateKeyDescriptionOutput, error) {
	if _, err := f.find(ctx, in.KeyId, pendingDeletion); err != nil {
		return nil, err
	}
	return f.moto.UpdateKeyDescription(ctx, in)
}

// TagResource goes by the key's state, and the room that it has.
func (f *Fake) TagResource(ctx context.Context, in *kms.TagResourceInput) (*kms.TagResourceOutput, error) {
	if _, err := f.find(ctx, in.KeyId, pendingDeletion); err != nil {
		return nil, err
	}
	had, err := f.moto.ListResourceTags(ctx, &kms.ListResourceTagsInput{KeyId: in.KeyId})
	if err != nil {
		return nil, err
	}
	keys := map[string]bool{}
	for _, tag := range slices.Concat(had.Tags, in.Tags) {
		keys[*tag.TagKey] = true
	}
	// Recorded by LocalStack, test_create_key_with_too_many_tags_raises_error: the refusal.
	// Assumed: a later call gets the same, beyond the 50 tags that ListResourceTags can show.
	if len(keys) > 50 {
		return nil, &types.TagException{Message: new("Too many tags")}
	}
	return f.moto.TagResource(ctx, in)
}

// UntagResource goes by the key's state.
func (f *Fake) UntagResource(ctx context.Context, in *kms.UntagResourceInput) (*kms.UntagResourceOutput, error) {
	if _, err := f.find(ctx, in.KeyId, pendingDeletion); err != nil {
		return nil, err
	}
	return f.moto.UntagResource(ctx, in)
}

// PutKeyPolicy checks the principals.
func (f *Fake) PutKeyPolicy(ctx context.Context, in *kms.PutKeyPolicyInput) (*kms.PutKeyPolicyOutput, error) {
	k, err := f.find(ctx, in.KeyId)
	if err != nil {
		return nil, err
	}
	policy, err := f.storePolicy(ctx, in.Policy)
	if err == nil {
		k.policy = policy
	}
	return &kms.PutKeyPolicyOutput{}, err
}

// GetKeyPolicy respells the principals.
func (f *Fake) GetKeyPolicy(ctx context.Context, in *kms.GetKeyPolicyInput) (*kms.GetKeyPolicyOutput, error) {
	k, err := f.find(ctx, in.KeyId)
	if err != nil {
		return nil, err
	}
	if k.policy == nil {
		return f.moto.GetKeyPolicy(ctx, in)
	}
	document := fakeiam.DirectoryOf(ctx, f.Env).Read(*k.policy)
	return &kms.GetKeyPolicyOutput{PolicyName: new("default"), Policy: &document}, nil
}

func (k *key) checkOrigin() error {
	// Reported in ansible-collections/community.aws#311: not even the status can be read for a key of another origin.
	if k.Origin != types.OriginTypeAwsKms {
		return &types.UnsupportedOperationException{
			Message: new(*k.Arn + " origin is " + string(k.Origin) + " which is not valid for this operation."),
		}
	}
	return nil
}

func (f *Fake) setRotation(ctx context.Context, id *string, days *int32) error {
	k, err := f.find(ctx, id, disabled, pendingDeletion)
	if err != nil {
		return err
	}
	// API reference, EnableKeyRotation: only a symmetric encryption key rotates.
	// Assumed: the refusal has no message, like the one that was recorded for a rotation on demand.
	if k.KeySpec != types.KeySpecSymmetricDefault {
		return &types.UnsupportedOperationException{Message: new("")}
	}
	if err = k.checkOrigin(); err == nil {
		k.rotationDays = days
	}
	return err
}

// EnableKeyRotation sets the period.
func (f *Fake) EnableKeyRotation(
	ctx context.Context, in *kms.EnableKeyRotationInput,
) (*kms.EnableKeyRotationOutput, error) {
	// API reference, EnableKeyRotation: an omitted period is 365 days.
	return &kms.EnableKeyRotationOutput{}, f.setRotation(ctx, in.KeyId, cmp.Or(in.RotationPeriodInDays, aws.Int32(365)))
}

// DisableKeyRotation forgets the period.
func (f *Fake) DisableKeyRotation(
	ctx context.Context, in *kms.DisableKeyRotationInput,
) (*kms.DisableKeyRotationOutput, error) {
	return &kms.DisableKeyRotationOutput{}, f.setRotation(ctx, in.KeyId, nil)
}

// GetKeyRotationStatus shows the period only while the key rotates.
func (f *Fake) GetKeyRotationStatus(
	ctx context.Context, in *kms.GetKeyRotationStatusInput,
) (*kms.GetKeyRotationStatusOutput, error) {
	k, err := f.find(ctx, in.KeyId)
	if err != nil {
		return nil, err
	}
	out := &kms.GetKeyRotationStatusOutput{KeyId: k.KeyId}
	// API reference, GetKeyRotationStatus: rotation shows as off while a deletion is pending.
	if k.rotationDays != nil && k.KeyState != pendingDeletion {
		out.KeyRotationEnabled, out.RotationPeriodInDays = true, k.rotationDays
	}
	return out, k.checkOrigin()
}
