// Package fakeopensearchservice is the fake of OpenSearch Service that the tests run against. moto lacks the states,
// upgrades and VPC endpoints, and echoes each setting, so all is kept in memory.
package fakeopensearchservice

import (
	"context"
	"path"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "opensearch", SigningNames: []string{"es"}, Model: "opensearch/2021-01-01",
	Errors: opensearch.TypeRegistry, InMemory: true,
}, opensearch.NewFromConfig, func(env fake.Env) *Fake {
	return &Fake{
		Env: env, agenda: fake.NewAgenda(env.Clock),
		Passwords: map[string]string{}, domains: map[string]*domain{},
	}
})

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// ValidationFailure, while it is set, is why each change fails after it has been accepted.
	ValidationFailure string
	// EndpointsUnreadable makes DescribeVpcEndpoints list an error for each endpoint.
	EndpointsUnreadable bool
	// Passwords holds the master user's password of each domain, which no read shows.
	Passwords map[string]string

	domains   map[string]*domain
	endpoints []*endpoint
	agenda    fake.Agenda
	serial    int
}

func invalid(message string) error { return &types.ValidationException{Message: &message} }

func missing(name string) error {
	return &types.ResourceNotFoundException{Message: new("Not found: " + name)}
}

func (f *Fake) ListTags(_ context.Context, in *opensearch.ListTagsInput) (*opensearch.ListTagsOutput, error) {
	d, err := f.domain(path.Base(*in.ARN))
	if err != nil {
		return nil, invalid("Invalid ARN. Domain not found.")
	}
	return &opensearch.ListTagsOutput{TagList: append([]types.Tag{}, d.tags...)}, nil
}

func (f *Fake) AddTags(_ context.Context, in *opensearch.AddTagsInput) (*opensearch.AddTagsOutput, error) {
	d, err := f.domain(path.Base(*in.ARN))
	if err != nil {
		return nil, err
	}
	for _, tag := range in.TagList {
		d.tags = append(slices.DeleteFunc(d.tags, func(old types.Tag) bool { return *old.Key == *tag.Key }), tag)
	}
	return &opensearch.AddTagsOutput{}, nil
}

func (f *Fake) RemoveTags(_ context.Context, in *opensearch.RemoveTagsInput) (*opensearch.RemoveTagsOutput, error) {
	d, err := f.domain(path.Base(*in.ARN))
	if err == nil {
		d.tags = slices.DeleteFunc(d.tags, func(old types.Tag) bool { return slices.Contains(in.TagKeys, *old.Key) })
	}
	return &opensearch.RemoveTagsOutput{}, err
}
