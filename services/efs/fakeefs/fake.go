// Package fakeefs is the fake of EFS that the tests run against. moto lacks the states, replication and most updates,
// so all is kept in memory.
package fakeefs

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "efs", SigningNames: []string{"elasticfilesystem"}, Model: "elasticfilesystem/2015-02-01",
	Errors: efs.TypeRegistry, InMemory: true,
}, efs.NewFromConfig, func(env fake.Env) *Fake { return &Fake{Env: env, agenda: fake.NewAgenda(env.Clock)} })

// Fake is the service in one account and region.
type Fake struct {
	fake.Env

	fileSystems  []*fileSystem
	mountTargets []*mountTarget
	accessPoints []*types.AccessPointDescription
	agenda       fake.Agenda
	serial       int
}

func (f *Fake) newID(prefix string) *string {
	f.serial++
	return new(fmt.Sprintf("%s-%017x", prefix, f.serial))
}

func badRequest(message string) error { return fake.Errorf("BadRequest", "%s", message) }

func missing(code, id string) error {
	return fake.WithStatus(404, fake.Errorf(code, "'%s' does not exist.", id))
}

func conflict(code, message string) error {
	return fake.WithStatus(409, fake.Errorf(code, "%s", message))
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(items, func(other T) bool { return other == item })
}

func (f *Fake) tagsOf(id string) (*[]types.Tag, error) {
	if point, err := f.accessPoint(id); err == nil {
		return &point.Tags, nil
	}
	fs, err := f.fileSystem(id)
	if err != nil {
		return nil, err
	}
	return &fs.Tags, nil
}

func (f *Fake) TagResource(_ context.Context, in *efs.TagResourceInput) (*efs.TagResourceOutput, error) {
	tags, err := f.tagsOf(*in.ResourceId)
	if err != nil {
		return nil, err
	}
	for _, tag := range in.Tags {
		*tags = append(slices.DeleteFunc(*tags, func(old types.Tag) bool { return *old.Key == *tag.Key }), tag)
	}
	return &efs.TagResourceOutput{}, nil
}

func (f *Fake) UntagResource(_ context.Context, in *efs.UntagResourceInput) (*efs.UntagResourceOutput, error) {
	tags, err := f.tagsOf(*in.ResourceId)
	if err != nil {
		return nil, err
	}
	*tags = slices.DeleteFunc(*tags, func(old types.Tag) bool { return slices.Contains(in.TagKeys, *old.Key) })
	return &efs.UntagResourceOutput{}, nil
}
