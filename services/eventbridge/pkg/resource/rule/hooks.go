package rule

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/eventbridge/apis/v1alpha1"
)

func nameTargets(c *call, input *sdk.RemoveTargetsInput) error {
	input.Ids = convert.Pluck(c.Spec.Targets, func(target api.Target) *string { return target.ID })
	return nil
}
