package fakeec2

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/ackord/ackord/test/harness/fake"
)

const defaultFormat = "${version} ${account-id} ${interface-id} ${srcaddr} ${dstaddr} ${srcport} ${dstport} " +
	"${protocol} ${packets} ${bytes} ${start} ${end} ${action} ${log-status}"

// FailDelivery has a flow log fail to deliver for a cause, or deliver again if that is empty.
// API reference, FlowLog: the status is SUCCESS or FAILED, and "Access error" means that its role lacks a right.
func (f *Fake) FailDelivery(id, cause string) {
	log := f.flowLogs[id]
	log.DeliverLogsStatus, log.DeliverLogsErrorMessage = new("SUCCESS"), nil
	if cause != "" {
		log.DeliverLogsStatus, log.DeliverLogsErrorMessage = new("FAILED"), &cause
	}
}

func (f *Fake) checkFlowLog(in *ec2.CreateFlowLogsInput) error {
	var fault string
	switch {
	// Recorded by LocalStack, test_ec2_flow_logs_s3_validation: a group's name excludes a destination, and another type.
	case in.LogGroupName != nil && in.LogDestination != nil:
		fault = "Please only provide LogGroupName or only provide LogDestination."
	case in.LogGroupName == nil && in.LogDestination == nil:
		fault = "LogDestination can't be empty if LogGroupName is not provided."
	case in.LogGroupName != nil && in.LogDestinationType != types.LogDestinationTypeCloudWatchLogs:
		fault = "LogDestination type must be cloud-watch-logs if LogGroupName is provided."
	// Reported in hashicorp/terraform-provider-aws#26169: a transit gateway's interval is a minute.
	case strings.HasPrefix(string(in.ResourceType), "TransitGateway") && *in.MaxAggregationInterval != 60:
		fault = "max-aggregation-interval other than 60 sec / 1 min is not supported for this resource-type"
	// Reported in hashicorp/terraform-provider-aws#29323: a role that cannot be assumed is refused.
	case !f.knows(in.DeliverLogsPermissionArn):
		fault = "Unable to assume given IAM role: '" + *in.DeliverLogsPermissionArn + "'"
	default:
		return nil
	}
	return fake.Errorf("InvalidParameter", "%s", fault)
}

// CreateFlowLogs makes one flow log, in memory.
func (f *Fake) CreateFlowLogs(ctx context.Context, in *ec2.CreateFlowLogsInput) (*ec2.CreateFlowLogsOutput, error) {
	// API reference, CreateFlowLogs: the defaults are CloudWatch Logs and ten minutes.
	in.LogDestinationType = cmp.Or(in.LogDestinationType, types.LogDestinationTypeCloudWatchLogs)
	in.MaxAggregationInterval = cmp.Or(in.MaxAggregationInterval, new(int32(600)))
	if err := f.checkFlowLog(in); err != nil {
		return nil, err
	}
	if place, inS3 := strings.CutPrefix(aws.ToString(in.LogDestination), "arn:aws:s3:::"); inS3 {
		bucket, _, _ := strings.Cut(place, "/")
		client := s3.NewFromConfig(f.AWS, func(options *s3.Options) { options.UsePathStyle = true })
		// Recorded by LocalStack, test_ec2_flow_logs_s3_validation: a missing bucket is a failure within a success.
		if _, err := client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: &bucket}); hasCode(err, "NotFound") ||
			hasCode(err, "NoSuchBucket") {
			cause := &types.UnsuccessfulItemError{Code: new("400"), Message: new("LogDestination: " + bucket + " does not exist")}
			return &ec2.CreateFlowLogsOutput{Unsuccessful: []types.UnsuccessfulItem{{Error: cause}}}, nil
		}
	}
	return once(f, in.ClientToken, in, func() (*ec2.CreateFlowLogsOutput, error) {
		id := f.newID("fl")
		f.flowLogs[id] = newFlowLog(id, in, f.Now())
		out := &ec2.CreateFlowLogsOutput{ClientToken: in.ClientToken, FlowLogIds: []string{id}}
		return out, f.tagNew(ctx, &id, in.TagSpecifications)
	})
}

func newFlowLog(id string, in *ec2.CreateFlowLogsInput, now time.Time) *types.FlowLog {
	// Recorded by LocalStack, test_ec2_flow_logs_s3: it is active at once, with the default format and options.
	log := &types.FlowLog{
		FlowLogId: &id, CreationTime: &now, FlowLogStatus: new("ACTIVE"), DeliverLogsStatus: new("SUCCESS"),
		ResourceId: &in.ResourceIds[0], TrafficType: in.TrafficType, MaxAggregationInterval: in.MaxAggregationInterval,
		LogDestinationType: in.LogDestinationType, LogDestination: in.LogDestination, LogGroupName: in.LogGroupName,
		LogFormat: cmp.Or(in.LogFormat, new(defaultFormat)), DeliverLogsPermissionArn: in.DeliverLogsPermissionArn,
	}
	if in.LogDestinationType == types.LogDestinationTypeS3 {
		options := cmp.Or(in.DestinationOptions, &types.DestinationOptionsRequest{})
		log.DestinationOptions = &types.DestinationOptionsResponse{
			FileFormat:               cmp.Or(options.FileFormat, types.DestinationFileFormatPlainText),
			HiveCompatiblePartitions: new(aws.ToBool(options.HiveCompatiblePartitions)),
			PerHourPartition:         new(aws.ToBool(options.PerHourPartition)),
		}
	}
	// Reported in hashicorp/terraform#24419: a log group that is given by its name is not reported by its ARN.
	// Assumed: a log group that is named by its ARN is reported by its name too, and without the ARN's last :*.
	destination := strings.TrimSuffix(aws.ToString(in.LogDestination), ":*")
	if _, name, isGroup := strings.Cut(destination, ":log-group:"); isGroup {
		log.LogDestination, log.LogGroupName = &destination, &name
	}
	return log
}

// DescribeFlowLogs lists flow logs.
func (f *Fake) DescribeFlowLogs(_ context.Context, in *ec2.DescribeFlowLogsInput) (*ec2.DescribeFlowLogsOutput, error) {
	out := &ec2.DescribeFlowLogsOutput{}
	// Assumed: an unknown id is left out.
	for _, id := range slices.Sorted(maps.Keys(f.flowLogs)) {
		log := *f.flowLogs[id]
		log.Tags = f.tags[id]
		if (len(in.FlowLogIds) == 0 || slices.Contains(in.FlowLogIds, id)) &&
			passes(in.Filter, log.Tags, map[string]*string{"flow-log-id": &id, "resource-id": log.ResourceId}) {
			out.FlowLogs = append(out.FlowLogs, log)
		}
	}
	return out, nil
}

// DeleteFlowLogs deletes at once.
func (f *Fake) DeleteFlowLogs(_ context.Context, in *ec2.DeleteFlowLogsInput) (*ec2.DeleteFlowLogsOutput, error) {
	if _, err := listed(f.flowLogs, in.FlowLogIds, "InvalidFlowLogId.NotFound"); err != nil {
		return nil, err
	}
	for _, id := range in.FlowLogIds {
		delete(f.flowLogs, id)
	}
	return &ec2.DeleteFlowLogsOutput{}, nil
}
