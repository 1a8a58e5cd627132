package serverlesscache

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/elasticache/internal/cache"
)

func prepareUserGroup(_ *call, input *sdk.ModifyServerlessCacheInput) error {
	if convert.OneOf(input.UserGroupId, "") {
		input.UserGroupId, input.RemoveUserGroup = nil, new(true)
	}
	return nil
}

func prepareDelete(c *call, input *sdk.DeleteServerlessCacheInput) error {
	input.FinalSnapshotName = cache.FinalSnapshot(c.Annotations, input.ServerlessCacheName, c.Status.Status, c.Status.CreateTime)
	return nil
}
