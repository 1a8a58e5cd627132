package elbv2_test

import (
	"fmt"
	"testing"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func (s simulation) wantAttribute(o suite.Object, key, want string) {
	s.T.Helper()
	got, err := balancerAttribute(s.T.Context(), s.client, o, key)
	s.Must(err)
	s.want(got, want)
}

func TestOnlyAnAttributeThatSpecListedIsReset(t *testing.T) {
	s := simulate(t)
	o := s.balancer(
		`attributes: [{key: idle_timeout.timeout_seconds, value: "120"}, {key: waf.fail_open.enabled, value: "true"}]`,
	)
	s.Must(setBalancerAttribute(t.Context(), s.client, o, "routing.http2.enabled", "false"))
	s.Patch(o, `spec: {attributes: [{key: waf.fail_open.enabled, value: "true"}]}`)
	s.WaitReady(o)
	s.wantAttribute(o, "idle_timeout.timeout_seconds", "60")
	s.Patch(o, "spec: {attributes: null}")
	s.WaitReady(o)
	s.wantAttribute(o, "waf.fail_open.enabled", "false")
	s.Must(setBalancerAttribute(t.Context(), s.client, o, "idle_timeout.timeout_seconds", "5"))
	s.WantIdle()
	s.wantAttribute(o, "routing.http2.enabled", "false")
}

func TestDeletionProtectionEndsOnlyWithFalse(t *testing.T) {
	s := simulate(t)
	o := s.balancer(`attributes: [{key: deletion_protection.enabled, value: "true"}]`)
	s.Patch(o, "spec: {attributes: null}")
	s.WaitAdvisory(o, "deletion_protection.enabled")
	s.WantIdle()
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "deletion_protection.enabled")
	s.Patch(o, `spec: {attributes: [{key: deletion_protection.enabled, value: "false"}]}`)
	s.WaitGone(o)
}

func TestAProtectionFromOutsideHoldsADeletion(t *testing.T) {
	s := simulate(t)
	o := s.balancer(`attributes: [{key: deletion_protection.enabled, value: "false"}]`)
	s.Must(setBalancerAttribute(t.Context(), s.client, o, "deletion_protection.enabled", "true"))
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "deletion protection")
	s.wantAttribute(o, "deletion_protection.enabled", "true")
}

func TestSubnetsAreFollowedInEitherForm(t *testing.T) {
	s := simulate(t)
	o := s.balancer("")
	sets := awsproxy.Match{Operation: "SetSubnets"}
	s.Patch(
		o,
		fmt.Sprintf(
			"spec: {subnets: null, subnetMappings: [{subnetID: %s}, {subnetID: %s}]}",
			s.subnets[0],
			s.subnets[1],
		),
	)
	s.WaitReady(o)
	s.WantCalls(sets, 0)
	_, err := s.client.SetSubnets(t.Context(), &elb.SetSubnetsInput{LoadBalancerArn: o.ARN(), Subnets: s.subnets[:3]})
	s.Must(err)
	s.WaitFor(o, func() error {
		if len(s.AWS.Calls(sets)) == 0 {
			return fmt.Errorf("%s has not undone the drift", o)
		}
		return nil
	})
	s.WaitReady(o)
	s.WantIdle()
}

func TestAnothersLoadBalancerIsNotTaken(t *testing.T) {
	s := simulate(t)
	_, err := s.client.CreateLoadBalancer(
		t.Context(),
		&elb.CreateLoadBalancerInput{Name: new("shop"), Subnets: s.subnets[:2]},
	)
	s.Must(err)
	o := s.apply("LoadBalancer", "shop", "name: shop, subnets: [%s, %s]", s.subnets[0], s.subnets[1])
	s.WaitTerminal(o, "NotOwned")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}

func TestALoadBalancerAsACKFillsIt(t *testing.T) {
	s := simulate(t)
	s.CreateThenAdopt("elbv2", "LoadBalancer", fmt.Sprintf(`name: shop, type: application, scheme: internal,
		ipAddressType: ipv4, enablePrefixForIPv6SourceNAT: "off", subnets: [%[1]s, %[2]s],
		subnetMappings: [{subnetID: %[1]s}, {subnetID: %[2]s}], tags: [{key: team, value: shop}],
		attributes: [{key: access_logs.s3.bucket, value: ""}, {key: routing.http2.enabled, value: "true"}]`,
		s.subnets[0], s.subnets[1]), "AddTags")
}

// Reported in kubernetes-sigs/aws-load-balancer-controller#1956.
func TestABucketThatRefusesTheLogsHoldsUpNoProtection(t *testing.T) {
	s := simulate(t)
	o := s.balancer("")
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "ModifyLoadBalancerAttributes", Contains: "closed-bucket"},
		Effect: awsproxy.Fail(awsproxy.Error{
			Code: "InvalidConfigurationRequest", Message: "Access Denied for bucket: closed-bucket.",
		}),
	})
	s.Patch(o, `spec: {attributes: [{key: access_logs.s3.enabled, value: "true"},
		{key: access_logs.s3.bucket, value: closed-bucket}, {key: deletion_protection.enabled, value: "true"}]}`)
	s.WaitTerminal(o, "AWSError", "Access Denied for bucket")
	s.wantAttribute(o, "deletion_protection.enabled", "true")
	s.wantAttribute(o, "access_logs.s3.enabled", "false")
}

func TestALoadBalancerOutlastsACrashOrALostReply(t *testing.T) {
	for _, fault := range []string{"crash", "lost reply"} {
		t.Run(fault, func(t *testing.T) {
			s := simulate(t)
			creates, effect := awsproxy.Match{Operation: "CreateLoadBalancer"}, awsproxy.LoseReply()
			if fault == "crash" {
				effect = awsproxy.After(s.Kill)
			}
			s.AWS.Add(awsproxy.Rule{Match: creates, Times: 1, Effect: effect})
			o := s.balancer("")
			s.WantCalls(creates, 1)
			s.Delete(o)
			s.WaitGone(o)
			left, err := s.client.DescribeLoadBalancers(t.Context(), &elb.DescribeLoadBalancersInput{})
			s.Must(err)
			s.want(fmt.Sprint(len(left.LoadBalancers)), "0")
		})
	}
}

func TestAccessLogsAreSwitchedOffWithNoEmptyBucket(t *testing.T) {
	s := simulate(t)
	o := s.balancer(`attributes: [{key: access_logs.s3.bucket, value: ""}, {key: access_logs.s3.prefix, value: shop}]`)
	s.Edit(o, `attributes: [{key: access_logs.s3.bucket, value: logs}, {key: access_logs.s3.enabled, value: "true"}]`)
	s.wantAttribute(o, "access_logs.s3.enabled", "true")
	s.Edit(o, "attributes: null")
	s.wantAttribute(o, "access_logs.s3.enabled", "false")
	s.WantIdle()
}
