package addon

import (
	"context"
	"path"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/eks/apis/v1alpha1"
)

// preserveFromTheStart sends NONE for PRESERVE. They mean the same in a create, where EKS may refuse the latter.
func preserveFromTheStart(_ *call, input *sdk.CreateAddonInput) error {
	if input.ResolveConflicts == types.ResolveConflictsPreserve {
		input.ResolveConflicts = types.ResolveConflictsNone
	}
	return nil
}

// awaitCluster takes a version that is not supported for one that will be, while the cluster is being updated.
func awaitCluster(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	if !parts.FromAWS(refusal) || !strings.Contains(refusal.Error(), "version specified is not supported") {
		return refusal
	}
	output, err := c.Client.DescribeCluster(ctx, &sdk.DescribeClusterInput{Name: c.Spec.ClusterName})
	if err != nil {
		return err
	}
	if convert.Value(output.Cluster).Status == types.ClusterStatusUpdating {
		return parts.Waitf("waiting for the cluster's update: %v", refusal)
	}
	return refusal
}

// readAssociations asks after each association, since an add-on lists only their ARNs.
func readAssociations(ctx context.Context, c *call) error {
	for _, arn := range c.Status.PodIdentityAssociationARNs {
		output, err := c.Client.DescribePodIdentityAssociation(ctx, &sdk.DescribePodIdentityAssociationInput{ClusterName: c.Spec.ClusterName, AssociationId: new(path.Base(arn))})
		if parts.HasCode(err, "ResourceNotFoundException") {
			continue
		} else if err != nil {
			return err
		}
		found := output.Association
		if found == nil {
			return parts.ErrEmptyReply
		}
		c.Observed.PodIdentityAssociations = append(c.Observed.PodIdentityAssociations, api.AddonPodIdentityAssociations{RoleARN: found.RoleArn, ServiceAccount: found.ServiceAccount})
	}
	// Spec may keep a service account's role that EKS has replaced with the associations.
	if len(c.Observed.PodIdentityAssociations) > 0 && convert.Value(c.Observed.ServiceAccountRoleARN) == "" {
		c.Observed.ServiceAccountRoleARN = c.Desired.ServiceAccountRoleARN
	}
	return nil
}
