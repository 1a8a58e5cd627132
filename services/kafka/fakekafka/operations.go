package fakekafka

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// operate starts an operation. plan checks the request, and returns what the operation does once it has had its time.
func (f *Fake) operate(arn, version *string, plan func(*types.Provisioned) (func(), error)) (*string, error) {
	c, err := f.provisioned(*arn)
	switch {
	case err != nil:
		return nil, err
	// Assumed: a cluster takes one operation at a time.
	case c.State != types.ClusterStateActive:
		return nil, badRequest("You can't update a cluster that is in the " + string(c.State) + " state.")
	// API reference, UpdateBrokerCount: a request names the current version, and a success makes another.
	case *version != *c.CurrentVersion:
		return nil, badRequest("The version of the cluster isn't current. Check the current version and try again.")
	}
	apply, err := plan(c.Provisioned)
	if err != nil {
		return nil, err
	}
	operation := &types.ClusterOperationInfo{
		OperationArn: f.unique(f.ARN("kafka", "cluster-operation/")), OperationState: new("UPDATE_IN_PROGRESS"),
	}
	f.operations[*operation.OperationArn], c.State = operation, types.ClusterStateUpdating
	failure := f.Failure
	f.agenda.After(3*time.Minute, func() {
		// Assumed: a failed operation leaves the cluster active and as it was.
		if c.State = types.ClusterStateActive; failure != "" {
			operation.OperationState, operation.ErrorInfo = new("UPDATE_FAILED"), &types.ErrorInfo{ErrorString: &failure}
			return
		}
		apply()
		operation.OperationState, c.CurrentVersion = new("UPDATE_COMPLETE"), f.unique("K")
	})
	return operation.OperationArn, nil
}

func (f *Fake) DescribeClusterOperation(
	_ context.Context, in *kafka.DescribeClusterOperationInput,
) (*kafka.DescribeClusterOperationOutput, error) {
	f.agenda.CatchUp()
	return &kafka.DescribeClusterOperationOutput{ClusterOperationInfo: f.operations[*in.ClusterOperationArn]}, nil
}

func configure(p *types.Provisioned, info *types.ConfigurationInfo) {
	if software := p.CurrentBrokerSoftwareInfo; info != nil {
		software.ConfigurationArn, software.ConfigurationRevision = info.Arn, info.Revision
	}
}

// Assumed: each zone has as many brokers as the others.
func (f *Fake) UpdateBrokerCount(
	_ context.Context, in *kafka.UpdateBrokerCountInput,
) (*kafka.UpdateBrokerCountOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		if *in.TargetNumberOfBrokerNodes%int32(len(p.BrokerNodeGroupInfo.ClientSubnets)) != 0 {
			return nil, badRequest("The number of brokers must be a multiple of the number of zones.")
		}
		return func() { p.NumberOfBrokerNodes = in.TargetNumberOfBrokerNodes }, nil
	})
	return &kafka.UpdateBrokerCountOutput{ClusterOperationArn: arn}, err
}

func (f *Fake) UpdateBrokerType(
	_ context.Context, in *kafka.UpdateBrokerTypeInput,
) (*kafka.UpdateBrokerTypeOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		return func() { p.BrokerNodeGroupInfo.InstanceType = in.TargetInstanceType }, nil
	})
	return &kafka.UpdateBrokerTypeOutput{ClusterOperationArn: arn}, err
}

// Assumed: a size that is sent must be larger, and a throughput must be enabled.
func (f *Fake) UpdateBrokerStorage(
	_ context.Context, in *kafka.UpdateBrokerStorageInput,
) (*kafka.UpdateBrokerStorageOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		have, want := p.BrokerNodeGroupInfo.StorageInfo.EbsStorageInfo, in.TargetBrokerEBSVolumeInfo[0]
		if want.VolumeSizeGB != nil && *want.VolumeSizeGB <= *have.VolumeSize {
			return nil, badRequest("Storage can only be increased.")
		}
		if speed := want.ProvisionedThroughput; speed != nil && !*speed.Enabled && speed.VolumeThroughput != nil {
			return nil, badRequest("A throughput needs provisioned throughput to be enabled.")
		}
		return func() {
			have.VolumeSize = cmp.Or(want.VolumeSizeGB, have.VolumeSize)
			have.ProvisionedThroughput = cmp.Or(want.ProvisionedThroughput, have.ProvisionedThroughput)
		}, nil
	})
	return &kafka.UpdateBrokerStorageOutput{ClusterOperationArn: arn}, err
}

