package resourcedatasync

import (
	"cmp"

	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
)

// listOwnType names a type in every list, since one with none does not show the syncs of both.
func listOwnType(_ *call, input *sdk.ListResourceDataSyncInput) error {
	input.SyncType = cmp.Or(input.SyncType, new("SyncToDestination"))
	return nil
}
