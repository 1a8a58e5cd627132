package cluster

import (
	"cmp"
	"context"
	"encoding/json"

	sdk "github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/kafka/apis/v1alpha1"
)

// change is an operation that one field of spec may call for.
type change struct {
	due  bool
	send op
}

// startOne starts the first due operation that MSK takes. The others follow once it has ended.
func startOne(ctx context.Context, c *call, changes ...change) (refusal error) {
	for _, change := range changes {
		if !change.due {
			continue
		}
		err := change.send(ctx, c)
		if !parts.HasCode(err, "BadRequestException") {
			return err
		}
		refusal = cmp.Or(refusal, err)
	}
	return refusal
}

// merged returns what AWS has, with some changes laid over it.
func merged[T any](observed, changes *T) (*T, error) {
	if changes == nil {
		return nil, nil
	}
	whole := new(T)
	for _, layer := range []*T{observed, changes} {
		text, err := json.Marshal(layer)
		if err = cmp.Or(err, json.Unmarshal(text, whole)); err != nil {
			return nil, err
		}
	}
	return whole, nil
}

// Change runs a Cluster's steps for a kind that has all their fields in one. c.Spec holds only the values that change.
func Change(ctx context.Context, c *parts.Call[sdk.Client, api.ClusterSpec, api.ClusterStatus]) error {
	spec, have := c.Spec, c.Observed
	var errs [4]error
	spec.ClientAuthentication, errs[0] = merged(have.ClientAuthentication, spec.ClientAuthentication)
	spec.ConfigurationInfo, errs[1] = merged(have.ConfigurationInfo, spec.ConfigurationInfo)
	spec.LoggingInfo, errs[2] = merged(have.LoggingInfo, spec.LoggingInfo)
	spec.OpenMonitoring, errs[3] = merged(have.OpenMonitoring, spec.OpenMonitoring)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	return startOne(ctx, c,
		change{spec.ClientAuthentication != nil || spec.EncryptionInfo != nil, updateSecurity},
		change{spec.BrokerNodeGroupInfo != nil, changeBrokers},
		change{spec.NumberOfBrokerNodes != nil, updateBrokerCount},
		change{spec.KafkaVersion != nil, updateClusterKafkaVersion},
		change{spec.ConfigurationInfo != nil, updateClusterConfiguration},
		change{spec.EnhancedMonitoring != nil || spec.LoggingInfo != nil || spec.OpenMonitoring != nil, updateMonitoring},
		change{spec.StorageMode != nil, updateStorage},
		change{spec.Rebalancing != nil, updateRebalancing},
	)
}

// changeBrokers picks among the operations that the brokers' settings make up. c.Spec holds only what changes.
func changeBrokers(ctx context.Context, c *call) error {
	changes := c.Spec.BrokerNodeGroupInfo
	whole, err := merged(c.Observed.BrokerNodeGroupInfo, changes)
	if err != nil {
		return err
	}
	changed, access := convert.Value(changes.ConnectivityInfo), convert.Value(whole.ConnectivityInfo)
	return startOne(ctx, c,
		change{changes.StorageInfo != nil, resize(changes.StorageInfo, whole.StorageInfo)},
		change{changed.PublicAccess != nil, connect(api.ConnectivityInfo{PublicAccess: access.PublicAccess})},
		change{changes.InstanceType != nil, retype},
		change{changed.VPCConnectivity != nil, connect(api.ConnectivityInfo{VPCConnectivity: access.VPCConnectivity})},
		change{changed.NetworkType != nil, connect(api.ConnectivityInfo{NetworkType: access.NetworkType})},
	)
}

// resize sends the size only if it is to grow: an autoscaler may have taken it past spec.
func resize(changes, whole *api.StorageInfo) op {
	return func(ctx context.Context, c *call) error {
		changed := convert.Value(changes.EBSStorageInfo)
		volume := types.BrokerEBSVolumeInfo{KafkaBrokerNodeId: new("All"), VolumeSizeGB: changed.VolumeSize}
		if changed.ProvisionedThroughput != nil {
			volume.ProvisionedThroughput = new(provisionedThroughputToSDK(*whole.EBSStorageInfo.ProvisionedThroughput))
			if !convert.Value(volume.ProvisionedThroughput.Enabled) {
				volume.ProvisionedThroughput.VolumeThroughput = nil
			}
		}
		output, err := c.Client.UpdateBrokerStorage(ctx, &sdk.UpdateBrokerStorageInput{
			ClusterArn: &c.ARN, CurrentVersion: c.Status.CurrentVersion,
			TargetBrokerEBSVolumeInfo: []types.BrokerEBSVolumeInfo{volume},
		})
		c.Status.Operation = &api.ClusterOperationInfo{OperationARN: convert.Value(output).ClusterOperationArn}
		return err
	}
}

func retype(ctx context.Context, c *call) error {
	output, err := c.Client.UpdateBrokerType(ctx, &sdk.UpdateBrokerTypeInput{
		ClusterArn: &c.ARN, CurrentVersion: c.Status.CurrentVersion,
		TargetInstanceType: c.Spec.BrokerNodeGroupInfo.InstanceType,
	})
	c.Status.Operation = &api.ClusterOperationInfo{OperationARN: convert.Value(output).ClusterOperationArn}
	return err
}

func connect(access api.ConnectivityInfo) op {
	return func(ctx context.Context, c *call) error {
		output, err := c.Client.UpdateConnectivity(ctx, &sdk.UpdateConnectivityInput{
			ClusterArn: &c.ARN, CurrentVersion: c.Status.CurrentVersion, ConnectivityInfo: new(connectivityInfoToSDK(access)),
		})
		c.Status.Operation = &api.ClusterOperationInfo{OperationARN: convert.Value(output).ClusterOperationArn}
		return err
	}
}
