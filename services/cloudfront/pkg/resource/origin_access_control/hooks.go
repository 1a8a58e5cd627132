package originaccesscontrol

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/cloudfront/internal/listing"
)

func findByName(ctx context.Context, c *call) (err error) {
	name := convert.Value(c.Spec.OriginAccessControlConfig).Name
	c.Status.ID, err = listing.Named(ctx, c.Client, listing.OriginAccessControls, name)
	return err
}
