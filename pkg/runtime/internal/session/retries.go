package session

import (
	"context"

	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

// tokenFiller is the id of the SDK's middleware that gives a call an idempotency token.
const tokenFiller = "OperationIdempotencyTokenAutoFill"

// retryOnlyRefusedWrites keeps the SDK from repeating a write that may have had its effect, unless it has a token.
// The repeat could make a second revision, or be refused and so hide that the first went through.
// The next pass reads before it writes.
func retryOnlyRefusedWrites(stack *middleware.Stack) error {
	if _, hasToken := stack.Initialize.Get(tokenFiller); hasToken {
		return nil
	}
	attempt := func(
		ctx context.Context, in middleware.FinalizeInput, next middleware.FinalizeHandler,
	) (middleware.FinalizeOutput, middleware.Metadata, error) {
		out, metadata, err := next.HandleFinalize(ctx, in)
		if _, operation := awsop.Of(ctx); err != nil && !operation.Reads() && !awserr.Refused(err) {
			err = inDoubtError{err}
		}
		return out, metadata, err
	}
	return stack.Finalize.Add(middleware.FinalizeMiddlewareFunc("AckordNoRepeat", attempt), middleware.After)
}

// inDoubtError is the failure of a write whose outcome is unknown.
type inDoubtError struct{ error }

func (e inDoubtError) Unwrap() error { return e.error }

// RetryableError is asked by the SDK's retryers.
func (inDoubtError) RetryableError() bool { return false }
