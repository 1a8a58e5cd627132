// Package fakecloudwatch is the fake of CloudWatch that the tests run against. It does without moto, which lacks
// composite alarms and metric streams, takes any mix of an alarm's settings, and lets a Put change tags.
package fakecloudwatch

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/schemas"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"
	"github.com/aws/smithy-go/transport/http/protocol/awsjson"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "cloudwatch", SigningNames: []string{"monitoring"}, Model: "monitoring/2010-08-01",
	Errors: cloudwatch.TypeRegistry, InMemory: true,
}, NewClient, newFake)

// NewClient returns a client that speaks JSON, as the controller's does. The fake does not read the SDK's own CBOR.
func NewClient(config aws.Config, more ...func(*cloudwatch.Options)) *cloudwatch.Client {
	inJSON := func(o *cloudwatch.Options) { o.Protocol = awsjson.New10(schemas.GraniteServiceVersion20100801) }
	return cloudwatch.NewFromConfig(config, slices.Insert(more, 0, inJSON)...)
}

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	alarms     map[string]types.MetricAlarm
	composites map[string]types.CompositeAlarm
	dashboards map[string]string
	streams    map[string]*cloudwatch.GetMetricStreamOutput
	// tags has an entry for the ARN of each resource.
	tags map[string]map[string]string
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, alarms: map[string]types.MetricAlarm{}, composites: map[string]types.CompositeAlarm{},
		dashboards: map[string]string{}, streams: map[string]*cloudwatch.GetMetricStreamOutput{},
		tags: map[string]map[string]string{},
	}
}

func invalid(format string, args ...any) error {
	return fake.Errorf("ValidationError", format, args...)
}

func names[T any](all map[string]T) []string { return slices.Sorted(maps.Keys(all)) }

// API reference, PutMetricAlarm, PutCompositeAlarm, PutDashboard and PutMetricStream: an update ignores its tags.
func (f *Fake) tagIfNew(arn string, tags []types.Tag) {
	if f.tags[arn] == nil {
		f.tags[arn] = map[string]string{}
		f.tag(arn, tags)
	}
}

func (f *Fake) tag(arn string, tags []types.Tag) {
	for _, tag := range tags {
		f.tags[arn][*tag.Key] = *tag.Value
	}
}

func (f *Fake) TagResource(_ context.Context, in *cloudwatch.TagResourceInput) (*cloudwatch.TagResourceOutput, error) {
	if f.tags[*in.ResourceARN] == nil {
		return nil, &types.ResourceNotFoundException{}
	}
	f.tag(*in.ResourceARN, in.Tags)
	return &cloudwatch.TagResourceOutput{}, nil
}

func (f *Fake) UntagResource(
	_ context.Context, in *cloudwatch.UntagResourceInput,
) (*cloudwatch.UntagResourceOutput, error) {
	maps.DeleteFunc(f.tags[*in.ResourceARN], func(key, _ string) bool { return slices.Contains(in.TagKeys, key) })
	return &cloudwatch.UntagResourceOutput{}, nil
}

func (f *Fake) ListTagsForResource(
	_ context.Context, in *cloudwatch.ListTagsForResourceInput,
) (*cloudwatch.ListTagsForResourceOutput, error) {
	// Recorded by LocalStack, test_tagging_metric_alarm: a deleted alarm has no tags, and gives no error.
	out, tags := &cloudwatch.ListTagsForResourceOutput{Tags: []types.Tag{}}, f.tags[*in.ResourceARN]
	for _, key := range names(tags) {
		out.Tags = append(out.Tags, types.Tag{Key: &key, Value: new(tags[key])})
	}
	return out, nil
}
