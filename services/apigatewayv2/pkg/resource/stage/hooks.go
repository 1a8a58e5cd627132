package stage

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/apigatewayv2"

	"github.com/ackord/ackord/services/apigatewayv2/internal/patch"
)

func clearOldVariables(c *call, input *sdk.UpdateStageInput) error {
	input.StageVariables = patch.Replace(c.Observed.StageVariables, input.StageVariables)
	return nil
}

// hideAutoDeployment keeps adoption from writing into spec an id that AWS changes, and refuses to set back.
func hideAutoDeployment(c *call, stage *sdk.GetStageOutput) error {
	if stage.AutoDeploy != nil && *stage.AutoDeploy {
		c.Observed.DeploymentID = nil
	}
	return nil
}
