package ssm_test

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func nameOf(o suite.Object) *string { return new(o.Field("spec.name")) }

func baselineID(o suite.Object) *string { return new(o.Field("status.baselineID")) }

func valueOf(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	out, err := sdk.NewFromConfig(
		cfg,
	).GetParameter(
		ctx,
		&sdk.GetParameterInput{Name: nameOf(o), WithDecryption: new(true)},
	)
	if err != nil {
		return "", suite.AbsentIf(err, "ParameterNotFound")
	}
	return *out.Parameter.Value, nil
}

// script returns a document's content, in JSON, which is YAML too.
func script(description string) string {
	return `{"schemaVersion": "2.2", "description": "` + description + `",` +
		` "mainSteps": [{"action": "aws:runShellScript", "name": "run", "inputs": {"runCommand": ["true"]}}]}`
}

func descriptionOf(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	out, err := sdk.NewFromConfig(cfg).DescribeDocument(ctx, &sdk.DescribeDocumentInput{Name: nameOf(o)})
	if err != nil {
		return "", suite.AbsentIf(err, "InvalidDocument")
	}
	return aws.ToString(out.Document.Description), nil
}

func publishOther(ctx context.Context, cfg aws.Config, o suite.Object) error {
	client := sdk.NewFromConfig(cfg)
	out, err := client.UpdateDocument(
		ctx,
		&sdk.UpdateDocumentInput{Name: nameOf(o), Content: new(script("other")), DocumentVersion: new("$LATEST")},
	)
	if err == nil {
		_, err = client.UpdateDocumentDefaultVersion(
			ctx,
			&sdk.UpdateDocumentDefaultVersionInput{
				Name:            nameOf(o),
				DocumentVersion: out.DocumentDescription.DocumentVersion,
			},
		)
	}
	return err
}

func TestExamples(t *testing.T) {
	t.Parallel()
	fromSource := new("SyncFromSource")
	suite.Run(t, "ssm", suite.Probes{
		"parameter.yaml": {
			Read: valueOf, Created: "hello", Edit: "spec: {value: welcome}", Edited: "welcome",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).PutParameter(
					ctx,
					&sdk.PutParameterInput{
						Name:      nameOf(o),
						Value:     new("other"),
						Type:      types.ParameterTypeString,
						Overwrite: new(true),
					},
				)
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteParameter(ctx, &sdk.DeleteParameterInput{Name: nameOf(o)})
				return err
			},
		},
		"document.yaml": {
			Read: descriptionOf, Created: "Restarts the storefront",
			Edit: "spec: {content: '" + script("edited") + "'}", Edited: "edited", Drift: publishOther,
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteDocument(ctx, &sdk.DeleteDocumentInput{Name: nameOf(o)})
				return err
			},
		},
		"patch-baseline.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(
					cfg,
				).GetPatchBaseline(
					ctx,
					&sdk.GetPatchBaselineInput{BaselineId: baselineID(o)},
				)
				return aws.ToString(convert.Value(out).Description), suite.AbsentIf(err, "DoesNotExistException")
			},
			Created: "Security updates, after a week", Edit: "spec: {description: Updates}", Edited: "Updates",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdatePatchBaseline(ctx,
					&sdk.UpdatePatchBaselineInput{BaselineId: baselineID(o), Name: nameOf(o), Replace: new(true)})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(
					cfg,
				).DeletePatchBaseline(
					ctx,
					&sdk.DeletePatchBaselineInput{BaselineId: baselineID(o)},
				)
				return err
			},
		},
		"resource-data-sync.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(
					cfg,
				).ListResourceDataSync(
					ctx,
					&sdk.ListResourceDataSyncInput{SyncType: fromSource},
				)
				if err != nil || len(out.ResourceDataSyncItems) == 0 {
					return "", cmp.Or(err, suite.ErrAbsent)
				}
				return strings.Join(out.ResourceDataSyncItems[0].SyncSource.SourceRegions, " "), nil
			},
			Created: "us-west-2",
			Edit:    "spec: {syncSource: {sourceRegions: [us-west-2, eu-west-1]}}",
			Edited:  "us-west-2 eu-west-1",
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).UpdateResourceDataSync(ctx, &sdk.UpdateResourceDataSyncInput{
					SyncName: new("explorer"),
					SyncType: fromSource,
					SyncSource: &types.ResourceDataSyncSource{
						SourceType:    new("SingleAccountMultiRegions"),
						SourceRegions: []string{"us-east-1"},
					},
				})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := sdk.NewFromConfig(
					cfg,
				).DeleteResourceDataSync(
					ctx,
					&sdk.DeleteResourceDataSyncInput{SyncName: new("explorer"), SyncType: fromSource},
				)
				return err
			},
		},
	})
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "ssm", suite.Creation{
		Example: "patch-baseline.yaml", NotFound: awsproxy.Error{Code: "DoesNotExistException"},
		Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := sdk.NewFromConfig(cfg).DescribePatchBaselines(ctx, &sdk.DescribePatchBaselinesInput{})
			return len(convert.Value(out).BaselineIdentities), err
		},
	})
}
