package fakesfn

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/ackord/ackord/test/harness/fake"
)

func (m *machine) version(arn string) (*sfn.DescribeStateMachineOutput, error) {
	for _, version := range m.versions {
		if *version.StateMachineArn == arn {
			return version, nil
		}
	}
	return nil, doesNotExist(arn)
}

// publish returns the ARN of the current revision's version.
func (f *Fake) publish(ctx context.Context, arn string) (*string, error) {
	current, err := f.DescribeStateMachine(ctx, &sfn.DescribeStateMachineInput{StateMachineArn: &arn})
	if err != nil {
		return nil, err
	}
	m := f.machines[arn]
	// API reference, PublishStateMachineVersion: a revision gets one version.
	for _, version := range m.versions {
		if aws.ToString(version.RevisionId) == aws.ToString(current.RevisionId) {
			return version.StateMachineArn, nil
		}
	}
	current.StateMachineArn, current.CreationDate = new(fmt.Sprint(arn, ":", len(m.versions)+1)), new(f.Now())
	m.versions = append(m.versions, current)
	return current.StateMachineArn, nil
}

// PublishStateMachineVersion is not in moto, nor are the other operations of this file.
func (f *Fake) PublishStateMachineVersion(
	ctx context.Context, in *sfn.PublishStateMachineVersionInput,
) (*sfn.PublishStateMachineVersionOutput, error) {
	arn, err := f.publish(ctx, *in.StateMachineArn)
	return &sfn.PublishStateMachineVersionOutput{StateMachineVersionArn: arn, CreationDate: new(f.Now())}, err
}

// ListStateMachineVersions gives them in one page.
func (f *Fake) ListStateMachineVersions(
	ctx context.Context, in *sfn.ListStateMachineVersionsInput,
) (*sfn.ListStateMachineVersionsOutput, error) {
	m, err := f.machine(ctx, *in.StateMachineArn)
	if err != nil {
		return nil, err
	}
	listed := []types.StateMachineVersionListItem{}
	// API reference, ListStateMachineVersions: the newest comes first.
	for _, version := range slices.Backward(m.versions) {
		listed = append(listed, types.StateMachineVersionListItem{
			StateMachineVersionArn: version.StateMachineArn, CreationDate: version.CreationDate,
		})
	}
	return &sfn.ListStateMachineVersionsOutput{StateMachineVersions: listed}, nil
}

// checkRoutes wants versions of the one state machine.
func (m *machine) checkRoutes(routes []types.RoutingConfigurationListItem) error {
	total := int32(0)
	for _, route := range routes {
		// Recorded by LocalStack, test_error_create_alias_with_state_machine_arn: the code and the message.
		if _, err := m.version(*route.StateMachineVersionArn); err != nil {
			return fake.Errorf("ValidationException", "Routing configuration must contain state machine version ARNs.")
		}
		total += route.Weight
	}
	// Recorded by LocalStack, test_error_create_alias_invalid_router_configs: the code and the message.
	if len(routes) == 2 && *routes[0].StateMachineVersionArn == *routes[1].StateMachineVersionArn {
		return fake.Errorf("ValidationException",
			"Routing configuration must contain distinct state machine version ARNs.")
	}
	// API reference, CreateStateMachineAlias: the weights add up to 100.
	if total != 100 {
		return fake.Errorf("ValidationException", "The weights must add up to 100.")
	}
	return nil
}

