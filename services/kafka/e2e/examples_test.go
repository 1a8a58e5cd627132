package kafka_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kafka"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "kafka", suite.Probes{
		"cluster.yaml": clusterProbe(), "serverless-cluster.yaml": serverlessProbe(),
		"configuration.yaml": configurationProbe(), "vpc-connection.yaml": connectionProbe(),
	})
}

func deleteCluster(ctx context.Context, cfg aws.Config, o suite.Object) error {
	_, err := kafka.NewFromConfig(cfg).DeleteCluster(ctx, &kafka.DeleteClusterInput{ClusterArn: o.ARN()})
	return err
}

func untag(ctx context.Context, cfg aws.Config, o suite.Object) error {
	input := &kafka.UntagResourceInput{ResourceArn: o.ARN(), TagKeys: []string{"team"}}
	_, err := kafka.NewFromConfig(cfg).UntagResource(ctx, input)
	return err
}

func clusterProbe() suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := kafka.NewFromConfig(cfg).DescribeCluster(ctx, &kafka.DescribeClusterInput{ClusterArn: o.ARN()})
			if err != nil {
				return "", suite.AbsentIf(err, "NotFoundException")
			}
			return *out.ClusterInfo.BrokerNodeGroupInfo.InstanceType, nil
		},
		Created: "kafka.m7g.large",
		Edit:    "spec: {brokerNodeGroupInfo: {instanceType: kafka.m7g.xlarge}}", Edited: "kafka.m7g.xlarge",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := kafka.NewFromConfig(cfg).UpdateBrokerType(ctx, &kafka.UpdateBrokerTypeInput{
				ClusterArn: o.ARN(), CurrentVersion: new(o.Field("status.currentVersion")),
				TargetInstanceType: new("kafka.m5.large"),
			})
			return err
		},
		Delete: deleteCluster,
	}
}

func serverlessProbe() suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := kafka.NewFromConfig(cfg).DescribeClusterV2(ctx, &kafka.DescribeClusterV2Input{ClusterArn: o.ARN()})
			if err != nil {
				return "", suite.AbsentIf(err, "NotFoundException")
			}
			return out.ClusterInfo.Tags["team"], nil
		},
		Created: "orders", Edit: "spec: {tags: {team: web}}", Edited: "web", Drift: untag, Delete: deleteCluster,
	}
}

func configurationProbe() suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := kafka.NewFromConfig(cfg).DescribeConfiguration(ctx, &kafka.DescribeConfigurationInput{Arn: o.ARN()})
			if err != nil {
				return "", suite.AbsentIf(err, "BadRequestException")
			}
			return aws.ToString(out.LatestRevision.Description), nil
		},
		Created: "Topics are made on purpose",
		Edit:    "spec: {description: Stricter}", Edited: "Stricter",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			input := &kafka.UpdateConfigurationInput{Arn: o.ARN(), ServerProperties: []byte("num.partitions=2")}
			_, err := kafka.NewFromConfig(cfg).UpdateConfiguration(ctx, input)
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := kafka.NewFromConfig(cfg).DeleteConfiguration(ctx, &kafka.DeleteConfigurationInput{Arn: o.ARN()})
			return err
		},
	}
}

func connectionProbe() suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := kafka.NewFromConfig(cfg).DescribeVpcConnection(ctx, &kafka.DescribeVpcConnectionInput{Arn: o.ARN()})
			if err != nil {
				return "", suite.AbsentIf(err, "NotFoundException")
			}
			return out.Tags["team"], nil
		},
		Created: "orders", Edit: "spec: {tags: {team: web}}", Edited: "web", Drift: untag,
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := kafka.NewFromConfig(cfg).DeleteVpcConnection(ctx, &kafka.DeleteVpcConnectionInput{Arn: o.ARN()})
			return err
		},
	}
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for example, count := range map[string]func(context.Context, aws.Config) (int, error){
		"cluster.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := kafka.NewFromConfig(cfg).ListClusters(ctx, &kafka.ListClustersInput{})
			if err != nil {
				return 0, err
			}
			return len(out.ClusterInfoList), nil
		},
		"configuration.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := kafka.NewFromConfig(cfg).ListConfigurations(ctx, &kafka.ListConfigurationsInput{})
			if err != nil {
				return 0, err
			}
			return len(out.Configurations), nil
		},
		"vpc-connection.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := kafka.NewFromConfig(cfg).ListVpcConnections(ctx, &kafka.ListVpcConnectionsInput{})
			if err != nil {
				return 0, err
			}
			return len(out.VpcConnections), nil
		},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			suite.CrashSafety(t, "kafka", suite.Creation{Example: example, Count: count})
		})
	}
}
