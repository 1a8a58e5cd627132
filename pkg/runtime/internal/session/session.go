package session

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/internal/awsreply"
	"github.com/ackord/ackord/pkg/runtime/internal/batch"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
)

// option is an AWS SDK API option.
type option = func(*middleware.Stack) error

// Session is one pass's way into an account and region. It implements exchange.Session.
type Session struct {
	pool         *Pool
	link         *link
	caller       *throttle.Caller
	reader       batch.Reader
	leaveBatches func()
}

// Client returns a client that keeps to the terms. So does any client that a hook makes from its Config.
func (s *Session) Client(terms exchange.Terms) exchange.Client {
	l, config := s.link, s.link.config.Copy()
	guards := []option{(&stopGuard{checkLease: s.pool.config.CheckLease}).install}
	if !terms.MayWrite {
		guards = append(guards, refuseWrites)
	}
	guards = append(guards, retryOnlyRefusedWrites, s.caller.Install, l.scope.lookups.Install, l.sdk.shareClockSkew)
	if !terms.SendBy.IsZero() {
		guards = append(guards, refuseWritesAfter(terms.SendBy))
	}
	replies := new(awsreply.Guard)
	guards = append(guards, replies.Install)
	config.APIOptions = slices.Concat(config.APIOptions, guards)

	share := l.sdk.shareAll
	if terms.Once {
		config.Retryer, config.RetryMaxAttempts = func() aws.Retryer { return aws.NopRetryer{} }, 0
		share = l.sdk.shareAllButRetryer
	}
	config.ServiceOptions = append(slices.Clip(config.ServiceOptions), share)

	client := s.pool.config.Service.NewClient(config, s.pool.config.PathStyle)
	client.Terms, client.Batch, client.Lookups = terms, s.reader, l.scope.lookups.For(l.role)
	client.Replies = replies
	if terms.FirstSearch {
		client.Batch = s.reader.BeforeFirstCreate()
	}
	return client
}

// Reserve waits for a turn at an operation, which the session's next write of that group takes.
func (s *Session) Reserve(ctx context.Context, operation string) error {
	return s.caller.Reserve(ctx, operation)
}

// Promote hurries a routine session. Any goroutine may call it, at any time.
func (s *Session) Promote() { s.caller.Promote() }

// Close ends the pass, so that no batch waits for it. Call it once. Usage, Scope and Role still work.
func (s *Session) Close() { s.leaveBatches() }

// Usage counts the reads since the session's last write, which is what the next re-check will cost.
func (s *Session) Usage() throttle.Usage { return s.caller.Usage() }

// Scope names the account, region and endpoint. Sessions with the same scope draw on the same limits.
func (s *Session) Scope() string { return s.link.scope.name }

// Role names the role's session. Only sessions with the same scope and role share reads.
func (s *Session) Role() string { return s.link.role }
