package kinesis_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	name := new("clicks")
	suite.Run(t, "kinesis", suite.Probes{
		"stream.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).DescribeStreamSummary(ctx,
					&sdk.DescribeStreamSummaryInput{StreamName: name})
				if err != nil {
					return "", suite.AbsentIf(err, "ResourceNotFoundException")
				}
				stream := out.StreamDescriptionSummary
				return fmt.Sprint(*stream.OpenShardCount, *stream.RetentionPeriodHours, " ", stream.EncryptionType), nil
			},
			Created: "2 48 KMS", Edit: "spec: {shardCount: 3}", Edited: "3 48 KMS",
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdateShardCount(ctx, &sdk.UpdateShardCountInput{
					StreamName: name, TargetShardCount: aws.Int32(4), ScalingType: types.ScalingTypeUniformScaling,
				})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteStream(ctx, &sdk.DeleteStreamInput{StreamName: name})
				return err
			},
		},
	})
}
