// Package fakecloudwatchlogs is the fake of CloudWatch Logs that the tests run against. It does without moto, which
// cannot change a group's key or protection, and adds a second metric filter where AWS replaces the first.
package fakecloudwatchlogs

import (
	"maps"
	"slices"
	"strings"
	"time"

	logs "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "cloudwatchlogs", SigningNames: []string{"logs"}, Model: "logs/2014-03-28", Errors: logs.TypeRegistry,
	InMemory: true,
}, logs.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	groups map[string]*group
	// reachable holds, by ARN, when a destination or a role starts to work.
	reachable map[string]time.Time
	// accountRetention is that of the account's policy, if it has one.
	accountRetention *int32
	lastCreation     int64
}

func newFake(env fake.Env) *Fake {
	return &Fake{Env: env, groups: map[string]*group{}, reachable: map[string]time.Time{}}
}

// ReachIn has a destination or a role be refused for a while. Any other is taken to work.
func (f *Fake) ReachIn(arn string, d time.Duration) { f.reachable[arn] = f.In(d) }

// ImposeRetention gives the account a retention policy for all its groups.
func (f *Fake) ImposeRetention(days int32) { f.accountRetention = &days }

// creationTime never repeats, though a simulation's clock may stand still.
func (f *Fake) creationTime() *int64 {
	f.lastCreation = max(f.lastCreation+1, f.Now().UnixMilli())
	return new(f.lastCreation)
}

// API reference, DescribeLogGroups and DescribeMetricFilters: results are sorted by name, 50 to a page.
const pageSize = 50

func withPrefix[T any](all map[string]T, prefix string) (found []T) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if strings.HasPrefix(name, prefix) {
			found = append(found, all[name])
		}
	}
	return found
}

func invalid(message string) error { return &types.InvalidParameterException{Message: &message} }

// Recorded by LocalStack, test_delete_subscription_filter_errors: a missing group and a missing filter.
func missing(what string) error {
	return &types.ResourceNotFoundException{Message: new("The specified " + what + " does not exist.")}
}
