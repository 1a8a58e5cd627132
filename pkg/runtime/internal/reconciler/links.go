package reconciler

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/batch"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/lookup"
	"github.com/ackord/ackord/pkg/runtime/internal/permit"
	"github.com/ackord/ackord/pkg/runtime/internal/sendby"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
)

// scope is an account and region. All roles there draw on the same limits.
type scope struct {
	name    string
	limiter *throttle.Limiter
	lookups lookup.Cache
}

// link is the way into a scope as one role. Reads are shared only within it.
type link struct {
	*scope
	role     string
	target   engine.Target
	batchers map[string]*batch.Batcher
}

func (s *Set) linkTo(where *account.Account, role account.Role) *link {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	in := s.scopeOf(where)
	if known, ok := s.links.Get(where); ok && known.(*link).scope == in {
		return known.(*link)
	}
	config := where.Config.Copy()
	config.APIOptions = append(slices.Clone(config.APIOptions), permit.Guard, in.limiter.Install, in.lookups.Install, sendby.Guard)
	once := config.Copy()
	once.Retryer, once.RetryMaxAttempts = func() aws.Retryer { return aws.NopRetryer{} }, 0
	l := &link{
		scope: in, role: fmt.Sprint(role), batchers: map[string]*batch.Batcher{},
		target: engine.Target{
			Account: where.ID, Region: where.Region, Partition: where.Partition, Reserve: in.limiter.Reserve,
			Client: s.Service.NewClient(config, s.PathStyle), CreateClient: s.Service.NewClient(once, s.PathStyle),
		},
	}
	for _, kind := range s.Service.Kinds {
		l.batchers[kind.Name] = batch.New(kind.Name, s.Options.BatchWindow)
	}
	s.links.Add(where, l)
	return l
}

// scopeOf needs s.mutex held.
func (s *Set) scopeOf(where *account.Account) *scope {
	name := where.ID + " " + where.Region + " " + aws.ToString(where.Config.BaseEndpoint)
	if known, ok := s.scopes.Get(name); ok {
		return known.(*scope)
	}
	in := &scope{name: name, limiter: throttle.NewLimiter(s.Service.Name, slices.Concat(s.Options.Limits, s.Service.Limits))}
	s.scopes.Add(name, in)
	return in
}

// calling returns the context in which the pass calls AWS. end must follow.
func (p *pass) calling(ctx context.Context) (_ context.Context, end func()) {
	if p.routine {
		var promote func()
		ctx, promote = throttle.Routine(ctx)
		if p.memory.promote.Store(&promote); p.memory.stirred.Load() {
			promote()
		}
	}
	ctx, p.meter = throttle.Measure(p.link.lookups.Use(ctx, p.link.role))
	return p.link.batchers[p.kind.Name].Begin(ctx)
}
