package fakeeks

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// setting is one type of update to a cluster.
type setting struct {
	asked   bool
	refusal error
	apply   func()
}

// UpdateClusterConfig implements the operation.
func (f *Fake) UpdateClusterConfig(
	_ context.Context, in *eks.UpdateClusterConfigInput,
) (*eks.UpdateClusterConfigOutput, error) {
	c, err := f.cluster(in.Name)
	if err != nil {
		return nil, err
	}
	asked := convert.Where(c.settings(in), func(s setting) bool { return s.asked })
	// Reported in kubernetes-sigs/cluster-api-provider-aws#3553: a call makes one type of update.
	if len(asked) != 1 {
		return nil, invalid("Only one type of update can be allowed.")
	}
	if asked[0].refusal != nil {
		return nil, asked[0].refusal
	}
	u, err := f.change(c, 2*time.Minute, asked[0].apply)
	return &eks.UpdateClusterConfigOutput{Update: u}, err
}

func (c *cluster) settings(in *eks.UpdateClusterConfigInput) []setting {
	vpc, mode := convert.Value(in.ResourcesVpcConfig), convert.Value(in.AccessConfig).AuthenticationMode
	auto := autoMode{in.ComputeConfig, in.StorageConfig, convert.Value(in.KubernetesNetworkConfig).ElasticLoadBalancing}
	return []setting{
		{vpc.SubnetIds != nil || vpc.SecurityGroupIds != nil, checkNetwork(vpc.SubnetIds, vpc.SecurityGroupIds), func() {
			c.ResourcesVpcConfig.SubnetIds = reordered(vpc.SubnetIds)
			c.ResourcesVpcConfig.SecurityGroupIds = reordered(vpc.SecurityGroupIds)
		}},
		{vpc.EndpointPublicAccess != nil || vpc.EndpointPrivateAccess != nil || vpc.PublicAccessCidrs != nil,
			c.checkEndpoint(&vpc), func() { c.setEndpoint(&vpc) }},
		{vpc.ControlPlaneEgressMode != "", checkEgress(vpc.ControlPlaneEgressMode), func() {
			c.ResourcesVpcConfig.ControlPlaneEgressMode = vpc.ControlPlaneEgressMode
		}},
		{in.AccessConfig != nil, c.checkAuthentication(mode), func() { c.AccessConfig.AuthenticationMode = mode }},
		{in.ComputeConfig != nil || in.StorageConfig != nil || in.KubernetesNetworkConfig != nil,
			c.checkAutoModeUpdate(auto), func() { c.setAutoMode(auto) }},
		{in.RemoteNetworkConfig != nil, checkRemoteNetworks(in.RemoteNetworkConfig), func() {
			c.setRemoteNetworks(in.RemoteNetworkConfig)
		}},
		{in.Logging != nil, nil, func() { c.setLogs(in.Logging) }},
		{in.DeletionProtection != nil, nil, func() { c.DeletionProtection = in.DeletionProtection }},
		{in.UpgradePolicy != nil, nil, func() { c.UpgradePolicy.SupportType = in.UpgradePolicy.SupportType }},
		{in.ControlPlaneScalingConfig != nil, nil, func() { c.ControlPlaneScalingConfig = in.ControlPlaneScalingConfig }},
		{in.ZonalShiftConfig != nil, nil, func() {
			c.ZonalShiftConfig = &types.ZonalShiftConfigResponse{Enabled: in.ZonalShiftConfig.Enabled}
		}},
		{in.KubeApiServerConfig != nil || in.KubeControllerManagerConfig != nil ||
			in.KubeSchedulerConfig != nil, nil, func() {
			c.setComponents(in.KubeApiServerConfig, in.KubeControllerManagerConfig, in.KubeSchedulerConfig)
		}},
	}
}

func checkNetwork(subnets, groups []string) error {
	// API reference, CreateCluster: at least two subnets, and at most five security groups.
	if len(subnets) < 2 || len(groups) > 5 {
		return invalid("A cluster needs at least two subnets, and takes at most five security groups")
	}
	return nil
}

func checkEgress(mode types.ControlPlaneEgressModeType) error {
	// API reference, VpcConfigRequest: there is no way back to egress that AWS manages.
	if mode == types.ControlPlaneEgressModeTypeAwsManaged {
		return invalid("The egress mode cannot be changed to AWS_MANAGED")
	}
	return nil
}