// CreateStateMachineAlias succeeds on an existing one that is the same.
func (f *Fake) CreateStateMachineAlias(
	ctx context.Context, in *sfn.CreateStateMachineAliasInput,
) (*sfn.CreateStateMachineAliasOutput, error) {
	version := *in.RoutingConfiguration[0].StateMachineVersionArn
	m, err := f.activeMachine(ctx, version)
	if err != nil {
		return nil, err
	}
	if err := m.checkRoutes(in.RoutingConfiguration); err != nil {
		return nil, err
	}
	arn := version[:strings.LastIndex(version, ":")+1] + *in.Name
	sameRoute := func(a, b types.RoutingConfigurationListItem) bool {
		return a.Weight == b.Weight && *a.StateMachineVersionArn == *b.StateMachineVersionArn
	}
	switch old := m.aliases[arn]; {
	case old == nil:
		m.aliases[arn] = &sfn.DescribeStateMachineAliasOutput{
			StateMachineAliasArn: &arn, Name: in.Name, Description: in.Description,
			RoutingConfiguration: in.RoutingConfiguration, CreationDate: new(f.Now()), UpdateDate: new(f.Now()),
		}
	// Recorded by LocalStack, test_error_create_alias_not_idempotent: the code.
	case aws.ToString(old.Description) != aws.ToString(in.Description),
		!slices.EqualFunc(old.RoutingConfiguration, in.RoutingConfiguration, sameRoute):
		return nil, fake.Errorf("ConflictException", "An alias with the same name already exists.")
	}
	created := m.aliases[arn].CreationDate
	return &sfn.CreateStateMachineAliasOutput{StateMachineAliasArn: &arn, CreationDate: created}, nil
}

func (f *Fake) alias(ctx context.Context, arn string) (*machine, *sfn.DescribeStateMachineAliasOutput, error) {
	m, err := f.machine(ctx, arn)
	if err != nil || m.aliases[arn] == nil {
		// Recorded by LocalStack, test_update_no_such_alias_arn: the code and the message.
		return nil, nil, fake.Errorf("ResourceNotFound", "Request references a resource that does not exist.")
	}
	return m, m.aliases[arn], nil
}

// DescribeStateMachineAlias gives it as it was last sent.
func (f *Fake) DescribeStateMachineAlias(
	ctx context.Context, in *sfn.DescribeStateMachineAliasInput,
) (*sfn.DescribeStateMachineAliasOutput, error) {
	_, alias, err := f.alias(ctx, *in.StateMachineAliasArn)
	return alias, err
}

// UpdateStateMachineAlias changes what it is sent.
func (f *Fake) UpdateStateMachineAlias(
	ctx context.Context, in *sfn.UpdateStateMachineAliasInput,
) (*sfn.UpdateStateMachineAliasOutput, error) {
	m, alias, err := f.alias(ctx, *in.StateMachineAliasArn)
	if err != nil {
		return nil, err
	}
	if in.RoutingConfiguration != nil {
		if err := m.checkRoutes(in.RoutingConfiguration); err != nil {
			return nil, err
		}
		alias.RoutingConfiguration = in.RoutingConfiguration
	}
	// Recorded by LocalStack, test_base_lifecycle_create_update_describe: what is left out stays.
	alias.Description, alias.UpdateDate = cmp.Or(in.Description, alias.Description), new(f.Now())
	return &sfn.UpdateStateMachineAliasOutput{UpdateDate: alias.UpdateDate}, nil
}

// DeleteStateMachineAlias leaves the versions.
func (f *Fake) DeleteStateMachineAlias(
	ctx context.Context, in *sfn.DeleteStateMachineAliasInput,
) (*sfn.DeleteStateMachineAliasOutput, error) {
	// Recorded by LocalStack, test_delete_no_such_alias_arn: it succeeds whether or not there is one.
	if m, _, err := f.alias(ctx, *in.StateMachineAliasArn); err == nil {
		delete(m.aliases, *in.StateMachineAliasArn)
	}
	return &sfn.DeleteStateMachineAliasOutput{}, nil
}

// ListStateMachineAliases has short pages.
func (f *Fake) ListStateMachineAliases(
	ctx context.Context, in *sfn.ListStateMachineAliasesInput,
) (*sfn.ListStateMachineAliasesOutput, error) {
	m, err := f.activeMachine(ctx, *in.StateMachineArn)
	if err != nil {
		return nil, err
	}
	all := []types.StateMachineAliasListItem{}
	for _, arn := range slices.Sorted(maps.Keys(m.aliases)) {
		all = append(all,
			types.StateMachineAliasListItem{StateMachineAliasArn: &arn, CreationDate: m.aliases[arn].CreationDate})
	}
	page, next := fake.Page(all, in.NextToken, 2)
	return &sfn.ListStateMachineAliasesOutput{StateMachineAliases: page, NextToken: next}, nil
}
