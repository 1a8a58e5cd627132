package function

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// The refusals of a configuration that may suit spec's code, and does not suit the code that Lambda has.
const (
	wrongArchitecture = "does not support the following architectures"
	tooLarge          = "combined with layers exceeds"
)

// getPastOldCode ends the wait of the code and the configuration for each other. Code for another architecture goes
// first. Other code does not: nothing shows that the layers would then fit, and it would be left without them.
func getPastOldCode(ctx context.Context, c *call, configure op) error {
	refusal := configure(ctx, c)
	says := func(texts ...string) bool {
		return parts.HasMessage(refusal, "InvalidParameterValueException", texts...)
	}
	switch {
	case says(wrongArchitecture) && mayMoveCodeFirst(c):
		return moveCodeFirst(ctx, c)
	case says(wrongArchitecture, tooLarge):
		return parts.Invalidf("spec.layers and spec.runtime must suit the code that Lambda has now; "+
			"if they suit only new code, deploy that first, in an edit of its own: %v", refusal)
	}
	return refusal
}

// mayMoveCodeFirst keeps new code from a role, or a check of its signature, that spec has replaced.
func mayMoveCodeFirst(c *call) bool {
	want, have := c.Desired, c.Observed
	signing := convert.Value(want.CodeSigningConfigARN)
	return want.Code != nil && len(want.Architectures) > 0 && !slices.Equal(want.Architectures, have.Architectures) &&
		convert.Value(want.Role) == convert.Value(have.Role) &&
		(signing == "" && want.CodeSigningConfigRef == nil ||
			signing != "" && signing == convert.Value(have.CodeSigningConfigARN))
}

// moveCodeFirst publishes nothing, since a version would keep the old runtime. The code's own step follows, and does.
func moveCodeFirst(ctx context.Context, c *call) error {
	input := &sdk.UpdateFunctionCodeInput{FunctionName: c.Spec.Name}
	for _, architecture := range c.Desired.Architectures {
		input.Architectures = append(input.Architectures, types.Architecture(architecture))
	}
	setCode(input, *c.Desired.Code)
	if _, err := c.Client.UpdateFunctionCode(ctx, input); err != nil {
		return err
	}
	return parts.Waitf("the new runtime follows the code for its architecture")
}
