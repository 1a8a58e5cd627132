package inventory

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// judgeGroup passes over the groups that another of AWS's services makes and changes.
func judgeGroup(_ context.Context, _ *call, group types.AutoScalingGroup, listed *parts.Listed) {
	listed.ManagedBy = convert.Value(convert.Value(group.Operator).Principal)
	for _, tag := range group.Tags {
		if convert.OneOf(tag.Key, "eks:nodegroup-name") {
			listed.ManagedBy = "the EKS node group " + convert.Value(tag.Value)
		}
	}
}
