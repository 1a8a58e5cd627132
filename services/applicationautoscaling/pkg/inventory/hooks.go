package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func listTargets(ctx context.Context, c *call) ([]parts.Listed, error) {
	return inEachNamespace(func(namespace types.ServiceNamespace) ([]parts.Listed, error) {
		input := &sdk.DescribeScalableTargetsInput{ServiceNamespace: namespace}
		return convert.All(ctx, sdk.NewDescribeScalableTargetsPaginator(c.Client, input),
			func(page *sdk.DescribeScalableTargetsOutput) []parts.Listed {
				return convert.Slice(page.ScalableTargets, func(target types.ScalableTarget) parts.Listed {
					return onTarget(namespace, target.ResourceId, target.ScalableDimension)
				})
			})
	})
}

func listPolicies(ctx context.Context, c *call) ([]parts.Listed, error) {
	return inEachNamespace(func(namespace types.ServiceNamespace) ([]parts.Listed, error) {
		input := &sdk.DescribeScalingPoliciesInput{ServiceNamespace: namespace}
		return convert.All(ctx, sdk.NewDescribeScalingPoliciesPaginator(c.Client, input),
			func(page *sdk.DescribeScalingPoliciesOutput) []parts.Listed {
				return convert.Slice(page.ScalingPolicies, func(policy types.ScalingPolicy) parts.Listed {
					listed := onTarget(namespace, policy.ResourceId, policy.ScalableDimension)
					listed.Fields["spec.policyName"] = convert.Value(policy.PolicyName)
					return listed
				})
			})
	})
}

// inEachNamespace passes over a namespace that the endpoint refuses: not every region has every service.
func inEachNamespace(list func(types.ServiceNamespace) ([]parts.Listed, error)) (all []parts.Listed, _ error) {
	for _, namespace := range types.ServiceNamespace("").Values() {
		listed, err := list(namespace)
		if err != nil && !parts.HasCode(err, "ValidationException") {
			return nil, err
		}
		all = append(all, listed...)
	}
	return all, nil
}

func onTarget(namespace types.ServiceNamespace, resource *string, dimension types.ScalableDimension) parts.Listed {
	return parts.Listed{Fields: map[parts.Path]string{
		"spec.serviceNamespace":  string(namespace),
		"spec.resourceID":        convert.Value(resource),
		"spec.scalableDimension": string(dimension),
	}}
}
