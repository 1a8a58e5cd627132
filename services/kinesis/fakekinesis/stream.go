package fakekinesis

import (
	"cmp"
	"context"
	"path"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// stream holds what moto lacks.
type stream struct {
	status    types.StreamStatus
	busyUntil time.Time

	mode               types.StreamMode
	shards, recordSize int32
	strategy           types.RecordDistributionStrategy
	warm               *int32
}

func (f *Fake) begin(s *stream, status types.StreamStatus) {
	// Assumed: each change takes half a minute.
	s.status, s.busyUntil = status, f.In(30*time.Second)
}

func (f *Fake) stream(ctx context.Context, name, arn *string) (*stream, error) {
	key := path.Base(aws.ToString(cmp.Or(name, arn)))
	s := f.streams[key]
	switch {
	case s == nil:
		return nil, fake.Errorf("ResourceNotFoundException", "Stream %s under account %s not found.", key, f.Account)
	case !f.Passed(s.busyUntil):
	case s.status == types.StreamStatusDeleting:
		delete(f.streams, key)
		if _, err := f.moto.DeleteStream(ctx, &kinesis.DeleteStreamInput{StreamName: &key}); err != nil {
			return nil, err
		}
		return f.stream(ctx, name, arn)
	default:
		s.status = types.StreamStatusActive
	}
	return s, nil
}

func (f *Fake) activeStream(ctx context.Context, name, arn *string) (*stream, error) {
	s, err := f.stream(ctx, name, arn)
	// API reference, CreateStream: only an ACTIVE stream takes a change.
	if err == nil && s.status != types.StreamStatusActive {
		return nil, fake.Errorf("ResourceInUseException", "The stream is not ACTIVE, but %s.", s.status)
	}
	return s, err
}

// CreateStream keeps the tags, which moto drops.
func (f *Fake) CreateStream(ctx context.Context, in *kinesis.CreateStreamInput) (*kinesis.CreateStreamOutput, error) {
	if _, err := f.stream(ctx, in.StreamName, nil); err == nil {
		return nil, fake.Errorf("ResourceInUseException", "Stream %s already exists.", *in.StreamName)
	}
	s := &stream{
		mode: types.StreamModeProvisioned, shards: aws.ToInt32(in.ShardCount), warm: in.WarmThroughputMiBps,
		recordSize: cmp.Or(aws.ToInt32(in.MaxRecordSizeInKiB), 1024),
		strategy:   cmp.Or(in.RecordDistributionStrategy, types.RecordDistributionStrategyUserPartitionKey),
	}
	switch {
	case in.StreamModeDetails != nil:
		s.mode = in.StreamModeDetails.StreamMode
	case in.ShardCount == nil:
		// Recorded by LocalStack, test_create_stream_without_shard_count: it gets an on-demand stream's four shards.
		s.mode = types.StreamModeOnDemand
	}
	// API reference, CreateStream: a provisioned stream needs a count. That one on demand refuses it is assumed.
	if (s.mode == types.StreamModeOnDemand) != (in.ShardCount == nil) {
		return nil, fake.Errorf("InvalidArgumentException", "ShardCount is for provisioned streams, which need it.")
	}
	s.shards = cmp.Or(s.shards, 4)
	out, err := f.moto.CreateStream(ctx, &kinesis.CreateStreamInput{StreamName: in.StreamName, ShardCount: &s.shards})
	if err != nil {
		return nil, err
	}
	f.streams[*in.StreamName] = s
	f.begin(s, types.StreamStatusCreating)
	if len(in.Tags) > 0 {
		_, err = f.moto.AddTagsToStream(ctx, &kinesis.AddTagsToStreamInput{StreamName: in.StreamName, Tags: in.Tags})
	}
	return out, err
}

// DescribeStreamSummary adds what moto lacks.
func (f *Fake) DescribeStreamSummary(
	ctx context.Context, in *kinesis.DescribeStreamSummaryInput,
) (*kinesis.DescribeStreamSummaryOutput, error) {
	s, err := f.stream(ctx, in.StreamName, in.StreamARN)
	if err != nil {
		return nil, err
	}
	out, err := f.moto.DescribeStreamSummary(ctx, in)
	if err != nil {
		return nil, err
	}
	summary := out.StreamDescriptionSummary
	summary.StreamStatus, summary.StreamModeDetails = s.status, &types.StreamModeDetails{StreamMode: s.mode}
	summary.OpenShardCount, summary.MaxRecordSizeInKiB = new(s.shards), new(s.recordSize)
	// API reference, DescribeStreamSummary: only an on-demand stream shows a strategy.
	if s.mode == types.StreamModeOnDemand {
		summary.RecordDistributionStrategy = s.strategy
	}
	if s.warm != nil {
		summary.WarmThroughput = &types.WarmThroughputObject{CurrentMiBps: s.warm, TargetMiBps: s.warm}
	}
	return out, nil
}

// DeleteStream takes time.
func (f *Fake) DeleteStream(ctx context.Context, in *kinesis.DeleteStreamInput) (*kinesis.DeleteStreamOutput, error) {
	s, err := f.activeStream(ctx, in.StreamName, in.StreamARN)
	if err != nil {
		return nil, err
	}
	f.begin(s, types.StreamStatusDeleting)
	return &kinesis.DeleteStreamOutput{}, nil
}

// AddTagsToStream needs an active stream.
func (f *Fake) AddTagsToStream(
	ctx context.Context, in *kinesis.AddTagsToStreamInput,
) (*kinesis.AddTagsToStreamOutput, error) {
	if _, err := f.activeStream(ctx, in.StreamName, in.StreamARN); err != nil {
		return nil, err
	}
	return f.moto.AddTagsToStream(ctx, in)
}

// ListTagsForStream has pages.
func (f *Fake) ListTagsForStream(
	ctx context.Context, in *kinesis.ListTagsForStreamInput,
) (*kinesis.ListTagsForStreamOutput, error) {
	out, err := f.moto.ListTagsForStream(ctx, in)
	if err != nil {
		return nil, err
	}
	// API reference, ListTagsForStream: a page starts after the key. That it holds ten by default is assumed.
	rest := slices.DeleteFunc(out.Tags, func(tag types.Tag) bool {
		return *tag.Key == aws.ToString(in.ExclusiveStartTagKey)
	})
	page, next := fake.Page(rest, nil, 10)
	return &kinesis.ListTagsForStreamOutput{Tags: page, HasMoreTags: new(next != nil)}, nil
}

// Autoscale gives an on-demand stream another count of shards, as its traffic would.
func (f *Fake) Autoscale(name string, shards int32) { f.streams[name].shards = shards }
