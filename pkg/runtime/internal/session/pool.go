// Package session makes the SDK clients with which one pass calls AWS. Each client has its guards built
// in, and all share the rate limits, batches, look-ups and connections of their account and role.
package session

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"k8s.io/utils/lru"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/batch"
	"github.com/ackord/ackord/pkg/runtime/internal/lookup"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Config is what all the sessions of a service have in common.
type Config struct {
	Service parts.Service
	// Limits are the operator's, which come before the service's own.
	Limits      []throttle.Limit
	BatchWindow time.Duration
	PathStyle   bool
	// CheckLease, if set, fails once another instance may be the writer.
	CheckLease func() error
	// Mark, if set, returns one more option for the clients of an account.
	Mark func(*account.Account) option
}

// Pool keeps what outlasts a pass, by account and role. It is safe for concurrent use.
type Pool struct {
	config Config

	mutex sync.Mutex
	// links holds a *link by *account.Account, and scopes a *scope by its name.
	links, scopes *lru.Cache
}

// scope is an account and region. All roles there draw on the same limits.
type scope struct {
	name    string
	limiter *throttle.Limiter
	lookups lookup.Cache
}

// link is the way into a scope as one role. Reads are shared only within it.
type link struct {
	scope    *scope
	role     string
	config   aws.Config
	sdk      sdkState
	batchers map[string]*batch.Batcher
}

// NewPool returns an empty pool.
func NewPool(config Config) *Pool {
	if config.CheckLease == nil {
		config.CheckLease = func() error { return nil }
	}
	return &Pool{config: config, links: lru.New(account.CacheSize), scopes: lru.New(account.CacheSize)}
}

// Open begins a pass over an object of one of the service's kinds. A routine pass is a re-check, whose
// calls let others go first. Close must follow.
func (p *Pool) Open(where *account.Account, role account.Role, kind string, routine bool) *Session {
	l := p.linkTo(where, role)
	s := &Session{pool: p, link: l, caller: l.scope.limiter.NewCaller(routine)}
	s.reader, s.leaveBatches = l.batchers[kind].Begin(s.caller)
	return s
}

func (p *Pool) linkTo(where *account.Account, role account.Role) *link {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	in := p.scopeOf(where)
	if known, ok := p.links.Get(where); ok && known.(*link).scope == in {
		return known.(*link)
	}
	l := &link{scope: in, role: fmt.Sprint(role), config: where.Config, batchers: map[string]*batch.Batcher{}}
	if p.config.Mark != nil {
		l.config.APIOptions = append(slices.Clip(l.config.APIOptions), p.config.Mark(where))
	}
	l.sdk.checkLease = p.config.CheckLease
	for _, kind := range p.config.Service.Kinds {
		l.batchers[kind.Name] = batch.New(kind.Name, p.config.BatchWindow)
	}
	p.links.Add(where, l)
	return l
}

// scopeOf needs p.mutex held.
func (p *Pool) scopeOf(where *account.Account) *scope {
	region := where.Region
	if p.config.Service.Global {
		region = "" // Its limits are the account's, whichever region an object names.
	}
	name := where.ID + " " + region + " " + aws.ToString(where.Config.BaseEndpoint)
	if known, ok := p.scopes.Get(name); ok {
		return known.(*scope)
	}
	service := p.config.Service
	in := &scope{name: name, limiter: throttle.NewLimiter(service.Name, slices.Concat(p.config.Limits, service.Limits))}
	p.scopes.Add(name, in)
	return in
}
