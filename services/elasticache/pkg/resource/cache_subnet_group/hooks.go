package cachesubnetgroup

import (
	"context"

	"github.com/ackord/ackord/services/elasticache/internal/cache"
)

// tryRead is for a read that only informs, so that its refusal keeps nothing from being Ready.
func tryRead(ctx context.Context, c *call, read op) error {
	return cache.Optional(read(ctx, c))
}
