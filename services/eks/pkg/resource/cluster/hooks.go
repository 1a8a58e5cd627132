package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/eks/apis/v1alpha1"
	"github.com/ackord/ackord/services/eks/internal/kubeversion"
)

// observe stands in for settings that have no effect at present, and that EKS may not report.
func observe(c *call, _ *types.Cluster) error {
	if vpc := c.Observed.ResourcesVPCConfig; vpc != nil {
		want := convert.Value(c.Desired.ResourcesVPCConfig).PublicAccessCIDRs
		// EKS ignores the blocks while the public endpoint is off. They are sent with the change that opens it.
		ignored := !aws.ToBool(vpc.EndpointPublicAccess)
		// It answers an empty list with its default.
		defaulted := len(want) == 0 && slices.Contains(vpc.PublicAccessCIDRs, "0.0.0.0/0")
		if want != nil && (ignored || defaulted) {
			vpc.PublicAccessCIDRs = want
		}
	}
	// The role serves only the built-in node pools.
	if want, have := c.Desired.ComputeConfig, c.Observed.ComputeConfig; want != nil && have != nil &&
		want.NodePools != nil && len(want.NodePools)+len(have.NodePools) == 0 {
		have.NodeRoleARN = want.NodeRoleARN
	}
	if want := convert.Value(c.Desired.AccessConfig).BootstrapClusterCreatorAdminPermissions; want != nil {
		have := convert.Ensure(&c.Observed.AccessConfig)
		have.BootstrapClusterCreatorAdminPermissions = cmp.Or(have.BootstrapClusterCreatorAdminPermissions, want)
	}
	return nil
}

func enabledLogs(logging *api.Logging) sets.Set[string] {
	enabled := sets.New[string]()
	for _, setup := range convert.Value(logging).ClusterLogging {
		if aws.ToBool(setup.Enabled) {
			enabled.Insert(setup.Types...)
		}
	}
	return enabled
}

// keepEnabledLogs makes one entry of the logs that are on. EKS regroups them, and adds those that are off.
func keepEnabledLogs(spec *api.ClusterSpec) {
	if enabled := enabledLogs(spec.Logging); len(enabled) > 0 {
		spec.Logging.ClusterLogging = []api.LogSetup{{Enabled: new(true), Types: sets.List(enabled)}}
	} else if convert.Value(spec.Logging).ClusterLogging != nil {
		spec.Logging.ClusterLogging = []api.LogSetup{}
	}
}

// disableOtherLogs is needed because a log that a request does not name stays as it is.
func disableOtherLogs(c *call, input *sdk.UpdateClusterConfigInput) error {
	if others := sets.List(enabledLogs(c.Observed.Logging).Difference(enabledLogs(c.Spec.Logging))); len(others) > 0 {
		off := types.LogSetup{Enabled: new(false), Types: convert.Slice(others, convert.Text[types.LogType])}
		input.Logging.ClusterLogging = append(input.Logging.ClusterLogging, off)
	}
	return nil
}

// pickNetworkChange sends one of the three types of update that the VPC's settings make up. The others follow.
func pickNetworkChange(c *call, input *sdk.UpdateClusterConfigInput) error {
	want, have := input.ResourcesVpcConfig, convert.Value(c.Observed.ResourcesVPCConfig)
	differ := func(a, b []string) bool { return !sets.New(a...).Equal(sets.New(b...)) }
	switch {
	case differ(want.SubnetIds, have.SubnetIDs), differ(want.SecurityGroupIds, have.SecurityGroupIDs):
		*want = types.VpcConfigRequest{SubnetIds: want.SubnetIds, SecurityGroupIds: want.SecurityGroupIds}
	case string(want.ControlPlaneEgressMode) != aws.ToString(have.ControlPlaneEgressMode):
		*want = types.VpcConfigRequest{ControlPlaneEgressMode: want.ControlPlaneEgressMode}
	default:
		want.SubnetIds, want.SecurityGroupIds, want.ControlPlaneEgressMode = nil, nil, ""
	}
	return nil
}

// nameBothNetworks is needed because EKS removes the setting only if it gets both lists, empty.
func nameBothNetworks(_ *call, input *sdk.UpdateClusterConfigInput) error {
	if networks := input.RemoteNetworkConfig; len(networks.RemoteNodeNetworks)+len(networks.RemotePodNetworks) == 0 {
		networks.RemoteNodeNetworks, networks.RemotePodNetworks = []types.RemoteNodeNetwork{}, []types.RemotePodNetwork{}
	}
	return nil
}

// stepAuthentication goes by way of both modes, since EKS does not swap one for the other.
func stepAuthentication(c *call, input *sdk.UpdateClusterConfigInput) error {
	have := types.AuthenticationMode(aws.ToString(convert.Value(c.Observed.AccessConfig).AuthenticationMode))
	if want := input.AccessConfig; have == types.AuthenticationModeConfigMap && want.AuthenticationMode == types.AuthenticationModeApi {
		want.AuthenticationMode = types.AuthenticationModeApiAndConfigMap
	}
	return nil
}

func stepVersion(c *call, input *sdk.UpdateClusterVersionInput) error {
	next, err := kubeversion.Next(aws.ToString(input.Version), aws.ToString(c.Observed.Version))
	input.Version, input.Force = &next, convert.Value(c.Flag("force-upgrade"))
	return err
}

// awaitNodegroups waits for as long as node groups are behind, since their rollouts may take hours.
func awaitNodegroups(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.FromAWS(err) && strings.Contains(err.Error(), "must be updated to match cluster version") {
		return parts.Waitf("waiting for the node groups: %v", err)
	}
	return err
}
