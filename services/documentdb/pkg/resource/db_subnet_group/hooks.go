package dbsubnetgroup

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/rdsapi"
)

func checkService(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	return rdsapi.DocumentDB.CheckOwner(c.ObservedTags)
}
