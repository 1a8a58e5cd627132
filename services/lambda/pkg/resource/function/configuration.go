package function

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func completeConfiguration(c *call, input *sdk.UpdateFunctionConfigurationInput) error {
	leaveVPC(c, input)
	return encryptAgain(c, input)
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

// liftLimit takes -1 for no reservation, which Lambda has only a delete for.
func liftLimit(ctx context.Context, c *call, reserve op) error {
	if convert.Value(c.Spec.ReservedConcurrentExecutions) != -1 {
		return reserve(ctx, c)
	}
	_, err := c.Client.DeleteFunctionConcurrency(ctx, &sdk.DeleteFunctionConcurrencyInput{FunctionName: c.Spec.Name})
	return err
}