func (c *cluster) checkAuthentication(mode types.AuthenticationMode) error {
	// Assumed: the mode moves one place at a time, and never back.
	order := []types.AuthenticationMode{"CONFIG_MAP", "API_AND_CONFIG_MAP", "API"}
	if have := c.AccessConfig.AuthenticationMode; slices.Index(order, mode) != slices.Index(order, have)+1 {
		return invalid("Unsupported authentication mode update from %s to %s", have, mode)
	}
	return nil
}

func withEndpoint(vpc types.VpcConfigResponse, in *types.VpcConfigRequest) types.VpcConfigResponse {
	vpc.EndpointPublicAccess = *cmp.Or(in.EndpointPublicAccess, &vpc.EndpointPublicAccess)
	vpc.EndpointPrivateAccess = *cmp.Or(in.EndpointPrivateAccess, &vpc.EndpointPrivateAccess)
	switch {
	// Reported in pulumi/pulumi-eks#1436: the blocks are ignored while the public endpoint is off.
	// Reported in aws/containers-roadmap#2002: those that it had stay listed, and a cluster born private has none.
	case !vpc.EndpointPublicAccess:
	case len(in.PublicAccessCidrs) > 0:
		vpc.PublicAccessCidrs = reordered(in.PublicAccessCidrs)
	// API reference, VpcConfigRequest: by default every address is let in.
	case len(vpc.PublicAccessCidrs) == 0:
		vpc.PublicAccessCidrs = []string{"0.0.0.0/0"}
	}
	return vpc
}

func (c *cluster) setEndpoint(in *types.VpcConfigRequest) {
	*c.ResourcesVpcConfig = withEndpoint(*c.ResourcesVpcConfig, in)
}

func (c *cluster) checkEndpoint(in *types.VpcConfigRequest) error {
	have, next := c.ResourcesVpcConfig, withEndpoint(*c.ResourcesVpcConfig, in)
	// Reported in eksctl-io/eksctl#4043: an update of the endpoint that changes nothing is refused.
	if have.EndpointPublicAccess == next.EndpointPublicAccess &&
		have.EndpointPrivateAccess == next.EndpointPrivateAccess &&
		sameItems(have.PublicAccessCidrs, next.PublicAccessCidrs) {
		return invalid("Cluster is already at the desired configuration")
	}
	return nil
}

func (c *cluster) setLogs(in *types.Logging) {
	// Assumed: a log that is not named stays as it is, and all are reported in two groups.
	enabled := map[types.LogType]bool{}
	for _, setup := range slices.Concat(convert.Value(c.Logging).ClusterLogging, convert.Value(in).ClusterLogging) {
		for _, log := range setup.Types {
			enabled[log] = aws.ToBool(setup.Enabled)
		}
	}
	c.Logging = &types.Logging{}
	for _, on := range []bool{true, false} {
		logs := convert.Where(types.LogType("").Values(), func(log types.LogType) bool { return enabled[log] == on })
		if len(logs) > 0 {
			c.Logging.ClusterLogging = append(c.Logging.ClusterLogging, types.LogSetup{Enabled: &on, Types: logs})
		}
	}
}

func checkRemoteNetworks(in *types.RemoteNetworkConfigRequest) error {
	// API reference, UpdateClusterConfig: the setting is removed by naming both lists, each empty.
	if in != nil && len(in.RemoteNodeNetworks) == 0 && (in.RemoteNodeNetworks == nil || in.RemotePodNetworks == nil) {
		return invalid("remoteNetworkConfig needs remoteNodeNetworks, or both lists empty")
	}
	return nil
}

func (c *cluster) setRemoteNetworks(in *types.RemoteNetworkConfigRequest) {
	if c.RemoteNetworkConfig = nil; in != nil && len(in.RemoteNodeNetworks) > 0 {
		c.RemoteNetworkConfig = new(types.RemoteNetworkConfigResponse(*in))
	}
}

func (c *cluster) setComponents(
	server *types.KubeApiServerConfigRequest, manager *types.KubeControllerManagerConfigRequest,
	scheduler *types.KubeSchedulerConfigRequest,
) {
	if server != nil {
		c.KubeApiServerConfig = new(types.KubeApiServerConfigResponse(*server))
	}
	if scheduler != nil {
		c.KubeSchedulerConfig = new(types.KubeSchedulerConfigResponse(*scheduler))
	}
	if manager != nil {
		c.KubeControllerManagerConfig = &types.KubeControllerManagerConfigResponse{
			HorizontalPodAutoscalerControllerConfig: (*types.HorizontalPodAutoscalerControllerConfigResponse)(
				manager.HorizontalPodAutoscalerControllerConfig),
			PodGcControllerConfig: (*types.PodGcControllerConfigResponse)(manager.PodGcControllerConfig),
		}
	}
}
