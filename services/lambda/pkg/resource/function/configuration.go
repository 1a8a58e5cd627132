package function

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
)

// assumeUnusedKey allows for Lambda forgetting a key that has nothing to encrypt. Once spec gives it something, the key
// is a difference again, and goes in the same write.
func assumeUnusedKey(c *call) {
	if c.Observed.KMSKeyARN == nil && !needsKey(c.Desired) && !needsKey(c.Observed) {
		c.Observed.KMSKeyARN = c.Desired.KMSKeyARN
	}
}

func needsKey(spec *api.FunctionSpec) bool {
	return len(convert.Value(spec.Environment).Variables) > 0 ||
		convert.OneOf(spec.PackageType, string(types.PackageTypeImage)) ||
		convert.OneOf(convert.Value(spec.SnapStart).ApplyOn, string(types.SnapStartApplyOnPublishedVersions)) ||
		convert.Value(spec.Code).SourceKMSKeyARN != nil
}

func completeConfiguration(c *call, input *sdk.UpdateFunctionConfigurationInput) error {
	encryptAgain(c, input)
	leaveVPC(c, input)
	return nil
}

// encryptAgain sends the variables with another key, since Lambda encrypts only those that a request has.
func encryptAgain(c *call, input *sdk.UpdateFunctionConfigurationInput) {
	variables := convert.Value(c.Observed.Environment).Variables
	if input.KMSKeyArn != nil && input.Environment == nil && len(variables) > 0 {
		input.Environment = &types.Environment{Variables: variables}
	}
}

// leaveVPC lets one empty list end the whole setting. What spec leaves out would be sent as Lambda has it, and refused.
func leaveVPC(c *call, input *sdk.UpdateFunctionConfigurationInput) {
	network, written := input.VpcConfig, convert.Value(c.Desired.VPCConfig)
	isEmpty := func(ids []string) bool { return ids != nil && len(ids) == 0 }
	leaves := isEmpty(written.SubnetIDs) || isEmpty(written.SecurityGroupIDs)
	if network == nil || !leaves || len(written.SubnetIDs)+len(written.SecurityGroupIDs) > 0 {
		return
	}
	network.SubnetIds, network.SecurityGroupIds, network.Ipv6AllowedForDualStack = []string{}, []string{}, new(false)
}

// dropDefaultLogLevels lets the format change to text in a spec that was filled in while it was JSON.
// Lambda refuses any level with text.
func dropDefaultLogLevels(spec *api.FunctionSpec) {
	logging := spec.LoggingConfig
	if logging == nil || !convert.OneOf(logging.LogFormat, string(types.LogFormatText)) {
		return
	}
	if convert.OneOf(logging.ApplicationLogLevel, string(types.ApplicationLogLevelInfo)) {
		logging.ApplicationLogLevel = nil
	}
	if convert.OneOf(logging.SystemLogLevel, string(types.SystemLogLevelInfo)) {
		logging.SystemLogLevel = nil
	}
}

// resetLogging names the default group too, which is why no fixed default will do.
func resetLogging(c *call, input *sdk.UpdateFunctionConfigurationInput) error {
	group := "/aws/lambda/" + convert.Value(c.Observed.Name)
	input.LoggingConfig = &types.LoggingConfig{LogFormat: types.LogFormatText, LogGroup: &group}
	return nil
}

// liftLimit takes -1 for no reservation, which Lambda has only a delete for.
func liftLimit(ctx context.Context, c *call, reserve op) error {
	if convert.Value(c.Spec.ReservedConcurrentExecutions) != -1 {
		return reserve(ctx, c)
	}
	_, err := c.Client.DeleteFunctionConcurrency(ctx, &sdk.DeleteFunctionConcurrencyInput{FunctionName: c.Spec.Name})
	return err
}
