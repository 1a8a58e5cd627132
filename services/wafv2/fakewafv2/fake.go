// Package fakewafv2 is the fake of AWS WAF that the tests run against. It does without moto, whose updates keep what
// they are not sent.
package fakewafv2

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "wafv2", Model: "wafv2/2019-07-29", Errors: wafv2.TypeRegistry, InMemory: true,
}, wafv2.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	entities []*entity
	// protectors has the web ACL's ARN by the resource's.
	protectors map[string]string
	serial     int
}

func newFake(env fake.Env) *Fake { return &Fake{Env: env, protectors: map[string]string{}} }

// entity is an IP set, a rule group or a web ACL.
type entity struct {
	// kind is its type as an ARN has it.
	kind, name, id, arn, lock string
	scope                     types.Scope
	usableAt                  time.Time
	tags                      map[string]string
	// settings is the JSON of the last create or update, and fixed that of the create.
	settings, fixed []byte
	logging         *types.LoggingConfiguration
}

func missing() error {
	return fake.Errorf(
		"WAFNonexistentItemException",
		"AWS WAF couldn't perform the operation because your resource doesn't exist.",
	)
}

func (f *Fake) newID() string {
	f.serial++
	return fmt.Sprintf("00000000-0000-4000-8000-%012d", f.serial)
}

func (f *Fake) checkScope(scope types.Scope) error {
	// API reference, UpdateWebACL: the scope CLOUDFRONT needs the endpoint us-east-1.
	if scope == types.ScopeCloudfront && f.Region != "us-east-1" {
		return fake.Errorf("WAFInvalidParameterException", "Error reason: The scope is not valid., field: SCOPE_VALUE")
	}
	return nil
}

func (f *Fake) list(kind string, scope types.Scope, marker *string) ([]*entity, *string, error) {
	all := slices.DeleteFunc(
		slices.Clone(f.entities),
		func(e *entity) bool { return e.kind != kind || e.scope != scope },
	)
	all = slices.DeleteFunc(all, func(e *entity) bool { return e.id <= aws.ToString(marker) })
	if len(all) == 0 {
		return nil, nil, f.checkScope(scope)
	}
	// Assumed: the last items come with a marker too.
	page := all[:min(2, len(all))]
	return page, &page[len(page)-1].id, nil
}

func (f *Fake) byARN(arn *string) (*entity, error) {
	if index := slices.IndexFunc(f.entities, func(e *entity) bool { return e.arn == aws.ToString(arn) }); index >= 0 {
		return f.entities[index], nil
	}
	return nil, missing()
}

func (f *Fake) arnOf(kind string, scope types.Scope, name, id *string) *string {
	where := map[types.Scope]string{types.ScopeRegional: "regional", types.ScopeCloudfront: "global"}[scope]
	return new(f.ARN("wafv2", strings.Join([]string{where, kind, aws.ToString(name), aws.ToString(id)}, "/")))
}

// usable refuses a request that names an entity which has yet to spread.
func (f *Fake) usable(request []byte) error {
	// API reference, WAFUnavailableEntityException: a new resource may not be usable for some minutes.
	if slices.ContainsFunc(
		f.entities,
		func(e *entity) bool { return !f.Passed(e.usableAt) && strings.Contains(string(request), e.arn) },
	) {
		return fake.Errorf(
			"WAFUnavailableEntityException",
			"AWS WAF couldn't retrieve the resource that you requested.",
		)
	}
	return nil
}

func encode[T any](value T) []byte {
	text, _ := json.Marshal(value) // The SDK's types all encode.
	return text
}

// show fills a description from the requests' members of the same names.
func show[T any](e *entity) *T {
	shown := new(T)
	assigned := encode(map[string]string{"ARN": e.arn, "Id": e.id, "LockToken": e.lock})
	for _, text := range [][]byte{e.fixed, e.settings, assigned} {
		_ = json.Unmarshal(text, shown) // It was encoded from the same types.
	}
	return shown
}

