package eventbridge_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"github.com/ackord/ackord/test/e2e/suite"
)

const notFound = "ResourceNotFoundException"

func nameOf(o suite.Object) *string { return new(o.Field("spec.name")) }

func TestExamples(t *testing.T) {
	t.Parallel()
	const edit, edited = "spec: {description: Edited}", "Edited"
	payments, other := new("payments"), new("other")
	suite.Run(t, "eventbridge", suite.Probes{
		"archive.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).DescribeArchive(ctx,
					&sdk.DescribeArchiveInput{ArchiveName: nameOf(o)})
				if err != nil {
					return "", suite.AbsentIf(err, notFound)
				}
				return aws.ToString(out.Description), nil
			},
			Created: "Keeps invoices", Edit: edit, Edited: edited,
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdateArchive(ctx,
					&sdk.UpdateArchiveInput{ArchiveName: nameOf(o), Description: other})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteArchive(ctx, &sdk.DeleteArchiveInput{ArchiveName: nameOf(o)})
				return err
			},
		},
		"endpoint.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).DescribeEndpoint(ctx, &sdk.DescribeEndpointInput{Name: nameOf(o)})
				if err != nil {
					return "", suite.AbsentIf(err, notFound)
				}
				return aws.ToString(out.Description), nil
			},
			Created: "Takes orders", Edit: edit, Edited: edited,
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdateEndpoint(ctx,
					&sdk.UpdateEndpointInput{Name: nameOf(o), Description: other})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteEndpoint(ctx, &sdk.DeleteEndpointInput{Name: nameOf(o)})
				return err
			},
		},
		"event-bus.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).DescribeEventBus(ctx, &sdk.DescribeEventBusInput{Name: nameOf(o)})
				if err != nil {
					return "", suite.AbsentIf(err, notFound)
				}
				return aws.ToString(out.Description), nil
			},
			Created: "Carries orders", Edit: edit, Edited: edited,
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdateEventBus(ctx,
					&sdk.UpdateEventBusInput{Name: nameOf(o), Description: other})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteEventBus(ctx, &sdk.DeleteEventBusInput{Name: nameOf(o)})
				return err
			},
		},
		"rule.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).DescribeRule(ctx,
					&sdk.DescribeRuleInput{EventBusName: payments, Name: nameOf(o)})
				if err != nil {
					return "", suite.AbsentIf(err, notFound)
				}
				return aws.ToString(out.Description), nil
			},
			Created: "Queues refunds", Edit: edit, Edited: edited,
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).PutRule(ctx,
					&sdk.PutRuleInput{EventBusName: payments, Name: nameOf(o), EventPattern: new(pattern)})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				client := sdk.NewFromConfig(cfg)
				_, err := client.RemoveTargets(ctx,
					&sdk.RemoveTargetsInput{EventBusName: payments, Rule: nameOf(o), Ids: []string{"queue"}})
				if err == nil {
					_, err = client.DeleteRule(ctx, &sdk.DeleteRuleInput{EventBusName: payments, Name: nameOf(o)})
				}
				return err
			},
		},
	})
}
