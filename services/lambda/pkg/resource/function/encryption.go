package function

import (
	"context"
	"errors"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
)

// hiddenVariable stands for the variables that Lambda could not decrypt. No real one can have this name.
const hiddenVariable = "(hidden)"

// standInForHiddenVariables keeps those from being taken for none, which would leave them there once spec has none.
func standInForHiddenVariables(c *call, function *types.FunctionConfiguration) {
	if environment := convert.Value(function.Environment); environment.Error != nil && len(environment.Variables) == 0 {
		c.Observed.Environment.Variables = map[string]string{hiddenVariable: ""}
	}
}

func variablesAreHidden(c *call) bool {
	_, hidden := convert.Value(c.Observed.Environment).Variables[hiddenVariable]
	return hidden
}

// checkVariablesShown says why spec's variables cannot be compared. It is a read of its own, so it holds up no write.
func checkVariablesShown(_ context.Context, c *call) error {
	if variablesAreHidden(c) && len(convert.Value(c.Desired.Environment).Variables) > 0 {
		return errors.New("the function's variables cannot be read: their key must be enabled, and allow kms:Decrypt")
	}
	return nil
}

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

// encryptAgain sends the variables with another key, since Lambda encrypts only those that a request has.
func encryptAgain(c *call, input *sdk.UpdateFunctionConfigurationInput) error {
	variables := convert.Value(c.Observed.Environment).Variables
	if input.KMSKeyArn == nil || input.Environment != nil || len(variables) == 0 {
		return nil
	}
	if variablesAreHidden(c) {
		return parts.Invalidf("the function's variables cannot be read, and so cannot be encrypted with another key; " +
			"put them in spec.environment, or allow kms:Decrypt on the old key")
	}
	input.Environment = &types.Environment{Variables: variables}
	return nil
}
