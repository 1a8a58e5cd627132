package patchbaseline

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"
)

// onlyOwn leaves out AWS's predefined baselines, which are in another account.
func onlyOwn(_ *call, input *sdk.DescribePatchBaselinesInput) error {
	input.Filters = []types.PatchOrchestratorFilter{{Key: new("OWNER"), Values: []string{"Self"}}}
	return nil
}
