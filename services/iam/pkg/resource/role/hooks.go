package role

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
)

// resetSigninDuration turns zero, which stands for no setting, into the flag that IAM wants.
func resetSigninDuration(_ *call, input *sdk.UpdateRoleInput) error {
	if duration := input.MaxSigninSessionDuration; duration != nil && *duration == 0 {
		input.MaxSigninSessionDuration, input.ResetMaxSigninSessionDuration = nil, new(true)
	}
	return nil
}
