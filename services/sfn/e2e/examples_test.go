package sfn_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func arnOf(o suite.Object) *string { return new(o.Field("status.ackResourceMetadata.arn")) }

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "sfn", suite.Probes{
		"activity.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				client := sdk.NewFromConfig(cfg)
				if _, err := client.DescribeActivity(ctx,
					&sdk.DescribeActivityInput{ActivityArn: arnOf(o)}); err != nil {
					return "", suite.AbsentIf(err, "ActivityDoesNotExist")
				}
				out, err := client.ListTagsForResource(ctx, &sdk.ListTagsForResourceInput{ResourceArn: arnOf(o)})
				if err != nil {
					return "", err
				}
				for _, tag := range out.Tags {
					if *tag.Key == "team" {
						return *tag.Value, nil
					}
				}
				return "", nil
			},
			Created: "checkout", Edit: "spec: {tags: {team: packing}}", Edited: "packing",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UntagResource(ctx,
					&sdk.UntagResourceInput{ResourceArn: arnOf(o), TagKeys: []string{"team"}})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteActivity(ctx, &sdk.DeleteActivityInput{ActivityArn: arnOf(o)})
				return err
			},
		},
		"state-machine.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).DescribeStateMachine(ctx,
					&sdk.DescribeStateMachineInput{StateMachineArn: arnOf(o)})
				if err != nil {
					return "", suite.AbsentIf(err, "StateMachineDoesNotExist")
				}
				return fmt.Sprint(out.TracingConfiguration.Enabled), nil
			},
			Created: "false", Edit: "spec: {tracingConfiguration: {enabled: true}}", Edited: "true",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdateStateMachine(ctx, &sdk.UpdateStateMachineInput{
					StateMachineArn: arnOf(o), RoleArn: new(roleARN),
					TracingConfiguration: &types.TracingConfiguration{},
				})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteStateMachine(ctx,
					&sdk.DeleteStateMachineInput{StateMachineArn: arnOf(o)})
				return err
			},
		},
		"state-machine-alias.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).DescribeStateMachineAlias(ctx,
					&sdk.DescribeStateMachineAliasInput{StateMachineAliasArn: arnOf(o)})
				if err != nil {
					return "", suite.AbsentIf(err, "ResourceNotFound")
				}
				return aws.ToString(out.Description), nil
			},
			Created: "Takes the traffic", Edit: "spec: {description: Edited}", Edited: "Edited",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdateStateMachineAlias(ctx,
					&sdk.UpdateStateMachineAliasInput{StateMachineAliasArn: arnOf(o), Description: new("other")})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteStateMachineAlias(ctx,
					&sdk.DeleteStateMachineAliasInput{StateMachineAliasArn: arnOf(o)})
				return err
			},
		},
	})
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "sfn", suite.Creation{
		Example: "state-machine-alias.yaml", NotFound: awsproxy.Error{Code: "ResourceNotFound"},
		Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			client := sdk.NewFromConfig(cfg)
			machines, err := client.ListStateMachines(ctx, nil)
			if err != nil {
				return 0, err
			}
			aliases, err := client.ListStateMachineAliases(ctx,
				&sdk.ListStateMachineAliasesInput{StateMachineArn: machines.StateMachines[0].StateMachineArn})
			if err != nil {
				return 0, err
			}
			return len(aliases.StateMachineAliases), nil
		},
	})
}
