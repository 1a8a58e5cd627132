package secretsmanager_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "secretsmanager", suite.Probes{"secret.yaml": {
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			client, id := sdk.NewFromConfig(cfg), new(o.Field("spec.name"))
			secret, err := client.DescribeSecret(ctx, &sdk.DescribeSecretInput{SecretId: id})
			if err != nil {
				return "", suite.AbsentIf(err, "ResourceNotFoundException")
			}
			if secret.DeletedDate != nil {
				return "", suite.ErrAbsent
			}
			value, err := client.GetSecretValue(ctx, &sdk.GetSecretValueInput{SecretId: id})
			if err != nil {
				return "", err
			}
			return aws.ToString(secret.Description) + ": " + aws.ToString(value.SecretString), nil
		},
		Created: "The key of the payment provider: replace-this-value",
		Edit:    "spec: {description: Edited}",
		Edited:  "Edited: replace-this-value",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := sdk.NewFromConfig(cfg).UpdateSecret(ctx, &sdk.UpdateSecretInput{SecretId: new(o.Field("spec.name")), Description: new("Drifted")})
			return err
		},
		Delete: destroy,
	}, "rotated-secret.yaml": {
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			input := &sdk.DescribeSecretInput{SecretId: new(o.Field("spec.name"))}
			secret, err := sdk.NewFromConfig(cfg).DescribeSecret(ctx, input)
			switch {
			case err != nil:
				return "", suite.AbsentIf(err, "ResourceNotFoundException")
			case secret.DeletedDate != nil:
				return "", suite.ErrAbsent
			case !aws.ToBool(secret.RotationEnabled):
				return "off", nil
			}
			return aws.ToString(secret.RotationRules.ScheduleExpression), nil
		},
		Created: "rate(30 days)",
		Edit:    "spec: {rotationRules: {scheduleExpression: rate(7 days)}}",
		Edited:  "rate(7 days)",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			input := &sdk.CancelRotateSecretInput{SecretId: new(o.Field("spec.name"))}
			_, err := sdk.NewFromConfig(cfg).CancelRotateSecret(ctx, input)
			return err
		},
		Delete: destroy,
	}})
}

func destroy(ctx context.Context, cfg aws.Config, o suite.Object) error {
	input := &sdk.DeleteSecretInput{SecretId: new(o.Field("spec.name")), ForceDeleteWithoutRecovery: new(true)}
	_, err := sdk.NewFromConfig(cfg).DeleteSecret(ctx, input)
	return err
}
