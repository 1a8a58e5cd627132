package parts

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/internal/batch"
	"github.com/ackord/ackord/pkg/runtime/internal/lookup"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
)

// Limit is a rate that AWS allows a group of operations, in each account and region.
type Limit = throttle.Limit

// Batched is a read that AWS can answer for several objects in one call.
type Batched[Input, T any] = batch.Read[Input, T]

// Cached answers a hook's question about another resource from the last 30 seconds, unless the
// controller has written to the account and region since. The question must hold all that ask
// depends on. An error or an empty answer is never kept.
func Cached(ctx context.Context, question string, ask func() (string, error)) (string, error) {
	return lookup.Get(ctx, question, ask)
}
