package secret

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// defaultKey is the key that AWS uses when none is named, and then leaves out of its replies.
const defaultKey = "alias/aws/secretsmanager"

// readDeletionAndVersion counts a scheduled deletion as done: the secret stays listed for up to 30 days.
func readDeletionAndVersion(c *call, secret *sdk.DescribeSecretOutput) error {
	if secret.DeletedDate != nil {
		return parts.ErrNotFound
	}
	c.Status.VersionID = nil
	for version, stages := range secret.VersionIdsToStages {
		if slices.Contains(stages, "AWSCURRENT") {
			c.Status.VersionID = &version
		}
	}
	return nil
}

// explainHeldName says how to go on when a create is refused because a deleted secret keeps its name.
func explainHeldName(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if !parts.HasCode(err, "InvalidRequestException", "ResourceExistsException") {
		return err
	}
	holder, readErr := c.Client.DescribeSecret(ctx, &sdk.DescribeSecretInput{SecretId: c.Spec.Name})
	if readErr != nil || holder.DeletedDate == nil {
		return err
	}
	return parts.Invalidf("the name %q is held by a secret that is scheduled for deletion; restore that secret, "+
		"delete it without recovery, or choose another name (%v)", aws.ToString(c.Spec.Name), err)
}

// sameKey matches a key's id or alias with the ARN that ends in it.
func sameKey(desired, observed string) bool {
	// Aliases of one name in two accounts are different keys.
	if arn.IsARN(desired) && arn.IsARN(observed) {
		return desired == observed
	}
	return shortKey(desired) == shortKey(observed)
}

func shortKey(key string) string {
	key = strings.TrimPrefix(key[strings.LastIndexByte(key, ':')+1:], "key/")
	if key == defaultKey {
		return ""
	}
	return key
}

// keepForNextReplica sends nothing: AWS does not store the setting, and takes it with each new replica.
func keepForNextReplica(context.Context, *call) error { return nil }
