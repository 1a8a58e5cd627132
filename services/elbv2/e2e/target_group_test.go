package elbv2_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func (s simulation) register(o suite.Object, address string) {
	s.T.Helper()
	_, err := s.client.RegisterTargets(s.T.Context(),
		&elb.RegisterTargetsInput{TargetGroupArn: o.ARN(), Targets: []types.TargetDescription{{Id: &address}}})
	s.Must(err)
}

func (s simulation) wantTargets(o suite.Object, want string) {
	s.T.Helper()
	out, err := s.client.DescribeTargetHealth(s.T.Context(), &elb.DescribeTargetHealthInput{TargetGroupArn: o.ARN()})
	s.Must(err)
	var got []string
	for _, target := range out.TargetHealthDescriptions {
		if target.TargetHealth.State != types.TargetHealthStateEnumDraining {
			got = append(got, *target.Target.Id)
		}
	}
	slices.Sort(got)
	s.want(fmt.Sprint(got), want)
}

// Reported in aws-controllers-k8s/community#2372 and #2934.
func TestTargetsAreOthersWhileSpecNamesNone(t *testing.T) {
	s := simulate(t)
	o := s.group("orders", "targets: [{id: 10.0.0.1, availabilityZone: us-west-2a}, {id: 10.0.0.2, port: 81}]")
	s.WantIdle()
	s.register(o, "10.0.0.8")
	s.Patch(o, "spec: {targets: [{id: 10.0.0.1}]}")
	s.WaitReady(o)
	s.wantTargets(o, "[10.0.0.1]")

	s.register(o, "10.0.0.9")
	s.Patch(o, "spec: {targets: null}")
	s.WaitReady(o)
	s.wantTargets(o, "[10.0.0.9]")
	s.Patch(o, "spec: {targets: []}")
	s.WaitReady(o)
	s.WantIdle()
	s.wantTargets(o, "[10.0.0.9]")
}

func TestAdoptionDoesNotPinTargets(t *testing.T) {
	s := simulate(t)
	old := s.group("orders", "")
	s.register(old, "10.0.0.1")
	s.Annotate(old, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(old)
	s.WaitGone(old)
	o := s.apply("TargetGroup", "orders"+adopting, "name: orders")
	s.WaitReady(o)
	s.want(o.Field("spec.targets"), "")
	s.register(o, "10.0.0.2")
	s.WantIdle()
}

func TestStickinessIsSentWholeAndReset(t *testing.T) {
	s := simulate(t)
	o := s.group(
		"orders",
		`attributes: [{key: stickiness.enabled, value: "true"}, {key: stickiness.type, value: app_cookie},
		{key: stickiness.app_cookie.cookie_name, value: cart}]`,
	)
	s.Patch(o, "spec: {attributes: []}")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "ModifyTargetGroupAttributes", Contains: "lb_cookie"}, 1)
	s.WantIdle()
}

func TestAHealthCheckIsResetAndBecomesOneByTCP(t *testing.T) {
	s := simulate(t)
	o := s.apply("TargetGroup", "orders", `name: orders, vpcID: %s, protocol: TCP, port: 80, healthCheckProtocol: HTTP,
		healthCheckPath: /ready, matcher: {httpCode: "204"}, healthyThresholdCount: 3`, s.vpc)
	s.WaitReady(o)
	s.Patch(o, "spec: {healthCheckProtocol: TCP, healthCheckPath: null, matcher: null, healthyThresholdCount: null}")
	s.WaitReady(o)
	out, err := s.client.DescribeTargetGroups(t.Context(), &elb.DescribeTargetGroupsInput{})
	s.Must(err)
	s.want(
		fmt.Sprint(
			out.TargetGroups[0].HealthCheckProtocol,
			" ",
			aws.ToInt32(out.TargetGroups[0].HealthyThresholdCount),
		),
		"TCP 5",
	)
	s.WantIdle()
}

// API reference, CreateTargetGroup: the defaults of a health check depend on the type of the group.
func TestARemovedHealthCheckGetsTheDefaultsOfItsGroup(t *testing.T) {
	s := simulate(t)
	network := "port: 80, vpcID: " + s.vpc
	for name, group := range map[string]struct{ spec, want string }{
		"lambda": {"targetType: lambda, healthCheckPath: /up", "35 30 /"},
		"tcp":    {network + ", protocol: TCP", "30 10 "},
		"grpc": {
			network + ", protocol: HTTP, protocolVersion: GRPC, healthCheckPath: /a.B/up", "30 5 /AWS.ALB/healthcheck",
		},
	} {
		o := s.MakeReady("TargetGroup", name,
			"name: "+name+", healthCheckIntervalSeconds: 20, healthCheckTimeoutSeconds: 15, "+group.spec)
		s.Edit(o, "healthCheckIntervalSeconds: null, healthCheckTimeoutSeconds: null, healthCheckPath: null")
		out, err := s.client.DescribeTargetGroups(t.Context(), &elb.DescribeTargetGroupsInput{Names: []string{name}})
		s.Must(err)
		got := out.TargetGroups[0]
		s.want(fmt.Sprintf("%d %d %s", *got.HealthCheckIntervalSeconds, *got.HealthCheckTimeoutSeconds,
			aws.ToString(got.HealthCheckPath)), group.want)
	}
	s.WantIdle()
}