func (f *Fake) create(kind string, scope types.Scope, name *string, tags []types.Tag, request []byte) (*entity, error) {
	if err := f.checkScope(scope); err != nil {
		return nil, err
	}
	if err := f.usable(request); err != nil {
		return nil, err
	}
	// Assumed: a name is unique among a scope's entities of a type.
	if slices.ContainsFunc(
		f.entities,
		func(e *entity) bool { return e.kind == kind && e.scope == scope && e.name == *name },
	) {
		return nil, fake.Errorf(
			"WAFDuplicateItemException",
			"Some resource in your request is a duplicate of an existing one.",
		)
	}
	e := &entity{
		kind: kind, name: *name, id: f.newID(), lock: f.newID(), scope: scope, usableAt: f.In(30 * time.Second),
		tags: map[string]string{}, settings: request,
	}
	e.arn, f.entities = *f.arnOf(kind, scope, name, &e.id), append(f.entities, e)
	for _, tag := range tags {
		e.tags[*tag.Key] = *tag.Value
	}
	return e, nil
}

func (f *Fake) locked(arn, lock *string) (*entity, error) {
	e, err := f.byARN(arn)
	// API reference, UpdateWebACL: a write needs the token of the latest version.
	if err == nil && e.lock != *lock {
		return nil, fake.Errorf(
			"WAFOptimisticLockException",
			"Someone changed the resource after you started to edit it.",
		)
	}
	return e, err
}

func (f *Fake) update(arn, lock *string, request []byte) (*string, error) {
	e, err := f.locked(arn, lock)
	if err == nil {
		err = f.usable(request)
	}
	if err != nil {
		return nil, err
	}
	// API reference, UpdateWebACL: an update replaces all that can be changed.
	e.settings, e.lock = request, f.newID()
	return &e.lock, nil
}

func (f *Fake) remove(arn, lock *string) error {
	e, err := f.locked(arn, lock)
	if err != nil {
		return err
	}
	// API reference, WAFAssociatedItemException: what is in use cannot be deleted.
	if slices.Contains(slices.Collect(maps.Values(f.protectors)), e.arn) ||
		slices.ContainsFunc(
			f.entities,
			func(other *entity) bool { return strings.Contains(string(other.settings), e.arn) },
		) {
		return fake.Errorf("WAFAssociatedItemException", "Your resource is being used by another resource.")
	}
	f.entities = slices.DeleteFunc(f.entities, func(other *entity) bool { return other == e })
	return nil
}

// ListTagsForResource implements the operation.
func (f *Fake) ListTagsForResource(
	_ context.Context,
	in *wafv2.ListTagsForResourceInput,
) (*wafv2.ListTagsForResourceOutput, error) {
	e, err := f.byARN(in.ResourceARN)
	if err != nil {
		return nil, err
	}
	info := &types.TagInfoForResource{ResourceARN: in.ResourceARN}
	for key, value := range e.tags {
		info.TagList = append(info.TagList, types.Tag{Key: &key, Value: &value})
	}
	return &wafv2.ListTagsForResourceOutput{TagInfoForResource: info}, nil
}

// TagResource implements the operation.
func (f *Fake) TagResource(_ context.Context, in *wafv2.TagResourceInput) (*wafv2.TagResourceOutput, error) {
	e, err := f.byARN(in.ResourceARN)
	if err != nil {
		return nil, err
	}
	for _, tag := range in.Tags {
		e.tags[*tag.Key] = *tag.Value
	}
	return &wafv2.TagResourceOutput{}, nil
}

// UntagResource implements the operation.
func (f *Fake) UntagResource(_ context.Context, in *wafv2.UntagResourceInput) (*wafv2.UntagResourceOutput, error) {
	e, err := f.byARN(in.ResourceARN)
	if err == nil {
		maps.DeleteFunc(e.tags, func(key, _ string) bool { return slices.Contains(in.TagKeys, key) })
	}
	return &wafv2.UntagResourceOutput{}, err
}
