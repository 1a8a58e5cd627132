package elbv2_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	ec2inventory "github.com/ackord/ackord/services/ec2/pkg/inventory"
	"github.com/ackord/ackord/services/elbv2/fakeelbv2"
	"github.com/ackord/ackord/services/elbv2/pkg/inventory"
	"github.com/ackord/ackord/services/elbv2/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(ec2inventory.Service(), inventory.Service())
	suite.Main(m, fakeec2.Service, fakeelbv2.Service)
}

// simulation has the account's default network at hand.
type simulation struct {
	*suite.Simulation
	client  *elb.Client
	vpc     string
	subnets []string
}

func simulate(t *testing.T) simulation {
	t.Helper()
	t.Parallel()
	s := simulation{Simulation: suite.Simulate(t, resource.Service())}
	s.client = elb.NewFromConfig(s.AWS.Config)
	network, err := ec2.NewFromConfig(s.AWS.Config).DescribeSubnets(t.Context(), &ec2.DescribeSubnetsInput{})
	s.Must(err)
	for _, subnet := range network.Subnets {
		s.vpc, s.subnets = *subnet.VpcId, append(s.subnets, *subnet.SubnetId)
	}
	return s
}

func (s simulation) apply(kind, metadata, spec string, values ...any) suite.Object {
	s.T.Helper()
	return s.Apply(
		fmt.Sprintf("{apiVersion: elbv2.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}",
			kind, metadata, fmt.Sprintf(spec, values...)),
	)
}

func (s simulation) balancer(more string) suite.Object {
	s.T.Helper()
	o := s.apply("LoadBalancer", "shop", "name: shop, subnets: [%s, %s], %s", s.subnets[0], s.subnets[1], more)
	s.WaitReady(o)
	return o
}

func (s simulation) group(name, more string) suite.Object {
	s.T.Helper()
	o := s.apply(
		"TargetGroup",
		name,
		"name: %s, vpcID: %s, protocol: HTTP, port: 80, targetType: ip, %s",
		name,
		s.vpc,
		more,
	)
	s.WaitReady(o)
	return o
}

const (
	notFound = `[{type: fixed-response, fixedResponseConfig: {statusCode: "404"}}]`
	onHTTP   = "loadBalancerRef: {from: {name: shop}}, protocol: HTTP, port: 80, defaultActions: "
	adopting = ", annotations: {services.k8s.aws/adoption-policy: adopt}"
)

func (s simulation) want(got, want string) {
	s.T.Helper()
	if got != want {
		s.T.Fatalf("got %q, want %q", got, want)
	}
}
