package elbv2_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const certificate = "arn:aws:iam::111122223333:server-certificate/"

func (s simulation) wantCertificates(o suite.Object, want string) {
	s.T.Helper()
	var got []string
	pages := elb.NewDescribeListenerCertificatesPaginator(
		s.client,
		&elb.DescribeListenerCertificatesInput{ListenerArn: o.ARN()},
	)
	for pages.HasMorePages() {
		page, err := pages.NextPage(s.T.Context())
		s.Must(err)
		for _, listed := range page.Certificates {
			got = append(got, strings.TrimPrefix(*listed.CertificateArn, certificate))
		}
	}
	s.want(fmt.Sprint(got), want)
}

func TestCertificatesComeAndGo(t *testing.T) {
	s := simulate(t)
	s.balancer("")
	o := s.apply("Listener", "https", `loadBalancerRef: {from: {name: shop}}, protocol: HTTPS, port: 443,
		defaultActions: %[1]s, certificates: [{certificateARN: "%[2]smain", isDefault: true}],
		additionalCertificates: [{certificateARN: "%[2]sa"}, {certificateARN: "%[2]sb"}, {certificateARN: "%[2]smain"}],
		mutualAuthentication: {mode: verify, trustStoreARN: store}`, notFound, certificate)
	s.WaitReady(o)
	s.wantCertificates(o, "[main a b main]")
	s.WantIdle()
	s.Patch(
		o,
		`spec: {additionalCertificates: null, certificates: null,
		mutualAuthentication: {mode: "off", trustStoreARN: null, ignoreClientCertificateExpiry: false}}`,
	)
	s.WaitReady(o)
	s.wantCertificates(o, "[main]")
	s.Patch(o, "spec: {protocol: HTTP, mutualAuthentication: null}")
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, "spec: {protocol: HTTPS, certificates: [{certificateARN: a}, {certificateARN: b}]}")
	s.WaitTerminal(o, "InvalidSpec", "spec.additionalCertificates")
}

func TestAForwardIsFollowedInEitherForm(t *testing.T) {
	s := simulate(t)
	s.balancer("")
	blue, green := s.group("blue", ""), s.group("green", "")
	o := s.apply("Listener", "http", onHTTP+"[{type: forward, targetGroupRef: {from: {name: blue}}}]")
	s.WaitReady(o)
	_, err := s.client.ModifyListener(
		t.Context(),
		&elb.ModifyListenerInput{ListenerArn: o.ARN(), DefaultActions: []types.Action{{
			Type: types.ActionTypeEnumForward, ForwardConfig: &types.ForwardActionConfig{
				TargetGroups: []types.TargetGroupTuple{{TargetGroupArn: blue.ARN()}},
				TargetGroupStickinessConfig: &types.TargetGroupStickinessConfig{
					Enabled:         new(true),
					DurationSeconds: aws.Int32(9),
				},
			},
		}}},
	)
	s.Must(err)
	s.Restart()
	s.Run(time.Hour)
	s.WantCalls(awsproxy.Match{Operation: "ModifyListener"}, 1)
	for _, action := range []string{
		"forwardConfig: {targetGroups: [{targetGroupRef: {from: {name: green}}}]}",
		"forwardConfig: {targetGroups: [{targetGroupARN: '%[1]s', weight: 9}, {targetGroupARN: '%[2]s', weight: 0}]}",
		"targetGroupARN: '%[2]s', forwardConfig: {targetGroups: [{targetGroupARN: '%[2]s', weight: 1}]}",
	} {
		action = strings.NewReplacer("%[1]s", *blue.ARN(), "%[2]s", *green.ARN()).Replace(action)
		s.Patch(o, "spec: {defaultActions: [{type: forward, "+action+"}]}")
		s.WaitReady(o)
		s.WantIdle()
	}
	s.WantCalls(awsproxy.Match{Operation: "ModifyListener"}, 4)
}

