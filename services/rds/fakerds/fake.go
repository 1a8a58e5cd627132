// Package fakerds is the fake of RDS that the tests run against. It is wholly in memory.
package fakerds

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "rds", Model: "rds/2014-10-31", Errors: rds.TypeRegistry, InMemory: true,
}, rds.NewFromConfig, newFake)

// Assumed: how long RDS takes.
const (
	createTime   = 10 * time.Minute
	changeTime   = 5 * time.Minute
	deleteTime   = 5 * time.Minute
	optimizeTime = time.Hour
	// startTime is how long a database stays available after it has accepted a change.
	startTime = 45 * time.Second
)

// Fake is the service in one account and region. Its maps are by name, in lower case.
type Fake struct {
	fake.Env
	instances        map[string]*instance
	clusters         map[string]*cluster
	globalClusters   map[string]*types.GlobalCluster
	endpoints        map[string]*types.DBClusterEndpoint
	proxies          map[string]*types.DBProxy
	targetGroups     map[string]*targetGroup
	snapshots        map[string]*snapshot
	clusterSnapshots map[string]*clusterSnapshot
	subnetGroups     map[string]*types.DBSubnetGroup
	instanceGroups   parameterGroups
	clusterGroups    parameterGroups
	// tags is by ARN.
	tags   map[string]map[string]string
	agenda []event
	serial int

	// UnknownRole is one that IAM has yet to spread, and UnservedSubnet is in a zone without RDS Proxy.
	UnknownRole, UnservedSubnet string
	// LacksLinkedRole is for a new account, in which RDS has yet to get its own role.
	LacksLinkedRole bool
	// FailUpgrades makes the checks before a major upgrade fail.
	FailUpgrades bool
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, instances: map[string]*instance{}, clusters: map[string]*cluster{},
		globalClusters: map[string]*types.GlobalCluster{}, endpoints: map[string]*types.DBClusterEndpoint{},
		targetGroups: map[string]*targetGroup{}, proxies: map[string]*types.DBProxy{}, snapshots: map[string]*snapshot{},
		clusterSnapshots: map[string]*clusterSnapshot{}, subnetGroups: map[string]*types.DBSubnetGroup{},
		instanceGroups: parameterGroups{}, clusterGroups: parameterGroups{}, tags: map[string]map[string]string{},
	}
}

// event is something that RDS does in its own time.
type event struct {
	at time.Time
	do func()
}

func (f *Fake) after(d time.Duration, do func()) {
	f.agenda = append(f.agenda, event{f.In(d), do})
	slices.SortStableFunc(f.agenda, func(a, b event) int { return a.at.Compare(b.at) })
}

// catchUp starts each operation.
func (f *Fake) catchUp() {
	for len(f.agenda) > 0 && f.Passed(f.agenda[0].at) {
		due := f.agenda[0]
		f.agenda = f.agenda[1:]
		due.do()
	}
}

// passThrough gives a state for a while, and then "available" unless another has come since.
func (f *Fake) passThrough(status **string, state string, d time.Duration) {
	during := &state
	*status = during
	f.after(d, func() {
		if *status == during {
			*status = new("available")
		}
	})
}

func (f *Fake) newID(prefix string) *string {
	f.serial++
	return new(fmt.Sprintf("%s-%026d", prefix, f.serial))
}

func (f *Fake) arn(kind, name string) *string { return new(f.ARN("rds", kind+":"+name)) }

func (f *Fake) host(name, infix string) *string {
	return new(fmt.Sprintf("%s.%sc%s.%s.rds.amazonaws.com", name, infix, f.Account, f.Region))
}

// key returns the name under which a resource is kept, given its name or its ARN.
// API reference, CreateDBInstance: an identifier is stored in lower case. The other creates say the same.
func key(name *string) string {
	text := strings.ToLower(aws.ToString(name))
	if strings.HasPrefix(text, "arn:") {
		return text[strings.LastIndex(text, ":")+1:]
	}
	return text
}

// listed returns the resources that a name and the filter of that name select, in the order of their names.
func listed[T any](all map[string]*T, name *string, filters []types.Filter, filter string) []*T {
	var selected []*T
	for _, each := range slices.Sorted(maps.Keys(all)) {
		if (name == nil || key(name) == each) && passes(filters, filter, each) {
			selected = append(selected, all[each])
		}
	}
	return selected
}

func passes(filters []types.Filter, filter, name string) bool {
	return !slices.ContainsFunc(filters, func(f types.Filter) bool {
		return *f.Name == filter && !slices.ContainsFunc(f.Values, func(value string) bool { return key(&value) == name })
	})
}

func is[T comparable](field *T, values ...T) bool {
	return field != nil && slices.Contains(values, *field)
}

// set replaces a field if a value is given.
func set[T any](field **T, value *T) {
	if value != nil {
		*field = value
	}
}

func lower(text *string) *string {
	if text == nil {
		return nil
	}
	return new(strings.ToLower(*text))
}

func hasPrefix(text *string, prefix string) bool {
	return strings.HasPrefix(aws.ToString(text), prefix)
}

func badValue(format string, args ...any) error {
	return fake.Errorf("InvalidParameterValue", format, args...)
}

func badCombination(format string, args ...any) error {
	return fake.Errorf("InvalidParameterCombination", format, args...)
}

// firstGiven returns the first, by name, of the members that a request has; empty if it has none.
func firstGiven(members map[string]bool) string {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if members[name] {
			return name
		}
	}
	return ""
}
