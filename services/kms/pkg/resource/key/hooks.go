package key

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"
	tagging "github.com/aws/aws-sdk-go-v2/service/resourcegroupstaggingapi"
	taggingtypes "github.com/aws/aws-sdk-go-v2/service/resourcegroupstaggingapi/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// findByOwnerTag asks each key for its tags, which is fresher than the tagging API's index. A key's
// policy may shut the controller out, though, and then only the index can say whose the key is.
func findByOwnerTag(ctx context.Context, c *call) error {
	var owned, closed []string
	for pages := sdk.NewListKeysPaginator(c.Client, &sdk.ListKeysInput{Limit: aws.Int32(1000)}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		for _, key := range page.Keys {
			switch ours, err := isLiveAndOurs(ctx, c, key.KeyId); {
			case parts.HasCode(err, "AccessDeniedException"):
				closed = append(closed, aws.ToString(key.KeyArn))
			case parts.HasCode(err, "NotFoundException"): // Destroyed since it was listed.
			case err != nil:
				return err
			case ours:
				owned = append(owned, aws.ToString(key.KeyId))
			}
		}
	}
	if len(owned) == 0 && len(closed) > 0 {
		return ruleOut(ctx, c, closed)
	}
	id, err := parts.Only(owned)
	c.Status.KeyID = id
	return err
}

func isLiveAndOurs(ctx context.Context, c *call, id *string) (bool, error) {
	// A key has at most 50 tags, so one page holds them.
	tags, tagsErr := c.Client.ListResourceTags(ctx, &sdk.ListResourceTagsInput{KeyId: id, Limit: aws.Int32(50)})
	if tagsErr == nil && !slices.ContainsFunc(tags.Tags, func(tag types.Tag) bool {
		return aws.ToString(tag.TagKey) == parts.OwnerTag && aws.ToString(tag.TagValue) == c.Owner
	}) {
		return false, nil
	}
	out, err := c.Client.DescribeKey(ctx, &sdk.DescribeKeyInput{KeyId: id})
	if err == nil && out.KeyMetadata != nil && (out.KeyMetadata.KeyManager == types.KeyManagerTypeAws || isScheduled(out.KeyMetadata)) {
		return false, nil
	}
	// A key with our tag counts even if it can't be described: the read that follows says why.
	return tagsErr == nil, tagsErr
}

// ruleOut returns ErrNotFound if the index shows that none of the keys is this object's.
func ruleOut(ctx context.Context, c *call, arns []string) error {
	pages := tagging.NewGetResourcesPaginator(tagging.NewFromConfig(c.Config), &tagging.GetResourcesInput{
		ResourceTypeFilters: []string{"kms:key"},
		TagFilters:          []taggingtypes.TagFilter{{Key: aws.String(parts.OwnerTag), Values: []string{c.Owner}}},
	})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return fmt.Errorf("cannot tell whether %s is this object's; allow kms:ListResourceTags on it, or tag:GetResources: %w", arns[0], err)
		}
		for _, resource := range page.ResourceTagMappingList {
			if arn := aws.ToString(resource.ResourceARN); slices.Contains(arns, arn) {
				return fmt.Errorf("%s is this object's, and the controller is denied kms:ListResourceTags on it", arn)
			}
		}
	}
	return parts.ErrNotFound
}

func isScheduled(key *types.KeyMetadata) bool {
	return key.KeyState == types.KeyStatePendingDeletion || key.KeyState == types.KeyStatePendingReplicaDeletion
}

func explainState(c *call, key *types.KeyMetadata) error {
	c.Status.KeyStateMessage = nil
	enable := "`aws kms enable-key --key-id " + aws.ToString(key.Arn) + "`"
	if isScheduled(key) {
		c.Status.KeyStateMessage = aws.String("the key is not replaced, since no other can decrypt its data. To keep it, run " +
			"`aws kms cancel-key-deletion --key-id " + aws.ToString(key.Arn) + "` and then " + enable + "; to give it up, delete this object")
	} else if key.KeyState == types.KeyStateDisabled {
		c.Status.KeyStateMessage = aws.String("to use the key again, run " + enable)
	}
	return nil
}

func switchRotation(ctx context.Context, c *call, enable op) error {
	if aws.ToBool(c.Spec.EnableKeyRotation) {
		return enable(ctx, c)
	}
	_, err := c.Client.DisableKeyRotation(ctx, &sdk.DisableKeyRotationInput{KeyId: c.Status.KeyID})
	return err
}
