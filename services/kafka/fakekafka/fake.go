// Package fakekafka is the fake of MSK that the tests run against. moto never finishes a cluster, and lacks the
// updates and two of the kinds, so all is kept in memory.
package fakekafka

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "kafka", Model: "kafka/2018-11-14", Errors: kafka.TypeRegistry, InMemory: true,
}, kafka.NewFromConfig, func(env fake.Env) *Fake {
	return &Fake{
		Env: env, agenda: fake.NewAgenda(env.Clock),
		tags: map[string]map[string]string{}, operations: map[string]*types.ClusterOperationInfo{},
	}
})

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// Failure, while it is set, is why each operation fails after it has been accepted.
	Failure string

	clusters       []*cluster
	configurations []*configuration
	connections    []*kafka.DescribeVpcConnectionOutput
	operations     map[string]*types.ClusterOperationInfo
	// tags holds the tags of each resource, by its ARN.
	tags   map[string]map[string]string
	agenda fake.Agenda
	serial int
}

func (f *Fake) unique(prefix string) *string {
	f.serial++
	return new(fmt.Sprintf("%s%08d", prefix, f.serial))
}

// identify returns a new resource's ARN, and its own copy of the tags.
func (f *Fake) identify(resource string, tags map[string]string) (*string, map[string]string) {
	arn := f.unique(f.ARN("kafka", resource+"/"))
	f.tags[*arn] = map[string]string{}
	maps.Copy(f.tags[*arn], tags)
	return arn, f.tags[*arn]
}

func badRequest(message string) error { return &types.BadRequestException{Message: &message} }

func missing() error {
	return &types.NotFoundException{Message: new("The requested resource doesn't exist.")}
}

func nameTaken() error {
	return &types.ConflictException{Message: new("A resource with this name already exists.")}
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(items, func(other T) bool { return other == item })
}

func (f *Fake) ListTagsForResource(
	_ context.Context, in *kafka.ListTagsForResourceInput,
) (*kafka.ListTagsForResourceOutput, error) {
	return &kafka.ListTagsForResourceOutput{Tags: f.tags[*in.ResourceArn]}, nil
}

func (f *Fake) TagResource(_ context.Context, in *kafka.TagResourceInput) (*kafka.TagResourceOutput, error) {
	maps.Copy(f.tags[*in.ResourceArn], in.Tags)
	return &kafka.TagResourceOutput{}, nil
}

func (f *Fake) UntagResource(_ context.Context, in *kafka.UntagResourceInput) (*kafka.UntagResourceOutput, error) {
	maps.DeleteFunc(f.tags[*in.ResourceArn], func(key, _ string) bool { return slices.Contains(in.TagKeys, key) })
	return &kafka.UntagResourceOutput{}, nil
}
