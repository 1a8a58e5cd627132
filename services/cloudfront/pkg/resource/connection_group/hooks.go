package connectiongroup

import (
	"context"

	"github.com/ackord/ackord/services/cloudfront/internal/removal"
)

func disableFirst(ctx context.Context, c *call, next op) error {
	err := removal.Prepare(c.Observed.Enabled, c.Status.Status, func() error {
		c.Spec = c.Observed.DeepCopy()
		c.Spec.Enabled = new(false)
		return updateConnectionGroup(ctx, c)
	})
	if err != nil {
		return err
	}
	return next(ctx, c)
}
