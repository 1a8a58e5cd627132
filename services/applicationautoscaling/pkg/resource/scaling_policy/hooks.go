package scalingpolicy

import (
	"context"
	"time"
)

func noteChange(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if err == nil {
		c.Status.LastModifiedTime = new(time.Now().UTC().Format(time.RFC3339))
	}
	return err
}
