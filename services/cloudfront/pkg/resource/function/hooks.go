package function

import (
	"bytes"
	"cmp"
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
)

func publishes(c *call) bool { return convert.Value(c.Flag("auto-publish")) }

// compareStages asks for a write while LIVE is behind, so that a crash between an update and its publication heals.
func compareStages(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	current, err := readLiveStage(ctx, c)
	if err == nil && publishes(c) && !current {
		c.Resend = append(c.Resend, specFunctionConfig)
	}
	return err
}

// readLiveStage reports whether LIVE is the same as DEVELOPMENT, for an object that publishes.
func readLiveStage(ctx context.Context, c *call) (current bool, err error) {
	c.Status.LiveETag = nil
	live, err := c.Client.DescribeFunction(ctx, &sdk.DescribeFunctionInput{Name: c.Spec.Name, Stage: "LIVE"})
	if parts.HasCode(err, "NoSuchFunctionExists") {
		return false, nil
	} else if err != nil || live.FunctionSummary == nil {
		return false, cmp.Or(err, parts.ErrEmptyReply)
	}
	if c.Status.LiveETag = live.ETag; !publishes(c) {
		return false, nil
	}
	code, err := c.Client.GetFunction(ctx, &sdk.GetFunctionInput{Name: c.Spec.Name, Stage: "LIVE"})
	config := convert.Ptr(live.FunctionSummary.FunctionConfig, functionConfigFromSDK)
	return err == nil && matches(c.Observed, code.FunctionCode, config), err
}

func matches(spec *api.FunctionSpec, code []byte, config *api.FunctionConfig) bool {
	return bytes.Equal(spec.FunctionCode, code) && equality.Semantic.DeepEqual(spec.FunctionConfig, config)
}

func updateAndPublish(ctx context.Context, c *call, next op) error {
	if !publishes(c) {
		return next(ctx, c)
	}
	if !matches(c.Observed, c.Spec.FunctionCode, c.Spec.FunctionConfig) {
		if err := next(ctx, c); err != nil {
			return err
		}
		// The SDK looks for the update's ETag under a misspelt header.
		if err := describeFunction(ctx, c); err != nil {
			return err
		}
	}
	_, err := c.Client.PublishFunction(ctx, &sdk.PublishFunctionInput{Name: c.Spec.Name, IfMatch: c.Status.ETag})
	return err
}
