// Package fakeroute53 is the fake of Route 53 that the tests run against. It does without moto, which overwrites on
// CREATE, deletes other records than it is asked to, respells no name and ignores caller references.
package fakeroute53

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "route53", Model: "route53/2013-04-01", Errors: sdk.TypeRegistry, Global: true, InMemory: true,
}, sdk.NewFromConfig, newFake)

// Fake is the service in one account.
type Fake struct {
	fake.Env
	// zones, checks and tags are by bare id.
	zones  map[string]*zone
	checks map[string]*types.HealthCheck
	tags   map[string]map[string]string
	// references holds the caller references that have been used, and changes when each change is in sync.
	references map[string]bool
	changes    map[string]time.Time
	made       int
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env:        env,
		zones:      map[string]*zone{},
		checks:     map[string]*types.HealthCheck{},
		tags:       map[string]map[string]string{},
		references: map[string]bool{},
		changes:    map[string]time.Time{},
	}
}

func (f *Fake) newID(prefix string) string {
	f.made++
	return fmt.Sprintf("%s%013d", prefix, f.made)
}

// API reference, ChangeResourceRecordSets: a change is PENDING for up to 60 seconds.
func (f *Fake) newChange() *types.ChangeInfo {
	id := f.newID("C")
	f.changes[id] = f.In(30 * time.Second)
	return &types.ChangeInfo{Id: new("/change/" + id), Status: types.ChangeStatusPending, SubmittedAt: new(f.Now())}
}

// GetChange says whether a change has spread.
func (f *Fake) GetChange(_ context.Context, in *sdk.GetChangeInput) (*sdk.GetChangeOutput, error) {
	done, known := f.changes[*in.Id]
	if !known {
		return nil, &types.NoSuchChange{Message: new("Could not find resource with ID: " + *in.Id)}
	}
	info := &types.ChangeInfo{Id: new("/change/" + *in.Id), Status: types.ChangeStatusPending, SubmittedAt: &done}
	if f.Passed(done) {
		info.Status = types.ChangeStatusInsync
	}
	return &sdk.GetChangeOutput{ChangeInfo: info}, nil
}

func (f *Fake) tagSet(of types.TagResourceType, id string) (types.ResourceTagSet, error) {
	set := types.ResourceTagSet{ResourceId: &id, ResourceType: of}
	switch {
	case of == types.TagResourceTypeHostedzone && f.zones[id] == nil:
		return set, noSuchZone(id)
	case of == types.TagResourceTypeHealthcheck && f.checks[id] == nil:
		return set, noSuchCheck(id)
	}
	for key, value := range f.tags[id] {
		set.Tags = append(set.Tags, types.Tag{Key: &key, Value: &value})
	}
	return set, nil
}

// ListTagsForResource takes a bare id.
func (f *Fake) ListTagsForResource(
	_ context.Context,
	in *sdk.ListTagsForResourceInput,
) (*sdk.ListTagsForResourceOutput, error) {
	set, err := f.tagSet(in.ResourceType, *in.ResourceId)
	return &sdk.ListTagsForResourceOutput{ResourceTagSet: &set}, err
}

// ListTagsForResources takes bare ids.
func (f *Fake) ListTagsForResources(
	_ context.Context,
	in *sdk.ListTagsForResourcesInput,
) (*sdk.ListTagsForResourcesOutput, error) {
	out := &sdk.ListTagsForResourcesOutput{}
	for _, id := range in.ResourceIds {
		set, err := f.tagSet(in.ResourceType, id)
		if err != nil {
			return nil, err
		}
		out.ResourceTagSets = append(out.ResourceTagSets, set)
	}
	return out, nil
}

// ChangeTagsForResource takes ten tags at a time, which the check against the API model sees to.
func (f *Fake) ChangeTagsForResource(
	_ context.Context,
	in *sdk.ChangeTagsForResourceInput,
) (*sdk.ChangeTagsForResourceOutput, error) {
	id := *in.ResourceId
	if _, err := f.tagSet(in.ResourceType, id); err != nil {
		return nil, err
	}
	if f.tags[id] == nil {
		f.tags[id] = map[string]string{}
	}
	// Assumed: a key that is both removed and added stays.
	for _, key := range in.RemoveTagKeys {
		delete(f.tags[id], key)
	}
	for _, tag := range in.AddTags {
		f.tags[id][*tag.Key] = aws.ToString(tag.Value)
	}
	return &sdk.ChangeTagsForResourceOutput{}, nil
}

// sorted returns the values of a map in the order of their keys.
func sorted[T any](items map[string]T) (values []T) {
	for _, key := range slices.Sorted(maps.Keys(items)) {
		values = append(values, items[key])
	}
	return values
}
