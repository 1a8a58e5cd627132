package flowlog

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

// sameDestination allows for the two spellings of a log group's ARN.
func sameDestination(desired, observed string) bool {
	return strings.TrimSuffix(desired, ":*") == strings.TrimSuffix(observed, ":*")
}

// tidyFormat puts one space between fields, as AWS documents. A YAML block brings line breaks.
func tidyFormat(spec *api.FlowLogSpec) {
	if spec.LogFormat != nil {
		spec.LogFormat = convert.NonZero(strings.Join(strings.Fields(*spec.LogFormat), " "))
	}
}

// fitRequest names a log group once, where a filled spec has its name and its ARN. It gives a transit gateway the
// only interval that it may have, which is not AWS's default.
func fitRequest(_ *call, input *sdk.CreateFlowLogsInput) error {
	destination := strings.TrimSuffix(convert.Value(input.LogDestination), ":*")
	if name := input.LogGroupName; name != nil && strings.HasSuffix(destination, ":log-group:"+*name) {
		input.LogGroupName = nil
	}
	if input.MaxAggregationInterval == nil && strings.HasPrefix(string(input.ResourceType), "TransitGateway") {
		input.MaxAggregationInterval = new(int32(60))
	}
	return nil
}

func observe(c *call, log *types.FlowLog) error {
	observeLogGroup(c)
	observeDelivery(c, log)
	return nil
}

// observeLogGroup gives the ARN that spec has for a group which AWS was told of, and reports, only by name.
func observeLogGroup(c *call) {
	name := c.Observed.LogGroupName
	if name != nil && c.Observed.LogDestination == nil && c.Desired.LogDestination != nil {
		c.Observed.LogDestination = new(arn.ARN{
			Partition: c.Partition, Service: "logs", Region: c.Region, AccountID: c.Account, Resource: "log-group:" + *name,
		}.String())
	}
}

// observeDelivery keeps a flow log from being Ready while it lacks the right to deliver. AWS accepts the create,
// and finds that out with the first record. Its other failures pass by themselves.
func observeDelivery(c *call, log *types.FlowLog) {
	cause := convert.Value(log.DeliverLogsErrorMessage)
	if convert.OneOf(log.DeliverLogsStatus, "FAILED") && strings.HasPrefix(cause, "Access error") {
		c.Busy = "AWS cannot deliver the logs: " + cause
	}
}
