package ec2_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const toLogGroup = "logGroupName: flows, deliverLogsPermissionARN: 'arn:aws:iam::111122223333:role/flows'"

func TestFlowLogRequestsFitAWS(t *testing.T) {
	s := newScene(t)
	s.inside(func(f *fakeec2.Fake) { f.SpreadSlowly("flows", time.Minute) })
	// ACK fills in the group's name beside its ARN.
	log := s.apply("FlowLog", "filled", inVPC, toLogGroup, "resourceType: VPC, trafficType: ALL",
		"logDestination: 'arn:aws:logs:us-west-2:111122223333:log-group:flows:*'", `logFormat: "${srcaddr}\n${dstaddr}\n"`)
	s.WaitNotReady(log, "Waiting", "the role")
	s.WaitReady(log)
	out, err := s.client.DescribeFlowLogs(t.Context(), &ec2.DescribeFlowLogsInput{})
	s.Must(err)
	s.want("the format", *out.FlowLogs[0].LogFormat, "${srcaddr} ${dstaddr}")

	s.ready("FlowLog", "hub", toLogGroup, "resourceType: TransitGateway, resourceID: tgw-1")
	s.WantIdle()
}

func TestAFlowLogThatMayNotDeliverIsNotReady(t *testing.T) {
	s := newScene(t)
	log := s.ready("FlowLog", "all", inVPC, toLogGroup, "resourceType: VPC, trafficType: ALL")
	fail := func(cause string) {
		s.inside(func(f *fakeec2.Fake) { f.FailDelivery(log.Field("status.flowLogID"), cause) })
	}
	fail("Access error")
	s.WaitNotReady(log, "Busy", "cannot deliver", "Access error")
	fail("")
	s.WaitReady(log)

	fail("Access error")
	s.WaitNotReady(log, "Busy")
	s.Delete(log)
	s.WaitGone(log)
	s.wantAbsent(flowLogProbe, log)
}

func TestAFlowLogIsAdoptedByTheARNOfAGroupThatWasGivenByName(t *testing.T) {
	s := newScene(t)
	made, err := s.client.CreateFlowLogs(t.Context(), &ec2.CreateFlowLogsInput{
		ResourceIds: []string{s.vpc.Field("status.vpcID")}, ResourceType: "VPC", TrafficType: "ALL",
		LogGroupName: new("flows"), DeliverLogsPermissionArn: new("arn:aws:iam::111122223333:role/flows"),
	})
	s.Must(err)
	s.MakeReady("FlowLog", "all", inVPC+", logDestination: 'arn:aws:logs:us-west-2:"+s.AWS.ID+":log-group:flows:*'",
		"adoption-policy: adopt-or-create", `adoption-fields: '{"flowLogID": "`+made.FlowLogIds[0]+`"}'`)
	s.WantCalls(awsproxy.Match{Operation: "CreateFlowLogs"}, 0)
	s.WantIdle()
}