func (f *Fake) UpdateClusterConfiguration(
	_ context.Context, in *kafka.UpdateClusterConfigurationInput,
) (*kafka.UpdateClusterConfigurationOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		return func() { configure(p, in.ConfigurationInfo) }, nil
	})
	return &kafka.UpdateClusterConfigurationOutput{ClusterOperationArn: arn}, err
}

func (f *Fake) UpdateClusterKafkaVersion(
	_ context.Context, in *kafka.UpdateClusterKafkaVersionInput,
) (*kafka.UpdateClusterKafkaVersionOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		return func() {
			p.CurrentBrokerSoftwareInfo.KafkaVersion = in.TargetKafkaVersion
			configure(p, in.ConfigurationInfo)
		}, nil
	})
	return &kafka.UpdateClusterKafkaVersionOutput{ClusterOperationArn: arn}, err
}

// Assumed: one sort of access changes at a time.
func (f *Fake) UpdateConnectivity(
	_ context.Context, in *kafka.UpdateConnectivityInput,
) (*kafka.UpdateConnectivityOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		have, want := p.BrokerNodeGroupInfo.ConnectivityInfo, in.ConnectivityInfo
		if want.PublicAccess != nil && want.VpcConnectivity != nil {
			return nil, badRequest("Public access and VPC connectivity cannot be updated together.")
		}
		return func() {
			have.PublicAccess = cmp.Or(want.PublicAccess, have.PublicAccess)
			have.VpcConnectivity = cmp.Or(want.VpcConnectivity, have.VpcConnectivity)
			have.NetworkType = cmp.Or(want.NetworkType, have.NetworkType)
		}, nil
	})
	return &kafka.UpdateConnectivityOutput{ClusterOperationArn: arn}, err
}

func (f *Fake) UpdateMonitoring(
	_ context.Context, in *kafka.UpdateMonitoringInput,
) (*kafka.UpdateMonitoringOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		return func() {
			p.EnhancedMonitoring = cmp.Or(in.EnhancedMonitoring, p.EnhancedMonitoring)
			p.LoggingInfo, p.OpenMonitoring = cmp.Or(in.LoggingInfo, p.LoggingInfo), cmp.Or(in.OpenMonitoring, p.OpenMonitoring)
		}, nil
	})
	return &kafka.UpdateMonitoringOutput{ClusterOperationArn: arn}, err
}

func (f *Fake) UpdateRebalancing(
	_ context.Context, in *kafka.UpdateRebalancingInput,
) (*kafka.UpdateRebalancingOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		return func() { p.Rebalancing = in.Rebalancing }, nil
	})
	return &kafka.UpdateRebalancingOutput{ClusterOperationArn: arn}, err
}

func (f *Fake) UpdateStorage(
	_ context.Context, in *kafka.UpdateStorageInput,
) (*kafka.UpdateStorageOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		return func() { p.StorageMode = in.StorageMode }, nil
	})
	return &kafka.UpdateStorageOutput{ClusterOperationArn: arn}, err
}

func (f *Fake) UpdateSecurity(
	_ context.Context, in *kafka.UpdateSecurityInput,
) (*kafka.UpdateSecurityOutput, error) {
	arn, err := f.operate(in.ClusterArn, in.CurrentVersion, func(p *types.Provisioned) (func(), error) {
		encryption, transit := convert.Value(in.EncryptionInfo), p.EncryptionInfo.EncryptionInTransit
		want := convert.Value(encryption.EncryptionInTransit)
		// Reported in crossplane-contrib/provider-aws#1822: these are refused even as they are.
		if encryption.EncryptionAtRest != nil || want.InCluster != nil {
			return nil, badRequest("Updating encryption-at-rest settings on your cluster is not currently supported.")
		}
		auth := cmp.Or(in.ClientAuthentication, p.ClientAuthentication)
		broker := cmp.Or(want.ClientBroker, transit.ClientBroker)
		// Reported in hashicorp/terraform-provider-aws#24914: a request that changes nothing is refused.
		if reflect.DeepEqual(auth, p.ClientAuthentication) && broker == transit.ClientBroker {
			return nil, badRequest("The request does not include any updates to the security setting of the cluster.")
		}
		return func() { p.ClientAuthentication, transit.ClientBroker = auth, broker }, nil
	})
	return &kafka.UpdateSecurityOutput{ClusterOperationArn: arn}, err
}
