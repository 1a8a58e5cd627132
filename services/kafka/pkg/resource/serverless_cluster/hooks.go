package serverlesscluster

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/kafka/apis/v1alpha1"
	"github.com/ackord/ackord/services/kafka/pkg/resource/cluster"
)

func observe(c *call, described *types.Cluster) error {
	if have := c.Observed.Provisioned; have != nil {
		have.KafkaVersion, have.ConfigurationInfo = cluster.Software(described.Provisioned.CurrentBrokerSoftwareInfo)
	}
	return nil
}

func startPrivate(_ *call, input *sdk.CreateClusterV2Input) error {
	if (input.Provisioned == nil) == (input.Serverless == nil) {
		return parts.Invalidf("set either spec.serverless or spec.provisioned")
	}
	cluster.StartPrivate(convert.Value(input.Provisioned).BrokerNodeGroupInfo)
	return nil
}

// changeProvisioned updates a provisioned cluster as a Cluster is.
func changeProvisioned(ctx context.Context, c *call) error {
	if c.Observed.Serverless != nil {
		return parts.Invalidf("the cluster is serverless, and MSK cannot make it provisioned; remove spec.provisioned")
	}
	inner := &parts.Call[sdk.Client, api.ClusterSpec, api.ClusterStatus]{
		Reply: c.Reply, Client: c.Client, Status: &api.ClusterStatus{CurrentVersion: c.Status.CurrentVersion},
		Spec: asCluster(c.Spec), Desired: asCluster(c.Desired), Observed: asCluster(c.Observed),
	}
	err := cluster.Change(ctx, inner)
	c.Status.Operation = inner.Status.Operation
	return err
}

func asCluster(spec *api.ServerlessClusterSpec) *api.ClusterSpec {
	p := convert.Value(spec.Provisioned)
	return &api.ClusterSpec{
		BrokerNodeGroupInfo: p.BrokerNodeGroupInfo, ClientAuthentication: p.ClientAuthentication,
		ConfigurationInfo: p.ConfigurationInfo, EncryptionInfo: p.EncryptionInfo, EnhancedMonitoring: p.EnhancedMonitoring,
		KafkaVersion: p.KafkaVersion, LoggingInfo: p.LoggingInfo, NumberOfBrokerNodes: p.NumberOfBrokerNodes,
		OpenMonitoring: p.OpenMonitoring, Rebalancing: p.Rebalancing, StorageMode: p.StorageMode,
	}
}

// unlessServerless skips the read of SCRAM secrets, which a serverless cluster cannot have.
func unlessServerless(ctx context.Context, c *call, next op) error {
	if c.Observed.Serverless != nil {
		return nil
	}
	return next(ctx, c)
}

func keepBrokers(ctx context.Context, c *call, next op) error {
	return cluster.KeepBrokers(ctx, c, next, c.Status.CurrentVersion, &c.Status.BootstrapBrokersVersion)
}

// omitStaleVersion keeps the version of a policy that has been deleted from the write of a new one.
func omitStaleVersion(c *call, input *sdk.PutClusterPolicyInput) error {
	if c.Observed.Policy == nil {
		input.CurrentVersion = nil
	}
	return nil
}
