package function

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
)

// normalizeLogging takes {} for nothing, since no function is without the setting. It also lets the format change to
// text in a spec that was filled in while it was JSON: Lambda refuses any level with text.
func normalizeLogging(spec *api.FunctionSpec) {
	switch logging := spec.LoggingConfig; {
	case logging == nil || *logging == api.LoggingConfig{}:
		spec.LoggingConfig = nil
	case convert.OneOf(logging.LogFormat, string(types.LogFormatText)):
		if convert.OneOf(logging.ApplicationLogLevel, string(types.ApplicationLogLevelInfo)) {
			logging.ApplicationLogLevel = nil
		}
		if convert.OneOf(logging.SystemLogLevel, string(types.SystemLogLevelInfo)) {
			logging.SystemLogLevel = nil
		}
	}
}

// ownLogGroup names the default group, which differs for each function. In spec, "" stands for it.
func ownLogGroup(c *call) string { return "/aws/lambda/" + convert.Value(c.Observed.Name) }

// hideOwnLogGroup shows the default as no group, unless spec names one, so that a reset ends there.
func hideOwnLogGroup(c *call) {
	wanted, actual := c.Desired.LoggingConfig, c.Observed.LoggingConfig
	if wanted != nil && actual != nil && convert.Value(wanted.LogGroup) == "" &&
		convert.OneOf(actual.LogGroup, ownLogGroup(c)) {
		actual.LogGroup = nil
	}
}

// completeLogging names the default group, since Lambda keeps one that a write leaves out. With the text format, it
// sends no level back.
func completeLogging(c *call, input *sdk.UpdateFunctionConfigurationInput) error {
	logging, wanted := convert.Ensure(&input.LoggingConfig), convert.Value(c.Desired.LoggingConfig)
	if convert.Value(logging.LogGroup) == "" {
		logging.LogGroup = new(ownLogGroup(c))
	}
	if logging.LogFormat == types.LogFormatText {
		logging.ApplicationLogLevel = types.ApplicationLogLevel(convert.Value(wanted.ApplicationLogLevel))
		logging.SystemLogLevel = types.SystemLogLevel(convert.Value(wanted.SystemLogLevel))
	}
	return nil
}

func resetLogging(c *call, input *sdk.UpdateFunctionConfigurationInput) error {
	input.LoggingConfig = &types.LoggingConfig{LogFormat: types.LogFormatText, LogGroup: new(ownLogGroup(c))}
	return nil
}
