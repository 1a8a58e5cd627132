package rule

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/eventbridge/apis/v1alpha1"
)

// sameBus allows for AWS reporting the name of a bus that it was given by ARN.
func sameBus(desired, observed string) bool {
	names := func(arn, name string) bool { return strings.HasSuffix(arn, ":event-bus/"+name) }
	return desired == observed || names(desired, observed) || names(observed, desired)
}

// omitBlanks clears a value by leaving it out, since PutRule refuses some that are empty.
func omitBlanks(_ *call, input *sdk.PutRuleInput) error {
	for _, text := range []**string{&input.EventPattern, &input.RoleArn, &input.ScheduleExpression} {
		*text = convert.NonZero(convert.Value(*text))
	}
	return nil
}

// makeRoom has old targets removed first when the rule has as many as it may.
func makeRoom(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.HasCode(err, "LimitExceededException") {
		return parts.Full(err)
	}
	return err
}

func nameTargets(c *call, input *sdk.RemoveTargetsInput) error {
	input.Ids = convert.Pluck(c.Spec.Targets, func(target api.Target) *string { return target.ID })
	return nil
}
