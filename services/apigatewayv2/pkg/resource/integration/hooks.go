package integration

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/apigatewayv2"

	"github.com/ackord/ackord/services/apigatewayv2/internal/patch"
)

// clearOldParameters names what spec no longer has. An empty map removes a status code.
func clearOldParameters(c *call, input *sdk.UpdateIntegrationInput) error {
	input.RequestParameters = patch.Replace(c.Observed.RequestParameters, input.RequestParameters)
	if input.ResponseParameters == nil {
		return nil
	}
	for code, current := range c.Observed.ResponseParameters {
		if wanted, stays := input.ResponseParameters[code]; stays {
			input.ResponseParameters[code] = patch.Replace(current, wanted)
		} else {
			input.ResponseParameters[code] = map[string]string{}
		}
	}
	return nil
}
