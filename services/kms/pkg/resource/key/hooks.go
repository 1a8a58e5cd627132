package key

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/kms/apis/v1alpha1"
)

const (
	invalidState = "KMSInvalidStateException"
	// KMS may take a few seconds to show a cancellation everywhere.
	enableAttempts = 10
	enablePause    = time.Second
)

// The waiting periods that KMS allows, in days.
const (
	shortestWait = 7
	longestWait  = 30
)

// setWaitingPeriod deletes nothing rather than guess what a faulty period meant.
func setWaitingPeriod(c *call, input *sdk.ScheduleKeyDeletionInput) error {
	text := c.Annotation("pending-window-in-days")
	if text == nil {
		return nil
	}
	days, err := strconv.ParseInt(*text, 10, 32)
	if err != nil || days < shortestWait || days > longestWait {
		return parts.Invalidf("kms.services.k8s.aws/pending-window-in-days is %.64q, and must be a number from %d to %d",
			*text, shortestWait, longestWait)
	}
	input.PendingWindowInDays = new(int32(days))
	return nil
}

// keepPolicyIfEmpty takes an empty policy for an omitted one, since a key cannot be without.
func keepPolicyIfEmpty(spec *api.KeySpec) {
	if aws.ToString(spec.Policy) == "" {
		spec.Policy = nil
	}
}

// cancelAndEnable enables the key too, because a cancellation leaves it disabled. The next pass could not tell such a
// key from one that somebody disabled, so both calls are repeated here, after any failure but a denial.
func cancelAndEnable(ctx context.Context, c *call) error {
	for attempt := 1; ; attempt++ {
		err := tryToRestore(ctx, c)
		if err == nil || parts.HasCode(err, "AccessDeniedException") || attempt == enableAttempts {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(enablePause):
		}
	}
}

func tryToRestore(ctx context.Context, c *call) error {
	id := c.Status.KeyID
	// A key that is in another state was restored by an earlier attempt.
	_, err := c.Client.CancelKeyDeletion(ctx, &sdk.CancelKeyDeletionInput{KeyId: id})
	if err != nil && !parts.HasCode(err, invalidState) {
		return err
	}
	_, err = c.Client.EnableKey(ctx, &sdk.EnableKeyInput{KeyId: id})
	if err == nil || parts.HasCode(err, invalidState) && awaitsImport(ctx, c) {
		return nil
	}
	return fmt.Errorf("enabling the key after cancelling its deletion: %w", err)
}

// awaitsImport reports whether the key is known to have no material, without which it cannot be enabled.
func awaitsImport(ctx context.Context, c *call) bool {
	out, err := c.Client.DescribeKey(ctx, &sdk.DescribeKeyInput{KeyId: c.Status.KeyID})
	return err == nil && out.KeyMetadata != nil && out.KeyMetadata.KeyState == types.KeyStatePendingImport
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
		err := enable(ctx, c)
		if parts.HasCode(err, "UnsupportedOperationException") {
			// KMS may give no message.
			return fmt.Errorf("spec.enableKeyRotation needs a symmetric encryption key whose origin is AWS_KMS: %w", err)
		}
		return err
	}
	_, err := c.Client.DisableKeyRotation(ctx, &sdk.DisableKeyRotationInput{KeyId: c.Status.KeyID})
	return err
}
