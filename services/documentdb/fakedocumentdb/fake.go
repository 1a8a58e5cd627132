// Package fakedocumentdb is the fake of DocumentDB that the tests run against. It is wholly in memory, since moto
// refuses the engine. As in AWS, it also holds and shows databases of any other engine.
package fakedocumentdb

import (
	"context"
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

// Service defines the fake. It is typed on the SDK of RDS, whose API this is, since DocumentDB's has no schemas.
var Service = fake.Define(fake.API{
	Name: "docdb", SigningNames: []string{"rds"}, Model: "docdb/2014-10-31", Errors: rds.TypeRegistry, InMemory: true,
}, rds.NewFromConfig, newFake)

// Assumed: how long DocumentDB takes.
const (
	createTime = 10 * time.Minute
	changeTime = 5 * time.Minute
	// startTime is how long a database stays available after it has accepted a change.
	startTime = 45 * time.Second
)

// Fake is the service in one account and region. Its maps are by name, in lower case.
type Fake struct {
	fake.Env
	fake.Agenda
	clusters     map[string]*types.DBCluster
	instances    map[string]*types.DBInstance
	subnetGroups map[string]*types.DBSubnetGroup
	snapshots    map[string]*types.DBClusterSnapshot
	// tags is by ARN.
	tags   map[string]map[string]string
	serial int

	// Passwords holds each cluster's.
	Passwords map[string]string
	// Globals holds the ARNs of each global cluster's members.
	Globals map[string][]string
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, Agenda: fake.NewAgenda(env.Clock), clusters: map[string]*types.DBCluster{},
		instances: map[string]*types.DBInstance{}, subnetGroups: map[string]*types.DBSubnetGroup{},
		snapshots: map[string]*types.DBClusterSnapshot{}, tags: map[string]map[string]string{},
		Passwords: map[string]string{}, Globals: map[string][]string{},
	}
}

// work gives a state for a while, and then makes a change.
func (f *Fake) work(status **string, state string, d time.Duration, change func()) {
	*status = &state
	f.After(d, func() {
		if *status == &state {
			*status = new("available")
			change()
		}
	})
}

func (f *Fake) newID(prefix string) *string {
	f.serial++
	return new(fmt.Sprintf("%s-%026d", prefix, f.serial))
}

func (f *Fake) host(name, infix string) *string {
	return new(fmt.Sprintf("%s.%sc%s.%s.docdb.amazonaws.com", name, infix, f.Account, f.Region))
}

// API reference, CreateDBCluster: an identifier is stored in lower case. The other creates say the same.
func key(name *string) string { return strings.ToLower(aws.ToString(name)) }

func find[T any](f *Fake, all map[string]*T, name *string, missing error) (*T, error) {
	f.CatchUp()
	if found := all[key(name)]; found != nil {
		return found, nil
	}
	return nil, missing
}

// describe returns what a name or a filter of names selects.
func describe[T any](f *Fake, all map[string]*T, name *string, filters []types.Filter, missing error) ([]T, error) {
	if _, err := find(f, all, name, missing); err != nil && name != nil {
		return nil, err
	}
	selected := []T{}
	for _, each := range slices.Sorted(maps.Keys(all)) {
		isEach := func(value string) bool { return key(&value) == each }
		if (name == nil || isEach(*name)) && (filters == nil || slices.ContainsFunc(filters[0].Values, isEach)) {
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

// Assumed: a maintenance window comes back in lower case, as in RDS.
func lower(text *string) *string {
	if text == nil {
		return nil
	}
	return new(key(text))
}

// Assumed: a key comes back as its ARN.
func (f *Fake) keyARN(id *string) *string {
	if id == nil || strings.HasPrefix(*id, "arn:") {
		return id
	}
	return new(f.ARN("kms", "key/"+*id))
}

func badCombination(message string) error {
	return fake.Errorf("InvalidParameterCombination", "%s", message)
}

// register gives a new resource its ARN and its tags.
func (f *Fake) register(kind, name string, tags []types.Tag) *string {
	arn := f.ARN("rds", kind+":"+name)
	f.tags[arn] = map[string]string{}
	for _, tag := range tags {
		f.tags[arn][*tag.Key] = aws.ToString(tag.Value)
	}
	return &arn
}

func (f *Fake) tagsOf(arn *string) (map[string]string, error) {
	if tags, known := f.tags[*arn]; known {
		return tags, nil
	}
	return nil, fake.Errorf("InvalidParameterValue", "Unable to find a resource matching the resource name: %s", *arn)
}

// ListTagsForResource answers the operation.
func (f *Fake) ListTagsForResource(
	_ context.Context, in *rds.ListTagsForResourceInput,
) (*rds.ListTagsForResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceName)
	out := &rds.ListTagsForResourceOutput{TagList: []types.Tag{}}
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		out.TagList = append(out.TagList, types.Tag{Key: &name, Value: new(tags[name])})
	}
	return out, err
}

// AddTagsToResource answers the operation.
func (f *Fake) AddTagsToResource(
	_ context.Context, in *rds.AddTagsToResourceInput,
) (*rds.AddTagsToResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceName)
	if err != nil {
		return nil, err
	}
	for _, tag := range in.Tags {
		tags[*tag.Key] = aws.ToString(tag.Value)
	}
	return &rds.AddTagsToResourceOutput{}, nil
}

// RemoveTagsFromResource answers the operation.
func (f *Fake) RemoveTagsFromResource(
	_ context.Context, in *rds.RemoveTagsFromResourceInput,
) (*rds.RemoveTagsFromResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceName)
	for _, name := range in.TagKeys {
		delete(tags, name)
	}
	return &rds.RemoveTagsFromResourceOutput{}, err
}
