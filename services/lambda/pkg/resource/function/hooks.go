package function

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
	"github.com/ackord/ackord/services/lambda/internal/functions"
)

var awaitRole = functions.AwaitRole[api.FunctionSpec, api.FunctionStatus]

// observePhase joins Lambda's two states: a function stays Active while an update runs, and after one fails.
func observePhase(c *call, function *types.FunctionConfiguration) error {
	phase, reason := string(function.State), function.StateReason
	switch {
	case function.State == types.StatePending || function.State == types.StateDeleting:
	case function.LastUpdateStatus == types.LastUpdateStatusInProgress:
		phase, reason = "Updating", function.LastUpdateStatusReason
	case function.LastUpdateStatus == types.LastUpdateStatusFailed && function.State != types.StateFailed:
		phase, reason = "UpdateFailed", new(string(function.LastUpdateStatusReasonCode)+": "+aws.ToString(function.LastUpdateStatusReason))
	case function.State == types.StateInactive && function.StateReasonCode == types.StateReasonCodeIdle:
		phase = "Idle" // The next invocation wakes it.
	}
	c.Status.Phase, c.Status.PhaseReason = &phase, reason
	return nil
}

func sendCode(c *call, input *sdk.UpdateFunctionCodeInput) error {
	if c.Spec.Code == nil {
		return parts.Invalidf("spec.code must be set: Lambda takes architectures and publish only with the code")
	}
	code := functionCodeToSDK(*c.Spec.Code)
	input.ImageUri, input.ZipFile, input.SourceKMSKeyArn = code.ImageUri, code.ZipFile, code.SourceKMSKeyArn
	input.S3Bucket, input.S3Key, input.S3ObjectVersion, input.S3ObjectStorageMode = code.S3Bucket, code.S3Key, code.S3ObjectVersion, code.S3ObjectStorageMode
	return nil
}

func observeInvokeConfig(c *call, _ *sdk.GetFunctionEventInvokeConfigOutput) error {
	return functions.ObserveInvokeConfig(c.ARN, c.Desired.FunctionEventInvokeConfig, c.Observed.FunctionEventInvokeConfig)
}
