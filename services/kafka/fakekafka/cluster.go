package fakekafka

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/harness/fake"
)

type cluster struct {
	types.Cluster
	secrets               []string
	policy, policyVersion *string
	// picks counts the choices of bootstrap brokers.
	picks int
}

func (f *Fake) cluster(arn string) (*cluster, error) {
	f.agenda.CatchUp()
	for _, c := range f.clusters {
		if *c.ClusterArn == arn {
			return c, nil
		}
	}
	return nil, missing()
}

// Assumed: the first API's reads and the updates refuse a serverless cluster.
func (f *Fake) provisioned(arn string) (*cluster, error) {
	c, err := f.cluster(arn)
	if err == nil && c.Provisioned == nil {
		err = badRequest("This operation cannot be performed on serverless clusters.")
	}
	return c, err
}

func (f *Fake) CreateCluster(ctx context.Context, in *kafka.CreateClusterInput) (*kafka.CreateClusterOutput, error) {
	out, err := f.CreateClusterV2(ctx, &kafka.CreateClusterV2Input{
		ClusterName: in.ClusterName, Tags: in.Tags, Provisioned: &types.ProvisionedRequest{
			BrokerNodeGroupInfo: in.BrokerNodeGroupInfo, ClientAuthentication: in.ClientAuthentication,
			ConfigurationInfo: in.ConfigurationInfo, EncryptionInfo: in.EncryptionInfo, KafkaVersion: in.KafkaVersion,
			EnhancedMonitoring: in.EnhancedMonitoring, LoggingInfo: in.LoggingInfo, OpenMonitoring: in.OpenMonitoring,
			NumberOfBrokerNodes: in.NumberOfBrokerNodes, Rebalancing: in.Rebalancing, StorageMode: in.StorageMode,
		},
	})
	if err != nil {
		return nil, err
	}
	return &kafka.CreateClusterOutput{ClusterArn: out.ClusterArn, State: out.State}, nil
}

func (f *Fake) CreateClusterV2(
	_ context.Context, in *kafka.CreateClusterV2Input,
) (*kafka.CreateClusterV2Output, error) {
	f.agenda.CatchUp()
	// Reported in aws-controllers-k8s/community#2943: a name is unique.
	if slices.ContainsFunc(f.clusters, func(c *cluster) bool { return *c.ClusterName == *in.ClusterName }) {
		return nil, nameTaken()
	}
	c := &cluster{Cluster: types.Cluster{ClusterName: in.ClusterName, State: "CREATING", CurrentVersion: f.unique("K")}}
	if request := in.Serverless; request != nil {
		c.ClusterType = types.ClusterTypeServerless
		c.Serverless = &types.Serverless{VpcConfigs: request.VpcConfigs, ClientAuthentication: request.ClientAuthentication}
	} else if err := checkPrivate(convert.Value(in.Provisioned.BrokerNodeGroupInfo.ConnectivityInfo)); err != nil {
		return nil, err
	} else {
		c.ClusterType, c.Provisioned = types.ClusterTypeProvisioned, f.provision(in.Provisioned)
	}
	c.ClusterArn, c.Tags = f.identify("cluster/"+*in.ClusterName, in.Tags)
	f.clusters = append(f.clusters, c)
	f.agenda.After(5*time.Minute, func() { c.State = types.ClusterStateActive })
	return &kafka.CreateClusterV2Output{ClusterArn: c.ClusterArn, State: c.State}, nil
}

func checkPrivate(access types.ConnectivityInfo) error {
	// Reported in hashicorp/terraform-provider-aws#31271: a cluster cannot start out public.
	if access.PublicAccess != nil && aws.ToString(access.PublicAccess.Type) != "DISABLED" {
		return badRequest("When creating a cluster, the only valid value for the Type parameter in PublicAccess is DISABLED.")
	}
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#1775: nor with multi-VPC access.
	sasl := convert.Value(convert.Value(convert.Value(access.VpcConnectivity).ClientAuthentication).Sasl)
	if aws.ToBool(convert.Value(sasl.Iam).Enabled) || aws.ToBool(convert.Value(sasl.Scram).Enabled) {
		return badRequest("When creating a cluster, all vpcConnectivity auth schemes must be disabled.")
	}
	return nil
}

// API reference, CreateCluster: MSK supplies a key, and encrypts in transit by default. Assumed: the other defaults.
func (f *Fake) provision(in *types.ProvisionedRequest) *types.Provisioned {
	brokers, encryption := in.BrokerNodeGroupInfo, convert.Value(in.EncryptionInfo)
	slices.Reverse(brokers.ClientSubnets)
	brokers.BrokerAZDistribution, brokers.ZoneIds = "DEFAULT", []string{"usw2-az1", "usw2-az2"}
	convert.Ensure(&brokers.ConnectivityInfo).PublicAccess = &types.PublicAccess{Type: new("DISABLED")}
	volume := convert.Ensure(&convert.Ensure(&brokers.StorageInfo).EbsStorageInfo)
	volume.VolumeSize = cmp.Or(volume.VolumeSize, new(int32(1000)))
	key, transit := convert.Ensure(&encryption.EncryptionAtRest), convert.Ensure(&encryption.EncryptionInTransit)
	key.DataVolumeKMSKeyId = cmp.Or(key.DataVolumeKMSKeyId, new(f.ARN("kms", "key/managed")))
	transit.ClientBroker, transit.InCluster = cmp.Or(transit.ClientBroker, "TLS"), cmp.Or(transit.InCluster, new(true))
	configured := convert.Value(in.ConfigurationInfo)
	return &types.Provisioned{
		BrokerNodeGroupInfo: brokers, NumberOfBrokerNodes: in.NumberOfBrokerNodes, EncryptionInfo: &encryption,
		ClientAuthentication: in.ClientAuthentication, EnhancedMonitoring: cmp.Or(in.EnhancedMonitoring, "DEFAULT"),
		LoggingInfo: in.LoggingInfo, OpenMonitoring: in.OpenMonitoring, Rebalancing: in.Rebalancing,
		StorageMode: cmp.Or(in.StorageMode, "LOCAL"),
		CurrentBrokerSoftwareInfo: &types.BrokerSoftwareInfo{
			KafkaVersion: in.KafkaVersion, ConfigurationArn: configured.Arn, ConfigurationRevision: configured.Revision,
		},
	}
}

