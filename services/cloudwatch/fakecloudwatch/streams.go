package fakecloudwatch

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"
)

func (f *Fake) streamARN(name string) string { return f.ARN("cloudwatch", "metric-stream/"+name) }

func (f *Fake) PutMetricStream(
	_ context.Context, in *cloudwatch.PutMetricStreamInput,
) (*cloudwatch.PutMetricStreamOutput, error) {
	// API reference, PutMetricStream: the two lists exclude each other.
	if in.IncludeFilters != nil && in.ExcludeFilters != nil {
		return nil, &types.InvalidParameterCombinationException{Message: new("Only one list of filters may be given.")}
	}
	// Recorded by LocalStack, test_create_metric_stream: what is filled in.
	stream := &cloudwatch.GetMetricStreamOutput{
		Name: in.Name, Arn: new(f.streamARN(*in.Name)), State: new("running"),
		CreationDate: new(f.Now()), LastUpdateDate: new(f.Now()),
		FirehoseArn: in.FirehoseArn, RoleArn: in.RoleArn, OutputFormat: in.OutputFormat,
		IncludeFilters: in.IncludeFilters, ExcludeFilters: in.ExcludeFilters,
		IncludeLinkedAccountsMetrics: cmp.Or(in.IncludeLinkedAccountsMetrics, new(false)),
		StatisticsConfigurations:     in.StatisticsConfigurations,
	}
	if earlier := f.streams[*in.Name]; earlier != nil {
		stream.CreationDate = earlier.CreationDate
	}
	f.streams[*in.Name] = stream
	f.tagIfNew(*stream.Arn, in.Tags)
	return &cloudwatch.PutMetricStreamOutput{Arn: stream.Arn}, nil
}

func (f *Fake) GetMetricStream(
	_ context.Context, in *cloudwatch.GetMetricStreamInput,
) (*cloudwatch.GetMetricStreamOutput, error) {
	if stream := f.streams[*in.Name]; stream != nil {
		return stream, nil
	}
	return nil, &types.ResourceNotFoundException{Message: new("The metric stream does not exist.")}
}

func (f *Fake) ListMetricStreams(
	context.Context, *cloudwatch.ListMetricStreamsInput,
) (*cloudwatch.ListMetricStreamsOutput, error) {
	out := &cloudwatch.ListMetricStreamsOutput{Entries: []types.MetricStreamEntry{}}
	for _, name := range names(f.streams) {
		out.Entries = append(out.Entries, types.MetricStreamEntry{Name: &name, Arn: f.streams[name].Arn})
	}
	return out, nil
}

func (f *Fake) DeleteMetricStream(
	_ context.Context, in *cloudwatch.DeleteMetricStreamInput,
) (*cloudwatch.DeleteMetricStreamOutput, error) {
	delete(f.streams, *in.Name)
	delete(f.tags, f.streamARN(*in.Name))
	return &cloudwatch.DeleteMetricStreamOutput{}, nil
}
