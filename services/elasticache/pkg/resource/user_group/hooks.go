package usergroup

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"

	"github.com/ackord/ackord/services/elasticache/internal/cache"
)

func swapUsers(c *call, input *sdk.ModifyUserGroupInput) error {
	input.UserIdsToAdd, input.UserIdsToRemove = cache.Membership(c.Spec.UserIDs, c.Observed.UserIDs)
	return nil
}
