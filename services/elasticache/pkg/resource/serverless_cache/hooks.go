package serverlesscache

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"

	"github.com/ackord/ackord/services/elasticache/internal/cache"
)

func prepareDelete(c *call, input *sdk.DeleteServerlessCacheInput) error {
	input.FinalSnapshotName = cache.FinalSnapshot(c.Annotations, input.ServerlessCacheName, c.Status.Status, c.Status.CreateTime)
	return nil
}
