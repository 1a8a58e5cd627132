// Package sendby keeps a write from being sent late. Unlike a context's deadline, it never abandons
// a request that is under way, whose outcome would then be unknown.
package sendby

import (
	"context"
	"time"

	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

type key struct{}

// With returns a context in which a client that has Guard sends no write after the deadline.
func With(ctx context.Context, deadline time.Time) context.Context {
	// Other instances go by the wall clock, which also runs while this machine is suspended.
	return context.WithValue(ctx, key{}, deadline.Round(0))
}

// Guard is an AWS SDK API option. A late write fails with a parts.WaitError.
func Guard(stack *middleware.Stack) error {
	// Innermost, so that it follows every wait for credentials or for a rate limit.
	return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("AckordSendBy", refuseIfLate), middleware.After)
}

func refuseIfLate(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
	deadline, limited := ctx.Value(key{}).(time.Time)
	if _, operation := awsop.Of(ctx); limited && time.Now().After(deadline) && !operation.Reads() {
		return middleware.DeserializeOutput{}, middleware.Metadata{}, parts.Waitf("it was held up too long to be sent safely, and will be tried again")
	}
	return next.HandleDeserialize(ctx, in)
}
