// Package account gives the credentials and configuration for each account and region in which the controller works.
package account

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"golang.org/x/sync/singleflight"
	"k8s.io/utils/lru"

	"github.com/ackord/ackord/pkg/runtime/internal/awsreply"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
)

// lookupTimeout ends a shared lookup that hangs, which no caller's context can do.
const lookupTimeout = 2 * time.Minute

// Account is where resources live, and how to reach them.
type Account struct {
	ID, Region, Partition string
	// Config has no RetryMaxAttempts, so a copy's Retryer alone decides on retries.
	Config aws.Config

	// sts is set in the controller's own account, from which roles are assumed.
	sts *sts.Client
}

// Source looks accounts up when they are first needed.
type Source struct {
	service string
	options *options.Options
	// load returns the configurations for STS and for the service.
	load    func(context.Context) (identity, service aws.Config, err error)
	lookups singleflight.Group
	found   atomic.Pointer[Account]

	mutex sync.Mutex
	// places holds an *Account by Place, and sessions an aws.CredentialsProvider by Role.
	places, sessions *lru.Cache
}

// NewSource returns the Source of the named service's controller. It reads and sends nothing yet.
func NewSource(service string, opts *options.Options) *Source {
	s := &Source{service: service, options: opts, places: lru.New(CacheSize), sessions: lru.New(CacheSize)}
	s.load = s.loadConfigs
	return s
}

// NewSourceWith returns a Source whose own account is that of a configuration which is already loaded.
func NewSourceWith(config aws.Config) *Source {
	identity := config.Copy()
	identity.APIOptions = append(slices.Clip(identity.APIOptions), awsreply.CheckSTS)
	load := func(context.Context) (_, _ aws.Config, _ error) { return identity, config, nil }
	return &Source{load: load, places: lru.New(CacheSize), sessions: lru.New(CacheSize)}
}

// Get returns the controller's own account. It asks STS until it has answered once, and from then on
// returns the same pointer. Concurrent callers share one call.
func (s *Source) Get(ctx context.Context) (*Account, error) {
	if account := s.found.Load(); account != nil {
		return account, nil
	}
	done := s.lookups.DoChan("", func() (any, error) {
		if s.found.Load() != nil {
			return nil, nil
		}
		// One caller giving up must not fail the others.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookupTimeout)
		defer cancel()
		account, err := s.lookUp(ctx)
		s.found.Store(account)
		return nil, err
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-done:
		if result.Err != nil {
			return nil, result.Err
		}
		return s.found.Load(), nil
	}
}

func (s *Source) lookUp(ctx context.Context) (*Account, error) {
	identity, service, err := s.load(ctx)
	if err != nil {
		return nil, fmt.Errorf("loading the AWS configuration: %w", err)
	}
	client := sts.NewFromConfig(identity)
	caller, err := client.GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return nil, fmt.Errorf("finding the AWS account: %w", err)
	}
	principal, err := arn.Parse(aws.ToString(caller.Arn))
	if err != nil || aws.ToString(caller.Account) == "" {
		return nil, fmt.Errorf("finding the AWS account: STS answered with account %q and ARN %q",
			aws.ToString(caller.Account), aws.ToString(caller.Arn))
	}
	return &Account{ID: *caller.Account, Region: service.Region, Partition: principal.Partition, Config: service, sts: client}, nil
}
