// Package fakememorydb is the fake of MemoryDB that the tests run against. It is wholly in memory, since moto lacks
// four of the seven kinds.
package fakememorydb

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/schemas"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"
	"github.com/aws/smithy-go/transport/http/protocol/awsjson"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "memorydb", Model: "memorydb/2021-01-01", Errors: memorydb.TypeRegistry, InMemory: true,
}, NewClient, newFake)

// NewClient returns one that speaks JSON, as the controller's does.
func NewClient(config aws.Config, more ...func(*memorydb.Options)) *memorydb.Client {
	inJSON := func(options *memorydb.Options) { options.Protocol = awsjson.New11(schemas.AmazonMemoryDB) }
	return memorydb.NewFromConfig(config, append([]func(*memorydb.Options){inJSON}, more...)...)
}

// Assumed: how long MemoryDB takes.
const (
	clusterTime = 4 * time.Minute
	accessTime  = time.Minute
)

// Fake is the service in one account and region. Its maps are by name, in lower case.
type Fake struct {
	fake.Env
	fake.Agenda
	clusters        map[string]*types.Cluster
	multiRegion     map[string]*types.MultiRegionCluster
	snapshots       map[string]*types.Snapshot
	subnetGroups    map[string]*types.SubnetGroup
	parameterGroups map[string]*types.ParameterGroup
	users           map[string]*types.User
	acls            map[string]*types.ACL
	// parameters is by group, and resources by ARN.
	parameters map[string]map[string]string
	resources  map[string]resource

	// Passwords holds each user's.
	Passwords map[string][]string
	// Events is what DescribeEvents shows.
	Events []types.Event
}

// resource is what the calls on tags need of any kind.
type resource struct {
	tags   map[string]string
	status **string
}

func newFake(env fake.Env) *Fake {
	f := &Fake{
		Env: env, Agenda: fake.NewAgenda(env.Clock), clusters: map[string]*types.Cluster{},
		multiRegion: map[string]*types.MultiRegionCluster{}, snapshots: map[string]*types.Snapshot{},
		subnetGroups: map[string]*types.SubnetGroup{}, parameterGroups: map[string]*types.ParameterGroup{},
		users: map[string]*types.User{}, acls: map[string]*types.ACL{}, parameters: map[string]map[string]string{},
		resources: map[string]resource{}, Passwords: map[string][]string{},
	}
	// Assumed: what every account has.
	f.users["default"] = &types.User{Name: new("default"), Status: new("active")}
	f.acls["open-access"] = &types.ACL{Name: new("open-access"), Status: new("active"), UserNames: []string{"default"}}
	for _, family := range []string{"redis6", "redis7", "valkey7"} {
		name := "default.memorydb-" + family
		f.parameterGroups[name] = &types.ParameterGroup{Name: &name, Family: new("memorydb_" + family)}
	}
	return f
}

// work gives a state for a while, and then the earlier one and a change.
func (f *Fake) work(status **string, state string, d time.Duration, change func()) {
	ready := *status
	*status = &state
	f.After(d, func() {
		if *status == &state {
			*status = ready
			change()
		}
	})
}

// Assumed: a name is stored in lower case, as in ElastiCache.
func key(name *string) string { return strings.ToLower(aws.ToString(name)) }

func find[T any](f *Fake, all map[string]*T, name *string, missing error) (*T, error) {
	f.CatchUp()
	if found := all[key(name)]; found != nil {
		return found, nil
	}
	return nil, missing
}

// describe returns the resource of a name, or all.
func describe[T any](f *Fake, all map[string]*T, name *string, missing error) ([]T, error) {
	if _, err := find(f, all, name, missing); err != nil && name != nil {
		return nil, err
	}
	selected := []T{}
	for _, each := range slices.Sorted(maps.Keys(all)) {
		if name == nil || key(name) == each {
			selected = append(selected, *all[each])
		}
	}
	return selected, nil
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
	return new(key(text))
}

func badValue(message string) error { return &types.InvalidParameterValueException{Message: &message} }

func badCombination(message string) error {
	return &types.InvalidParameterCombinationException{Message: &message}
}

// register gives a new resource its ARN and its tags. status is nil for a kind that has none.
func (f *Fake) register(arn string, tags []types.Tag, status **string) *string {
	f.resources[arn] = resource{map[string]string{}, status}
	for _, tag := range tags {
		f.resources[arn].tags[*tag.Key] = aws.ToString(tag.Value)
	}
	return &arn
}

func (f *Fake) tagsOf(arn *string) (map[string]string, error) {
	f.CatchUp()
	r, known := f.resources[*arn]
	switch {
	case !known:
		return nil, &types.InvalidARNFault{Message: new("No such resource")}
	// Assumed: a resource that is at work takes no call on its tags, as in ElastiCache.
	case r.status != nil && **r.status != "available" && **r.status != "active":
		return nil, &types.InvalidClusterStateFault{Message: new("The resource is " + **r.status)}
	}
	return r.tags, nil
}

// ListTags answers the operation.
func (f *Fake) ListTags(_ context.Context, in *memorydb.ListTagsInput) (*memorydb.ListTagsOutput, error) {
	tags, err := f.tagsOf(in.ResourceArn)
	out := &memorydb.ListTagsOutput{TagList: []types.Tag{}}
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		out.TagList = append(out.TagList, types.Tag{Key: &name, Value: new(tags[name])})
	}
	return out, err
}

// TagResource answers the operation.
func (f *Fake) TagResource(_ context.Context, in *memorydb.TagResourceInput) (*memorydb.TagResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceArn)
	if err != nil {
		return nil, err
	}
	for _, tag := range in.Tags {
		tags[*tag.Key] = aws.ToString(tag.Value)
	}
	return &memorydb.TagResourceOutput{TagList: in.Tags}, nil
}

// UntagResource answers the operation.
func (f *Fake) UntagResource(
	_ context.Context, in *memorydb.UntagResourceInput,
) (*memorydb.UntagResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceArn)
	for _, name := range in.TagKeys {
		delete(tags, name)
	}
	return &memorydb.UntagResourceOutput{}, err
}

// DescribeEvents answers the operation.
func (f *Fake) DescribeEvents(
	_ context.Context, in *memorydb.DescribeEventsInput,
) (*memorydb.DescribeEventsOutput, error) {
	out := &memorydb.DescribeEventsOutput{Events: []types.Event{}}
	for _, event := range f.Events {
		if event.SourceType == in.SourceType && key(event.SourceName) == key(in.SourceName) {
			out.Events = append(out.Events, event)
		}
	}
	return out, nil
}
