package fakekinesis

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// update applies a change to an active stream, which is then busy.
func (f *Fake) update(ctx context.Context, name, arn *string, change func(*stream) error) error {
	s, err := f.activeStream(ctx, name, arn)
	if err != nil {
		return err
	}
	if err := change(s); err != nil {
		return err
	}
	// API reference, UpdateShardCount: the stream is UPDATING meanwhile. That is assumed of every other change.
	f.begin(s, types.StreamStatusUpdating)
	return nil
}

// UpdateShardCount at most doubles or halves.
func (f *Fake) UpdateShardCount(
	ctx context.Context, in *kinesis.UpdateShardCountInput,
) (*kinesis.UpdateShardCountOutput, error) {
	return &kinesis.UpdateShardCountOutput{}, f.update(ctx, in.StreamName, in.StreamARN, func(s *stream) error {
		// API reference, UpdateShardCount: it is for provisioned streams, and goes to double or half at most.
		if s.mode == types.StreamModeOnDemand {
			return fake.Errorf("ValidationException", "The stream is in On-Demand mode.")
		} else if target := *in.TargetShardCount; target > 2*s.shards || 2*target < s.shards {
			return fake.Errorf("InvalidArgumentException", "%d shards cannot become %d at once.", s.shards, target)
		}
		s.shards = *in.TargetShardCount
		return nil
	})
}

// UpdateStreamMode leaves the shards as they are.
func (f *Fake) UpdateStreamMode(
	ctx context.Context, in *kinesis.UpdateStreamModeInput,
) (*kinesis.UpdateStreamModeOutput, error) {
	return &kinesis.UpdateStreamModeOutput{}, f.update(ctx, nil, in.StreamARN, func(s *stream) error {
		s.mode = in.StreamModeDetails.StreamMode
		return nil
	})
}

// UpdateMaxRecordSize is not in moto.
func (f *Fake) UpdateMaxRecordSize(
	ctx context.Context, in *kinesis.UpdateMaxRecordSizeInput,
) (*kinesis.UpdateMaxRecordSizeOutput, error) {
	return &kinesis.UpdateMaxRecordSizeOutput{}, f.update(ctx, nil, in.StreamARN, func(s *stream) error {
		s.recordSize = *in.MaxRecordSizeInKiB
		return nil
	})
}

// UpdateStreamRecordDistributionStrategy is not in moto.
func (f *Fake) UpdateStreamRecordDistributionStrategy(
	ctx context.Context, in *kinesis.UpdateStreamRecordDistributionStrategyInput,
) (*kinesis.UpdateStreamRecordDistributionStrategyOutput, error) {
	out := &kinesis.UpdateStreamRecordDistributionStrategyOutput{}
	return out, f.update(ctx, nil, in.StreamARN, func(s *stream) error {
		// API reference, UpdateStreamRecordDistributionStrategy: it is for on-demand streams.
		if s.mode != types.StreamModeOnDemand {
			return fake.Errorf("InvalidArgumentException", "The stream is provisioned.")
		}
		s.strategy = in.RecordDistributionStrategy
		return nil
	})
}

// UpdateStreamWarmThroughput is not in moto.
func (f *Fake) UpdateStreamWarmThroughput(
	ctx context.Context, in *kinesis.UpdateStreamWarmThroughputInput,
) (*kinesis.UpdateStreamWarmThroughputOutput, error) {
	out := &kinesis.UpdateStreamWarmThroughputOutput{}
	return out, f.update(ctx, in.StreamName, in.StreamARN, func(s *stream) error {
		// API reference, UpdateStreamWarmThroughput: it is for on-demand streams.
		if s.mode != types.StreamModeOnDemand {
			return fake.Errorf("ValidationException", "The stream is provisioned.")
		}
		s.warm = in.WarmThroughputMiBps
		return nil
	})
}

// StartStreamEncryption takes time.
func (f *Fake) StartStreamEncryption(
	ctx context.Context, in *kinesis.StartStreamEncryptionInput,
) (out *kinesis.StartStreamEncryptionOutput, err error) {
	err = f.update(ctx, in.StreamName, in.StreamARN, func(*stream) error {
		out, err = f.moto.StartStreamEncryption(ctx, in)
		return err
	})
	return out, err
}

// StopStreamEncryption takes time.
func (f *Fake) StopStreamEncryption(
	ctx context.Context, in *kinesis.StopStreamEncryptionInput,
) (out *kinesis.StopStreamEncryptionOutput, err error) {
	err = f.update(ctx, in.StreamName, in.StreamARN, func(*stream) error {
		out, err = f.moto.StopStreamEncryption(ctx, in)
		return err
	})
	return out, err
}

// IncreaseStreamRetentionPeriod takes time.
func (f *Fake) IncreaseStreamRetentionPeriod(
	ctx context.Context, in *kinesis.IncreaseStreamRetentionPeriodInput,
) (out *kinesis.IncreaseStreamRetentionPeriodOutput, err error) {
	err = f.update(ctx, in.StreamName, in.StreamARN, func(*stream) error {
		out, err = f.moto.IncreaseStreamRetentionPeriod(ctx, in)
		return err
	})
	return out, err
}

// DecreaseStreamRetentionPeriod takes time.
func (f *Fake) DecreaseStreamRetentionPeriod(
	ctx context.Context, in *kinesis.DecreaseStreamRetentionPeriodInput,
) (out *kinesis.DecreaseStreamRetentionPeriodOutput, err error) {
	err = f.update(ctx, in.StreamName, in.StreamARN, func(*stream) error {
		out, err = f.moto.DecreaseStreamRetentionPeriod(ctx, in)
		return err
	})
	return out, err
}

// EnableEnhancedMonitoring spells ALL out.
func (f *Fake) EnableEnhancedMonitoring(
	ctx context.Context, in *kinesis.EnableEnhancedMonitoringInput,
) (out *kinesis.EnableEnhancedMonitoringOutput, err error) {
	// API reference, EnableEnhancedMonitoring: ALL enables every metric. That they are listed one by one is assumed.
	if all := types.MetricsNameAll; slices.Contains(in.ShardLevelMetrics, all) {
		in.ShardLevelMetrics = slices.DeleteFunc(all.Values(), func(name types.MetricsName) bool { return name == all })
	}
	err = f.update(ctx, in.StreamName, in.StreamARN, func(*stream) error {
		out, err = f.moto.EnableEnhancedMonitoring(ctx, in)
		return err
	})
	return out, err
}

// DisableEnhancedMonitoring takes time.
func (f *Fake) DisableEnhancedMonitoring(
	ctx context.Context, in *kinesis.DisableEnhancedMonitoringInput,
) (out *kinesis.DisableEnhancedMonitoringOutput, err error) {
	err = f.update(ctx, in.StreamName, in.StreamARN, func(*stream) error {
		out, err = f.moto.DisableEnhancedMonitoring(ctx, in)
		return err
	})
	return out, err
}
