package fakekafka

import (
	"bytes"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type configuration struct {
	types.Configuration
	revisions []*kafka.DescribeConfigurationRevisionOutput
}

// Reported in floci-io/floci#2572: a missing configuration is a bad request.
func (f *Fake) configuration(arn string) (*configuration, error) {
	for _, c := range f.configurations {
		if *c.Arn == arn {
			return c, nil
		}
	}
	return nil, badRequest("Configuration ARN does not exist.")
}

// API reference, UpdateConfiguration: each update is a revision, with its own description.
// Assumed: the text is trimmed.
func (c *configuration) revise(properties []byte, description *string) {
	number := new(int64(len(c.revisions) + 1))
	c.LatestRevision = &types.ConfigurationRevision{Revision: number, Description: description}
	c.revisions = append(c.revisions, &kafka.DescribeConfigurationRevisionOutput{
		Arn: c.Arn, Revision: number, Description: description, ServerProperties: bytes.TrimSpace(properties),
	})
}

func (f *Fake) CreateConfiguration(
	_ context.Context, in *kafka.CreateConfigurationInput,
) (*kafka.CreateConfigurationOutput, error) {
	// Reported in hashicorp/terraform-provider-aws#8898: a name is unique.
	if slices.ContainsFunc(f.configurations, func(c *configuration) bool { return *c.Name == *in.Name }) {
		return nil, nameTaken()
	}
	c := &configuration{Configuration: types.Configuration{
		Arn: f.unique(f.ARN("kafka", "configuration/"+*in.Name+"/")), Name: in.Name, Description: in.Description,
		KafkaVersions: append([]string{}, in.KafkaVersions...), State: types.ConfigurationStateActive,
	}}
	c.revise(in.ServerProperties, in.Description)
	f.configurations = append(f.configurations, c)
	return &kafka.CreateConfigurationOutput{Arn: c.Arn, LatestRevision: c.LatestRevision, State: c.State}, nil
}

func (f *Fake) DescribeConfiguration(
	_ context.Context, in *kafka.DescribeConfigurationInput,
) (*kafka.DescribeConfigurationOutput, error) {
	c, err := f.configuration(*in.Arn)
	if err != nil {
		return nil, err
	}
	return &kafka.DescribeConfigurationOutput{
		Arn: c.Arn, Name: c.Name, Description: c.Description, KafkaVersions: c.KafkaVersions,
		LatestRevision: c.LatestRevision, State: c.State,
	}, nil
}

func (f *Fake) DescribeConfigurationRevision(
	_ context.Context, in *kafka.DescribeConfigurationRevisionInput,
) (*kafka.DescribeConfigurationRevisionOutput, error) {
	c, err := f.configuration(*in.Arn)
	if err != nil {
		return nil, err
	}
	return c.revisions[*in.Revision-1], nil
}

func (f *Fake) ListConfigurations(
	_ context.Context, in *kafka.ListConfigurationsInput,
) (*kafka.ListConfigurationsOutput, error) {
	all := []types.Configuration{}
	for _, c := range f.configurations {
		all = append(all, c.Configuration)
	}
	page, next := fake.Page(all, in.NextToken, 2)
	return &kafka.ListConfigurationsOutput{Configurations: page, NextToken: next}, nil
}

func (f *Fake) UpdateConfiguration(
	_ context.Context, in *kafka.UpdateConfigurationInput,
) (*kafka.UpdateConfigurationOutput, error) {
	c, err := f.configuration(*in.Arn)
	if err != nil {
		return nil, err
	}
	c.revise(in.ServerProperties, in.Description)
	return &kafka.UpdateConfigurationOutput{Arn: c.Arn, LatestRevision: c.LatestRevision}, nil
}

func (f *Fake) DeleteConfiguration(
	_ context.Context, in *kafka.DeleteConfigurationInput,
) (*kafka.DeleteConfigurationOutput, error) {
	f.agenda.CatchUp()
	// Reported in hashicorp/terraform-provider-aws#15831: one that a cluster uses cannot be deleted.
	if slices.ContainsFunc(f.clusters, func(c *cluster) bool {
		return c.Provisioned != nil && aws.ToString(c.Provisioned.CurrentBrokerSoftwareInfo.ConfigurationArn) == *in.Arn
	}) {
		return nil, badRequest("Configuration is in use by one or more clusters.")
	}
	c, err := f.configuration(*in.Arn)
	f.configurations = without(f.configurations, c)
	return &kafka.DeleteConfigurationOutput{Arn: in.Arn, State: types.ConfigurationStateDeleting}, err
}
