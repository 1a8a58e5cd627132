// Package fakeecs is the fake of ECS that the tests run against. It keeps its own state, since moto has no deployments
// and drops most of a service's settings. moto is told of clusters and services, for its other services to look up.
package fakeecs

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "ecs", Model: "ecs/2014-11-13", Errors: ecs.TypeRegistry,
}, ecs.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// Unattached lists the target groups that no load balancer uses.
	Unattached []string
	// Broken lists the images, target groups and namespaces with which tasks do not start.
	Broken []string
	// Failure, if set, is the reason for which each Describe of a cluster or a service fails.
	Failure string

	moto *ecs.Client
	// clusters and families are by name, services by cluster/name, and tags by ARN.
	clusters    map[string]*types.Cluster
	families    map[string][]*types.TaskDefinition
	services    map[string]*service
	tags        map[string][]types.Tag
	deployments int
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, moto: ecs.NewFromConfig(env.Moto), clusters: map[string]*types.Cluster{},
		families: map[string][]*types.TaskDefinition{}, services: map[string]*service{}, tags: map[string][]types.Tag{},
	}
}

func invalid(message string) error { return &types.InvalidParameterException{Message: &message} }

// TagResource overwrites tags of the same keys.
func (f *Fake) TagResource(_ context.Context, in *ecs.TagResourceInput) (*ecs.TagResourceOutput, error) {
	for _, tag := range in.Tags {
		f.untag(*in.ResourceArn, *tag.Key)
		f.tags[*in.ResourceArn] = append(f.tags[*in.ResourceArn], tag)
	}
	return &ecs.TagResourceOutput{}, nil
}

// UntagResource removes tags.
func (f *Fake) UntagResource(_ context.Context, in *ecs.UntagResourceInput) (*ecs.UntagResourceOutput, error) {
	f.untag(*in.ResourceArn, in.TagKeys...)
	return &ecs.UntagResourceOutput{}, nil
}

func (f *Fake) untag(arn string, keys ...string) {
	f.tags[arn] = slices.DeleteFunc(f.tags[arn], func(tag types.Tag) bool { return slices.Contains(keys, *tag.Key) })
}

// ListTagsForResource lists tags.
func (f *Fake) ListTagsForResource(
	_ context.Context, in *ecs.ListTagsForResourceInput,
) (*ecs.ListTagsForResourceOutput, error) {
	return &ecs.ListTagsForResourceOutput{Tags: f.tags[*in.ResourceArn]}, nil
}

// replace sets a field unless the request leaves the value out.
func replace[T comparable](field *T, value T) {
	var none T
	if value != none {
		*field = value
	}
}

// replaceList takes an empty list for a value.
func replaceList[T any](field *[]T, value []T) {
	if value != nil {
		*field = value
	}
}
