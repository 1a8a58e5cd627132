package secret

import (
	"cmp"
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

// readStateAndVersion gives the secret a state, where AWS has only the date of a scheduled deletion.
func readStateAndVersion(c *call, secret *sdk.DescribeSecretOutput) error {
	c.Status.State, c.Status.StateMessage = new("Active"), noteFailedReplicas(c, secret.ReplicationStatus)
	if secret.DeletedDate != nil {
		c.Status.State = new("PendingDeletion")
		c.Status.StateMessage = new("the secret is scheduled for deletion. To keep it, run " +
			"`aws secretsmanager restore-secret --secret-id " + aws.ToString(secret.ARN) + "`; " +
			"to give it up, delete this object")
	}
	observeRotation(c)
	c.Status.VersionID = nil
	for version, stages := range secret.VersionIdsToStages {
		if slices.Contains(stages, "AWSCURRENT") {
			c.Status.VersionID = &version
		}
	}
	return nil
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

// blockPublicPolicy asks for the check that AWS leaves out by default.
func blockPublicPolicy(ctx context.Context, c *call, next op) error {
	c.Spec.BlockPublicPolicy = cmp.Or(c.Desired.BlockPublicPolicy, new(true))
	err := next(ctx, c)
	if parts.HasCode(err, "PublicPolicyException") {
		return parts.Invalidf(
			"spec.resourcePolicy lets anyone in; narrow it, or set spec.blockPublicPolicy to false: %v", err)
	}
	return err
}

// keepForNextReplica sends nothing: AWS does not store the setting, and takes it with each new replica.
func keepForNextReplica(context.Context, *call) error { return nil }
