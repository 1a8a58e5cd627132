package fakesecretsmanager

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type rotation struct {
	enabled, hasRun bool
	function        *string
	rules           *types.RotationRulesType
}

// Recorded by LocalStack, test_rotate_secret_invalid_lambda_arn: a secret that never had rotation shows nothing of it.
func (f *Fake) showRotation(out *sdk.DescribeSecretOutput) {
	out.RotationEnabled, out.RotationLambdaARN, out.RotationRules = nil, nil, nil
	r := f.rotations[*out.ARN]
	if r == nil {
		return
	}
	out.RotationEnabled, out.RotationLambdaARN = new(r.enabled), r.function
	if r.rules != nil {
		out.RotationRules = new(*r.rules)
		// API reference, RotationRulesType: after a rotation, the days are worked out from an expression.
		if r.hasRun {
			out.RotationRules.AutomaticallyAfterDays = cmp.Or(r.rules.AutomaticallyAfterDays, aws.Int64(10))
		}
	}
}

// RotateSecret runs no function: a rotation stores a random value.
func (f *Fake) RotateSecret(ctx context.Context, in *sdk.RotateSecretInput) (*sdk.RotateSecretOutput, error) {
	secret, err := f.writable(ctx, in.SecretId)
	if err != nil {
		return nil, err
	}
	// API reference, RotateSecret: without the settings, those that are stored apply.
	r := *cmp.Or(f.rotations[*secret.ARN], &rotation{})
	r.enabled, r.function, r.rules = true, cmp.Or(in.RotationLambdaARN, r.function), cmp.Or(in.RotationRules, r.rules)
	switch {
	// Recorded by LocalStack, test_first_rotate_secret_with_missing_lambda_arn.
	case r.function == nil:
		return nil, &types.InvalidRequestException{
			Message: new("No Lambda rotation function ARN is associated with this secret."),
		}
	// Recorded by LocalStack, test_rotate_secret_invalid_lambda_arn.
	case *r.function == f.UnreachableFunction:
		return nil, fake.Errorf("AccessDeniedException", "Secrets Manager cannot invoke the specified Lambda function. "+
			"Ensure that the function policy grants access to the principal secretsmanager.amazonaws.com.")
	// API reference, RotationRulesType: a schedule is in days or an expression, and not both.
	case r.rules != nil && r.rules.AutomaticallyAfterDays != nil && r.rules.ScheduleExpression != nil:
		return nil, &types.InvalidParameterException{Message: new("Specify the days or an expression, but not both.")}
	}
	f.rotations[*secret.ARN] = &r
	// API reference, RotateSecret: it rotates at once unless it is told not to.
	if in.RotateImmediately == nil || *in.RotateImmediately {
		r.hasRun = true
		_, err = f.moto.PutSecretValue(ctx, &sdk.PutSecretValueInput{SecretId: secret.ARN, SecretString: new(rand.Text())})
	}
	return &sdk.RotateSecretOutput{ARN: secret.ARN, Name: secret.Name}, err
}

// CancelRotateSecret switches rotation off.
// Assumed: the function and the schedule are still shown.
func (f *Fake) CancelRotateSecret(
	ctx context.Context, in *sdk.CancelRotateSecretInput,
) (*sdk.CancelRotateSecretOutput, error) {
	secret, err := f.writable(ctx, in.SecretId)
	if err != nil {
		return nil, err
	}
	if r := f.rotations[*secret.ARN]; r != nil {
		r.enabled = false
	}
	return &sdk.CancelRotateSecretOutput{ARN: secret.ARN, Name: secret.Name}, nil
}