func TestAClientSecretIsSentAndThenKept(t *testing.T) {
	s := simulate(t)
	s.balancer("")
	actions := func(more string) string {
		return `[{type: authenticate-oidc, order: 1, authenticateOIDCConfig: {issuer: i, authorizationEndpoint: a,
			tokenEndpoint: t, userInfoEndpoint: u, clientID: c, ` + more + `}},
			{type: fixed-response, order: 2, fixedResponseConfig: {statusCode: "200"}}]`
	}
	o := s.apply("Listener", "http", onHTTP+"%s", actions("clientSecret: hunter2"))
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, "{spec: {defaultActions: "+actions("clientSecret: hunter3")+"}}")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "ModifyListener", Contains: "hunter3"}, 1)
	if shown := o.Field("status") + fmt.Sprint(s.Events(o)); strings.Contains(shown, "hunter") {
		t.Errorf("the secret shows in %s", shown)
	}
	s.Patch(o, "{spec: {defaultActions: "+actions("scope: email")+"}}")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "ModifyListener", Contains: "UseExistingClientSecret"}, 1)
	s.WantIdle()
}

func TestAListenerIsHandedOverAndNeverTaken(t *testing.T) {
	s := simulate(t)
	s.balancer("")
	first := s.apply("Listener", "first", onHTTP+notFound)
	s.WaitReady(first)
	second := s.apply("Listener", "second", onHTTP+notFound)
	s.WaitTerminal(second, "NotOwned")
	s.Delete(first)
	s.WaitGone(first)
	s.WaitReady(second)
	s.want(*second.ARN(), *first.ARN())
	s.WantCalls(awsproxy.Match{Operation: "CreateListener"}, 1)
	s.WantCalls(awsproxy.Match{Operation: "DeleteListener"}, 0)
}

func TestWhatAnotherMakesJustBeforeTheCreateIsNotTaken(t *testing.T) {
	s := simulate(t)
	ctx, balancer := t.Context(), s.balancer("")
	theirs := []types.Action{{
		Type:                types.ActionTypeEnumFixedResponse,
		FixedResponseConfig: &types.FixedResponseActionConfig{StatusCode: new("404")},
	}}
	race := func(operation string, create func() error) {
		effect := awsproxy.Before(func() { s.Must(create()) })
		s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation(operation), Times: 1, Effect: effect})
	}
	var listener *string
	race("CreateListener", func() error {
		out, err := s.client.CreateListener(ctx, &elb.CreateListenerInput{
			LoadBalancerArn: balancer.ARN(), Protocol: "HTTP", Port: aws.Int32(80), DefaultActions: theirs,
		})
		if err == nil {
			listener = out.Listeners[0].ListenerArn
		}
		return err
	})
	race("CreateRule", func() error {
		_, err := s.client.CreateRule(ctx, &elb.CreateRuleInput{
			ListenerArn: listener, Priority: aws.Int32(1), Actions: theirs,
			Conditions: []types.RuleCondition{{Field: new("path-pattern"), Values: []string{"/a"}}},
		})
		return err
	})
	race("CreateTargetGroup", func() error {
		_, err := s.client.CreateTargetGroup(ctx,
			&elb.CreateTargetGroupInput{Name: new("orders"), VpcId: &s.vpc, Protocol: "HTTP", Port: aws.Int32(80)})
		return err
	})
	refused := func(o suite.Object) {
		s.WaitTerminal(o, "NotOwned")
		s.DeleteAndWait(o)
	}
	refused(s.apply("Listener", "http", onHTTP+notFound))
	refused(s.apply("Rule", "a", "listenerARN: %q, priority: 1, actions: %s, "+
		"conditions: [{field: path-pattern, values: [/a]}]", *listener, notFound))
	refused(s.apply("TargetGroup", "orders", "name: orders, vpcID: %s, protocol: HTTP, port: 80", s.vpc))
	// Those are the four creates.
	s.WantCalls(awsproxy.Match{Writes: true}, 4)
}
