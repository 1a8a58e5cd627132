package inventory

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/acm/internal/listing"
)

func listEveryCertificate(ctx context.Context, c *call) ([]parts.Listed, error) {
	arns, err := listing.ARNs(ctx, c.Client)
	return convert.Slice(arns, func(arn string) parts.Listed {
		return parts.Listed{Fields: map[parts.Path]string{parts.PathARN: arn}}
	}), err
}
