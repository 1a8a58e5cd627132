package lambda_test

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// reads and does give a probe's functions a client.
func reads[T any](get func(context.Context, *lambda.Client, suite.Object) (T, error), show func(T) any) func(context.Context, aws.Config, suite.Object) (string, error) {
	return func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
		out, err := get(ctx, lambda.NewFromConfig(cfg), o)
		if err != nil {
			return "", suite.AbsentIf(err, notFound)
		}
		return fmt.Sprint(show(out)), nil
	}
}

func does(call func(context.Context, *lambda.Client, suite.Object) (any, error)) func(context.Context, aws.Config, suite.Object) error {
	return func(ctx context.Context, cfg aws.Config, o suite.Object) error {
		_, err := call(ctx, lambda.NewFromConfig(cfg), o)
		return err
	}
}

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "lambda", suite.Probes{
		"function.yaml": {
			Read: reads(func(ctx context.Context, c *lambda.Client, _ suite.Object) (*lambda.GetFunctionOutput, error) {
				return c.GetFunction(ctx, &lambda.GetFunctionInput{FunctionName: new("greeter")})
			}, func(out *lambda.GetFunctionOutput) any { return *out.Configuration.Timeout }),
			Created: "10", Edit: "spec: {timeout: 20}", Edited: "20",
			Drift: does(func(ctx context.Context, c *lambda.Client, _ suite.Object) (any, error) {
				return c.UpdateFunctionConfiguration(ctx, &lambda.UpdateFunctionConfigurationInput{FunctionName: new("greeter"), Timeout: aws.Int32(1)})
			}),
			Delete: does(func(ctx context.Context, c *lambda.Client, _ suite.Object) (any, error) {
				return c.DeleteFunction(ctx, &lambda.DeleteFunctionInput{FunctionName: new("greeter")})
			}),
		},
		"alias.yaml": {
			Read: reads(func(ctx context.Context, c *lambda.Client, _ suite.Object) (*lambda.GetAliasOutput, error) {
				return c.GetAlias(ctx, &lambda.GetAliasInput{FunctionName: new("thumbnails"), Name: new("live")})
			}, func(out *lambda.GetAliasOutput) any { return *out.Description }),
			Created: "Takes the uploads", Edit: "spec: {description: Takes more}", Edited: "Takes more",
			Drift: does(func(ctx context.Context, c *lambda.Client, _ suite.Object) (any, error) {
				return c.UpdateAlias(ctx, &lambda.UpdateAliasInput{FunctionName: new("thumbnails"), Name: new("live"), Description: new("other")})
			}),
			Delete: does(func(ctx context.Context, c *lambda.Client, _ suite.Object) (any, error) {
				return c.DeleteAlias(ctx, &lambda.DeleteAliasInput{FunctionName: new("thumbnails"), Name: new("live")})
			}),
		},
		"version.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				versions, err := publishedVersions(ctx, cfg, "checkout")
				if err == nil && len(versions) == 0 {
					err = suite.ErrAbsent
				}
				return strconv.Itoa(len(versions)), suite.AbsentIf(err, notFound)
			},
			Created: "1", NothingUpdatable: "a version is a snapshot; see TestVersionSettings for what is kept beside it",
			Delete: does(deleteVersion),
		},
		"layer-version.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				n, err := countLayerVersions(ctx, cfg)
				if err == nil && n == 0 {
					err = suite.ErrAbsent
				}
				return strconv.Itoa(n), err
			},
			Created: "1", NothingUpdatable: "Lambda cannot change a layer's version",
			Delete: does(deleteLayerVersions),
		},
		"function-url-config.yaml": {
			Read: reads(func(ctx context.Context, c *lambda.Client, _ suite.Object) (*lambda.GetFunctionUrlConfigOutput, error) {
				return c.GetFunctionUrlConfig(ctx, &lambda.GetFunctionUrlConfigInput{FunctionName: new("webhook")})
			}, func(out *lambda.GetFunctionUrlConfigOutput) any {
				return aws.ToInt32(cmp.Or(out.Cors, &types.Cors{}).MaxAge)
			}),
			Created: "300", Edit: "spec: {cors: {maxAge: 60}}", Edited: "60",
			Drift: does(func(ctx context.Context, c *lambda.Client, _ suite.Object) (any, error) {
				return c.UpdateFunctionUrlConfig(ctx, &lambda.UpdateFunctionUrlConfigInput{FunctionName: new("webhook"), Cors: &types.Cors{}})
			}),
			Delete: does(func(ctx context.Context, c *lambda.Client, _ suite.Object) (any, error) {
				return c.DeleteFunctionUrlConfig(ctx, &lambda.DeleteFunctionUrlConfigInput{FunctionName: new("webhook")})
			}),
		},
		"event-source-mapping.yaml": {
			Read: reads(func(ctx context.Context, c *lambda.Client, o suite.Object) (*lambda.GetEventSourceMappingOutput, error) {
				return c.GetEventSourceMapping(ctx, &lambda.GetEventSourceMappingInput{UUID: new(o.Field("status.uuid"))})
			}, func(out *lambda.GetEventSourceMappingOutput) any { return *out.BatchSize }),
			Created: "5", Edit: "spec: {batchSize: 8}", Edited: "8",
			Drift: does(func(ctx context.Context, c *lambda.Client, o suite.Object) (any, error) {
				return c.UpdateEventSourceMapping(ctx, &lambda.UpdateEventSourceMappingInput{UUID: new(o.Field("status.uuid")), BatchSize: aws.Int32(1)})
			}),
			Delete: does(func(ctx context.Context, c *lambda.Client, o suite.Object) (any, error) {
				return c.DeleteEventSourceMapping(ctx, &lambda.DeleteEventSourceMappingInput{UUID: new(o.Field("status.uuid"))})
			}),
		},
		"code-signing-config.yaml": {
			Read: reads(func(ctx context.Context, c *lambda.Client, o suite.Object) (*lambda.GetCodeSigningConfigOutput, error) {
				return c.GetCodeSigningConfig(ctx, &lambda.GetCodeSigningConfigInput{CodeSigningConfigArn: o.ARN()})
			}, func(out *lambda.GetCodeSigningConfigOutput) any { return *out.CodeSigningConfig.Description }),
			Created: "Signed releases", Edit: "spec: {description: All releases}", Edited: "All releases",
			Drift: does(func(ctx context.Context, c *lambda.Client, o suite.Object) (any, error) {
				return c.UpdateCodeSigningConfig(ctx, &lambda.UpdateCodeSigningConfigInput{CodeSigningConfigArn: o.ARN(), Description: new("other")})
			}),
			Delete: does(func(ctx context.Context, c *lambda.Client, o suite.Object) (any, error) {
				return c.DeleteCodeSigningConfig(ctx, &lambda.DeleteCodeSigningConfigInput{CodeSigningConfigArn: o.ARN()})
			}),
		},
	})
}

