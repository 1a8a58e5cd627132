package secret

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// switchRotation sets the schedule, or ends it.
func switchRotation(ctx context.Context, c *call, next op) error {
	if !aws.ToBool(c.Spec.RotationEnabled) {
		_, err := c.Client.CancelRotateSecret(ctx, &sdk.CancelRotateSecretInput{SecretId: c.Spec.Name})
		return err
	}
	// AWS keeps the function and the schedule that it is not sent.
	c.Spec.RotationLambdaARN, c.Spec.RotationRules = c.Desired.RotationLambdaARN, c.Desired.RotationRules
	switch rules := c.Spec.RotationRules; {
	case rules == nil && c.Status.RotationRules == nil:
		return parts.Invalidf("rotation needs a schedule in spec.rotationRules")
	case rules != nil && (rules.AutomaticallyAfterDays == nil) == (rules.ScheduleExpression == nil):
		return parts.Invalidf("spec.rotationRules needs automaticallyAfterDays or scheduleExpression, and not both")
	}
	return next(ctx, c)
}

// observeRotation shows the schedule as it can be sent. AWS works out days for an expression, but takes only one.
func observeRotation(c *call) {
	if rules := c.Observed.RotationRules; rules != nil && aws.ToString(rules.ScheduleExpression) != "" {
		rules.AutomaticallyAfterDays = nil
	}
}
