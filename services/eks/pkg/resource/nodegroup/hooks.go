package nodegroup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/eks/internal/kubeversion"
)

const sizeManager, autoscaler, controller = "desired-size-managed-by", "external-autoscaler", "ack-eks-controller"

func isAutoscaled(c *call) bool { return strings.EqualFold(c.Annotations[sizeManager], autoscaler) }

// observe hides the values that something other than spec decides.
func observe(c *call, group *types.Nodegroup) error {
	have, want := c.Observed, c.Desired
	if isAutoscaled(c) && have.ScalingConfig != nil {
		have.ScalingConfig.DesiredSize = convert.Value(want.ScalingConfig).DesiredSize
	}
	observeTemplateVersion(c)
	// A custom image decides both versions. Those that spec once copied from EKS fall behind with each new image.
	if group.AmiType == types.AMITypesCustom {
		if _, err := kubeversion.Next(aws.ToString(want.Version), aws.ToString(have.Version)); err != nil {
			have.Version = want.Version
		}
		if want.ReleaseVersion == nil || strings.HasPrefix(*want.ReleaseVersion, "ami-") {
			have.ReleaseVersion = want.ReleaseVersion
		}
	}
	return nil
}

// prepareCreate leaves out what EKS reports and does not take, and adds what it wants beside the rest.
func prepareCreate(c *call, input *sdk.CreateNodegroupInput) error {
	if strings.HasPrefix(aws.ToString(input.ReleaseVersion), "ami-") {
		input.Version, input.ReleaseVersion = nil, nil
	}
	if input.AmiType == types.AMITypesCustom {
		input.Version = nil
	}
	input.DiskSize = convert.NonZero(aws.ToInt32(input.DiskSize))
	if access := input.RemoteAccess; access != nil && access.Ec2SshKey == nil && len(access.SourceSecurityGroups) == 0 {
		input.RemoteAccess = nil
	}
	if scaling := input.ScalingConfig; scaling != nil && scaling.MinSize != nil && scaling.MaxSize != nil &&
		(scaling.DesiredSize == nil || isAutoscaled(c)) {
		scaling.DesiredSize = new(withinLimits(aws.ToInt32(scaling.DesiredSize), scaling))
	}
	limitUnavailable(input.UpdateConfig)
	nameTemplateOnce(input.LaunchTemplate)
	return nil
}

// limitUnavailable adds EKS's default, since it takes a strategy only with a count or a percentage.
func limitUnavailable(config *types.NodegroupUpdateConfig) {
	if config != nil && config.MaxUnavailable == nil && config.MaxUnavailablePercentage == nil {
		config.MaxUnavailable = aws.Int32(1)
	}
}

func prepareRollout(c *call, input *sdk.UpdateNodegroupVersionInput) error {
	input.Force = convert.Value(c.Flag("force-update-version"))
	nameTemplateOnce(input.LaunchTemplate)
	image := aws.ToString(c.Observed.AMIType)
	if image == string(types.AMITypesCustom) {
		if input.LaunchTemplate == nil {
			return parts.Invalidf("this node group has a custom image, which decides spec.version and spec.releaseVersion; change spec.launchTemplate.version instead")
		}
		input.Version, input.ReleaseVersion = nil, nil
		return nil
	}
	if input.Version != nil {
		if _, err := kubeversion.Next(*input.Version, aws.ToString(c.Observed.Version)); err != nil {
			return err
		}
	}
	// Left out, these would mean the cluster's version and the latest image.
	input.Version, input.ReleaseVersion = cmp.Or(input.Version, c.Observed.Version), c.Desired.ReleaseVersion
	if release := input.ReleaseVersion; release != nil && strings.HasPrefix(image, "AL2") && !strings.HasPrefix(*release, aws.ToString(input.Version)+".") {
		return parts.Invalidf("spec.releaseVersion is %q, which is no release of Kubernetes %s; change it and spec.version together, or remove it", *release, aws.ToString(input.Version))
	}
	return nil
}

func prepareConfig(c *call, input *sdk.UpdateNodegroupConfigInput) error {
	if want := c.Spec.Labels; want != nil {
		removed := sets.KeySet(c.Observed.Labels).Difference(sets.KeySet(want))
		input.Labels = &types.UpdateLabelsPayload{AddOrUpdateLabels: want, RemoveLabels: slices.Sorted(maps.Keys(removed))}
	}
	if want := convert.Slice(c.Spec.Taints, taintToSDK); want != nil {
		removed := convert.Where(convert.Slice(c.Observed.Taints, taintToSDK), func(old types.Taint) bool {
			return !slices.ContainsFunc(want, func(t types.Taint) bool {
				return aws.ToString(t.Key) == aws.ToString(old.Key) && t.Effect == old.Effect
			})
		})
		input.Taints = &types.UpdateTaintsPayload{AddOrUpdateTaints: want, RemoveTaints: removed}
	}
	limitUnavailable(input.UpdateConfig)
	if input.ScalingConfig == nil {
		return nil
	}
	return prepareSize(c, input.ScalingConfig)
}

// prepareSize sends a size that spec does not decide only to bring it within new limits.
func prepareSize(c *call, scaling *types.NodegroupScalingConfig) error {
	manager := cmp.Or(strings.ToLower(c.Annotations[sizeManager]), controller)
	if manager != autoscaler && manager != controller {
		return parts.Invalidf("eks.services.k8s.aws/%s is %q, and must be %q or %q", sizeManager, manager, autoscaler, controller)
	}
	if manager == autoscaler || convert.Value(c.Desired.ScalingConfig).DesiredSize == nil {
		size := aws.ToInt32(c.Status.DesiredSize)
		scaling.DesiredSize = nil
		if within := withinLimits(size, scaling); within != size {
			scaling.DesiredSize = &within
		}
	}
	return nil
}

func withinLimits(size int32, scaling *types.NodegroupScalingConfig) int32 {
	return min(max(size, aws.ToInt32(scaling.MinSize)), aws.ToInt32(scaling.MaxSize))
}
