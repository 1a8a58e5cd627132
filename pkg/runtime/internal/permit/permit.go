// Package permit keeps an SDK client from writing unless it has been given leave. The default is
// to refuse, so neither a hook nor a forgotten check can write during a preview or against a policy.
package permit

import (
	"context"
	"fmt"

	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

type key struct{}

// Grant returns a context in which a client that has Guard may write.
func Grant(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, true) }

// Granted reports whether ctx comes from Grant.
func Granted(ctx context.Context) bool { return ctx.Value(key{}) != nil }

// Guard is an AWS SDK API option. A write without leave fails with awserr.ErrUnsent.
func Guard(stack *middleware.Stack) error {
	return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("AckordPermit", refuseWithoutLeave), middleware.After)
}

func refuseWithoutLeave(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (middleware.InitializeOutput, middleware.Metadata, error) {
	if _, operation := awsop.Of(ctx); !operation.Reads() && !Granted(ctx) {
		return middleware.InitializeOutput{}, middleware.Metadata{}, fmt.Errorf("%w: %s writes, and is no part of an approved change", awserr.ErrUnsent, operation)
	}
	return next.HandleInitialize(ctx, in)
}