func (c *cluster) info() types.ClusterInfo {
	p := c.Provisioned
	return types.ClusterInfo{
		ClusterArn: c.ClusterArn, ClusterName: c.ClusterName, State: c.State, CurrentVersion: c.CurrentVersion, Tags: c.Tags,
		BrokerNodeGroupInfo: p.BrokerNodeGroupInfo, ClientAuthentication: p.ClientAuthentication,
		CurrentBrokerSoftwareInfo: p.CurrentBrokerSoftwareInfo, EncryptionInfo: p.EncryptionInfo,
		EnhancedMonitoring: p.EnhancedMonitoring, LoggingInfo: p.LoggingInfo, NumberOfBrokerNodes: p.NumberOfBrokerNodes,
		Rebalancing: p.Rebalancing, StorageMode: p.StorageMode,
		OpenMonitoring: convert.Ptr(p.OpenMonitoring, func(in types.OpenMonitoringInfo) types.OpenMonitoring {
			return types.OpenMonitoring{Prometheus: &types.Prometheus{
				JmxExporter:  (*types.JmxExporter)(in.Prometheus.JmxExporter),
				NodeExporter: (*types.NodeExporter)(in.Prometheus.NodeExporter),
			}}
		}),
	}
}

func (f *Fake) DescribeCluster(
	_ context.Context, in *kafka.DescribeClusterInput,
) (*kafka.DescribeClusterOutput, error) {
	c, err := f.provisioned(*in.ClusterArn)
	if err != nil {
		return nil, err
	}
	return &kafka.DescribeClusterOutput{ClusterInfo: new(c.info())}, nil
}

func (f *Fake) DescribeClusterV2(
	_ context.Context, in *kafka.DescribeClusterV2Input,
) (*kafka.DescribeClusterV2Output, error) {
	c, err := f.cluster(*in.ClusterArn)
	if err != nil {
		return nil, err
	}
	return &kafka.DescribeClusterV2Output{ClusterInfo: &c.Cluster}, nil
}

func (f *Fake) ListClusters(_ context.Context, in *kafka.ListClustersInput) (*kafka.ListClustersOutput, error) {
	f.agenda.CatchUp()
	all := []types.ClusterInfo{}
	for _, c := range f.clusters {
		if c.Provisioned != nil {
			all = append(all, c.info())
		}
	}
	page, next := fake.Page(all, in.NextToken, 2)
	return &kafka.ListClustersOutput{ClusterInfoList: page, NextToken: next}, nil
}

func (f *Fake) ListClustersV2(_ context.Context, in *kafka.ListClustersV2Input) (*kafka.ListClustersV2Output, error) {
	f.agenda.CatchUp()
	all := []types.Cluster{}
	for _, c := range f.clusters {
		if in.ClusterTypeFilter == nil || *in.ClusterTypeFilter == string(c.ClusterType) {
			all = append(all, c.Cluster)
		}
	}
	page, next := fake.Page(all, in.NextToken, 2)
	return &kafka.ListClustersV2Output{ClusterInfoList: page, NextToken: next}, nil
}

func (f *Fake) GetBootstrapBrokers(
	_ context.Context, in *kafka.GetBootstrapBrokersInput,
) (*kafka.GetBootstrapBrokersOutput, error) {
	c, err := f.cluster(*in.ClusterArn)
	if err != nil {
		return nil, err
	}
	// Reported in hashicorp/terraform-provider-aws#21393: with more than three brokers, each call picks others.
	broker := 1
	if brokers := int(aws.ToInt32(convert.Value(c.Provisioned).NumberOfBrokerNodes)); brokers > 3 {
		c.picks++
		broker += c.picks % brokers
	}
	out, host := &kafka.GetBootstrapBrokersOutput{}, fmt.Sprintf("b-%d.%s.kafka.example", broker, *c.ClusterName)
	sasl := convert.Value(convert.Value(convert.Value(c.Provisioned).ClientAuthentication).Sasl)
	if c.Serverless != nil || aws.ToBool(convert.Value(sasl.Iam).Enabled) {
		out.BootstrapBrokerStringSaslIam = new(host + ":9098")
	} else {
		out.BootstrapBrokerStringTls = new(host + ":9094")
	}
	return out, nil
}

// Assumed: a cluster cannot be deleted while it is being created or updated.
func (f *Fake) DeleteCluster(_ context.Context, in *kafka.DeleteClusterInput) (*kafka.DeleteClusterOutput, error) {
	c, err := f.cluster(*in.ClusterArn)
	if err != nil {
		return nil, err
	} else if c.State == "CREATING" || c.State == "UPDATING" {
		return nil, badRequest("You can't delete cluster in " + string(c.State) + " state.")
	}
	c.State = types.ClusterStateDeleting
	f.agenda.After(5*time.Minute, func() { f.clusters = without(f.clusters, c) })
	return &kafka.DeleteClusterOutput{ClusterArn: c.ClusterArn, State: c.State}, nil
}
