package stream

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/kinesis/apis/v1alpha1"
)

// normalize leaves an on-demand stream's shards to AWS, and spells ALL out as AWS does.
func normalize(spec *api.StreamSpec) {
	if isOnDemand(spec) {
		spec.ShardCount = nil
	}
	if all := types.MetricsNameAll; slices.Contains(spec.ShardLevelMetrics, string(all)) {
		metrics := convert.Slice(all.Values(), convert.Text[string])
		spec.ShardLevelMetrics = convert.Without(metrics, []string{string(all)})
	}
}

func isOnDemand(spec *api.StreamSpec) bool {
	return convert.OneOf(convert.Value(spec.StreamModeDetails).StreamMode, string(types.StreamModeOnDemand))
}

// defaultToOnDemand names the mode that AWS picks when it is given no count, since its reference does not promise that.
func defaultToOnDemand(_ *call, input *sdk.CreateStreamInput) error {
	if input.ShardCount == nil && input.StreamModeDetails == nil {
		input.StreamModeDetails = &types.StreamModeDetails{StreamMode: types.StreamModeOnDemand}
	}
	return nil
}

func observeStream(c *call, stream *types.StreamDescriptionSummary) error {
	c.Observed.ShardLevelMetrics = convert.Flatten(stream.EnhancedMonitoring, func(on types.EnhancedMetrics) []string {
		return convert.Slice(on.ShardLevelMetrics, convert.Text[string])
	})
	if stream.EncryptionType != types.EncryptionTypeKms {
		c.Observed.KeyID = nil
	}
	return nil
}

// observePolicy takes the empty document for what it is: AWS's answer for a stream with no policy.
func observePolicy(c *call, output *sdk.GetResourcePolicyOutput) error {
	if convert.OneOf(output.Policy, "{}") {
		c.Observed.ResourcePolicy = nil
	}
	return nil
}

// readTags follows pages, which go by the last key and have no token.
func readTags(ctx context.Context, c *call) error {
	input := &sdk.ListTagsForStreamInput{StreamName: c.Spec.Name}
	listed, err := convert.Pages(ctx, c.Client.ListTagsForStream, input, &input.ExclusiveStartTagKey,
		func(page *sdk.ListTagsForStreamOutput) *string {
			if !convert.Value(page.HasMoreTags) || len(page.Tags) == 0 {
				return nil
			}
			return page.Tags[len(page.Tags)-1].Key
		},
		func(all, page *sdk.ListTagsForStreamOutput) { all.Tags = append(all.Tags, page.Tags...) })
	if err != nil {
		return err
	}
	c.ObservedTags = convert.ToEntries(listed.Tags, func(tag types.Tag) (key, value *string) {
		return tag.Key, tag.Value
	})
	return nil
}

// lowerRetention uses the operation that AWS has for that direction.
func lowerRetention(ctx context.Context, c *call, raise op) error {
	if convert.Value(c.Spec.RetentionPeriodHours) >= convert.Value(c.Observed.RetentionPeriodHours) {
		return raise(ctx, c)
	}
	_, err := c.Client.DecreaseStreamRetentionPeriod(ctx, &sdk.DecreaseStreamRetentionPeriodInput{
		StreamName: c.Spec.Name, RetentionPeriodHours: convert.Ptr(c.Spec.RetentionPeriodHours, convert.Number[int32]),
	})
	return err
}

// limitScaling at most doubles or halves the shards, as AWS requires. Later passes go the rest of the way.
func limitScaling(c *call, input *sdk.UpdateShardCountInput) error {
	if isOnDemand(c.Observed) {
		return parts.Invalidf("the stream is on demand, so AWS sets its shards; " +
			"remove spec.shardCount, or set spec.streamModeDetails.streamMode to PROVISIONED")
	}
	open, target := convert.Value(c.Observed.ShardCount), convert.Value(input.TargetShardCount)
	// A target that no stream can have is left for AWS to refuse, and not approached.
	if open > 0 && target > 0 {
		input.TargetShardCount = new(min(max(target, (open+1)/2), open*2))
	}
	return nil
}