func deleteVersion(ctx context.Context, c *lambda.Client, o suite.Object) (any, error) {
	return c.DeleteFunction(ctx, &lambda.DeleteFunctionInput{FunctionName: new("checkout"), Qualifier: new(o.Field("status.version"))})
}

func countLayerVersions(ctx context.Context, cfg aws.Config) (int, error) {
	out, err := lambda.NewFromConfig(cfg).ListLayerVersions(ctx, &lambda.ListLayerVersionsInput{LayerName: new("helpers")})
	if err != nil {
		return 0, err
	}
	return len(out.LayerVersions), nil
}

func deleteLayerVersions(ctx context.Context, c *lambda.Client, _ suite.Object) (any, error) {
	out, err := c.ListLayerVersions(ctx, &lambda.ListLayerVersionsInput{LayerName: new("helpers")})
	for i := 0; err == nil && i < len(out.LayerVersions); i++ {
		_, err = c.DeleteLayerVersion(ctx, &lambda.DeleteLayerVersionInput{LayerName: new("helpers"), VersionNumber: &out.LayerVersions[i].Version})
	}
	return out, err
}

// A CodeSigningConfig is found by its tag, as an EventSourceMapping is.
func TestCrashSafetyByTag(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "lambda", suite.Creation{
		Example: "code-signing-config.yaml",
		Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := lambda.NewFromConfig(cfg).ListCodeSigningConfigs(ctx, &lambda.ListCodeSigningConfigsInput{})
			if err != nil {
				return 0, err
			}
			return len(out.CodeSigningConfigs), nil
		},
	})
}

// A LayerVersion cannot be looked for, and nor can a Version.
func TestCrashSafetyWithNoSearch(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "lambda", suite.Creation{
		Example: "layer-version.yaml", Count: countLayerVersions, NotFound: awsproxy.Error{Status: 404, Code: notFound},
		Sweep: func(ctx context.Context, cfg aws.Config) error {
			return does(deleteLayerVersions)(ctx, cfg, suite.Object{})
		},
	})
}
