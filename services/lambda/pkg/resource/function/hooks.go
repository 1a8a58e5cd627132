package function

import (
	"regexp"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/services/lambda/internal/functions"
)

// configurationFault matches the reasons for a failure that cannot lie in the code.
var configurationFault = regexp.MustCompile(`^EFS|^Eni|Subnet|SecurityGroup|RolePermissions|InvalidConfiguration`)

func observeFunction(c *call, function *types.FunctionConfiguration) error {
	standInForHiddenVariables(c, function)
	assumeUnusedKey(c)
	hideOwnLogGroup(c)
	return observePhase(c, function)
}

// observePhase joins Lambda's two states: a function stays Active while an update runs, and after one fails.
func observePhase(c *call, function *types.FunctionConfiguration) error {
	phase, reason, fault := string(function.State), function.StateReason, string(function.StateReasonCode)
	switch {
	case function.State == types.StatePending || function.State == types.StateDeleting:
		fault = ""
	case function.LastUpdateStatus == types.LastUpdateStatusInProgress:
		phase, reason, fault = "Updating", function.LastUpdateStatusReason, ""
	case function.State == types.StateFailed:
		reason = new(fault + ": " + aws.ToString(reason) + " (if no edit mends it, delete the object and apply it again)")
	case function.LastUpdateStatus == types.LastUpdateStatusFailed:
		fault = string(function.LastUpdateStatusReasonCode)
		phase, reason = "UpdateFailed", new(fault+": "+aws.ToString(function.LastUpdateStatusReason))
	case function.State == types.StateInactive && function.StateReasonCode == types.StateReasonCodeIdle:
		phase = "Idle" // The next invocation wakes it.
	}
	// Only another update clears a failure. No difference asks for one once the cause has passed, or the edit is undone.
	if configurationFault.MatchString(fault) {
		c.Resend = append(c.Resend, specRole, specVPCConfig, specFileSystemConfigs)
	}
	c.Status.Phase, c.Status.PhaseReason = &phase, reason
	return nil
}

func observeInvokeConfig(c *call, _ *sdk.GetFunctionEventInvokeConfigOutput) error {
	return functions.ObserveInvokeConfig(c.ARN, c.Desired.FunctionEventInvokeConfig, c.Observed.FunctionEventInvokeConfig)
}
