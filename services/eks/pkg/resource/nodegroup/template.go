package nodegroup

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// nameTemplateOnce keeps only one of the id and the name. EKS reports both, and refuses both.
func nameTemplateOnce(template *types.LaunchTemplateSpecification) {
	if template != nil && template.Id != nil {
		template.Name = nil
	}
}

// observeTemplateVersion shows $Latest or $Default in place of the number that EKS made of it. Spec is taken at its
// word when the group is first seen, so that only an edit replaces the nodes.
func observeTemplateVersion(c *call) {
	have, want := c.Observed.LaunchTemplate, convert.Value(c.Desired.LaunchTemplate).Version
	if have == nil {
		return
	}
	given := cmp.Or(c.Status.LaunchTemplateVersion, want)
	if !isAlias(given) || want != nil && !isAlias(want) || templateRolloutFailed(c) {
		given = have.Version
	}
	c.Status.LaunchTemplateVersion = given
	if isAlias(want) {
		have.Version = given
	}
}

func isAlias(version *string) bool { return strings.HasPrefix(convert.Value(version), "$") }

func templateRolloutFailed(c *call) bool {
	update := convert.Value(c.Status.Update)
	return convert.OneOf(c.Status.LaunchTemplateUpdateID, convert.Value(update.ID)) &&
		convert.OneOf(update.Status, string(types.UpdateStatusFailed), string(types.UpdateStatusCancelled))
}

// rollOut notes the template's version once EKS has accepted it.
func rollOut(ctx context.Context, c *call, next op) error {
	return followCluster(ctx, c, func(ctx context.Context, c *call) error {
		err := next(ctx, c)
		if template := c.Spec.LaunchTemplate; err == nil && template != nil {
			c.Status.LaunchTemplateVersion = template.Version
			c.Status.LaunchTemplateUpdateID = convert.Value(c.Status.Update).ID
		}
		return err
	})
}
