package scale_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const inVPC = "vpcRef: {from: {name: main}}"

func TestAReferenceSpansShares(t *testing.T) {
	p := byLabel(t, "ec2")
	p.setFlag("reconcile-default-resync-seconds", "3600") // Only a watch can wake the subnet.
	p.Start()
	subnet := p.apply("Subnet", "a", "b", inVPC+", availabilityZone: us-west-2a, cidrBlock: 10.0.1.0/24")
	p.WaitNotReady(subnet, "WaitingForReference")
	vpc := p.vpc("main", "a")
	p.WaitReady(vpc, subnet)

	p.Delete(vpc)
	p.WaitNotReady(vpc, "DeletionBlocked", "in use")
	p.Delete(subnet)
	p.WaitGone(subnet, vpc)
	p.wantVPCs()
}

func TestACycleThatSpansSharesIsDeleted(t *testing.T) {
	p := byLabel(t, "ec2")
	p.Start()
	group := func(name, peer string) suite.Object {
		return p.apply("SecurityGroup", name, name, inVPC+", description: d, name: "+name+
			", ingressRules: [{ipProtocol: tcp, fromPort: 1, toPort: 1, userIDGroupPairs: [{groupName: "+peer+"}]}]")
	}
	p.WaitReady(p.vpc("main", "a"))
	a, b := group("a", "b"), group("b", "a")
	p.WaitReady(a, b)
	p.Delete(a, b)
	p.WaitGone(a, b)
}

func TestOneNameInTwoSharesHasOneOwner(t *testing.T) {
	p := byLabel(t, "sqs")
	p.setFlag("aws-consistency-window", "2s")
	wait, open := p.gate()
	held := p.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateQueue"}, Times: 1, Effect: awsproxy.Before(wait)})
	p.Start()
	slow := p.apply("Queue", "slow", "a", "queueName: orders")
	p.WaitHits(held, 1)
	quick := p.apply("Queue", "quick", "b", "queueName: orders")
	p.WaitReady(quick)

	open()
	p.WaitTerminal(slow, "NotOwned", "/quick")
	p.Delete(slow)
	p.WaitGone(slow)
	p.WantCalls(awsproxy.Match{Operation: "DeleteQueue"}, 0)
}

func TestOneUntaggedNameInTwoSharesIsCreatedByOne(t *testing.T) {
	const rule = "ecrRepositoryPrefix: quay, upstreamRegistryURL: quay.io"
	create := awsproxy.Match{Operation: "CreatePullThroughCacheRule"}
	p := byLabel(t, "ecr")
	wait, open := p.gate()
	held := p.AWS.Add(awsproxy.Rule{Match: create, Times: 1, Effect: awsproxy.Before(wait)})
	p.Start()
	first := p.apply("PullThroughCacheRule", "first", "a", rule)
	p.WaitHits(held, 1)
	second := p.apply("PullThroughCacheRule", "second", "b", rule)
	p.WaitNotReady(second, "", p.Namespace+"/first has, or is creating")

	open()
	p.WaitReady(first)
	p.WaitTerminal(second, "NotOwned")
	p.WantCalls(create, 1)
}

func TestAnUntaggedResourceIsNotAdoptedFromAnotherShare(t *testing.T) {
	const rule = "ecrRepositoryPrefix: quay, upstreamRegistryURL: quay.io"
	p := byLabel(t, "ecr")
	p.Start()
	p.WaitReady(p.apply("PullThroughCacheRule", "first", "a", rule))
	second := p.apply("PullThroughCacheRule", "second", "b", rule)
	p.Annotate(second, "services.k8s.aws/adoption-policy", "adopt-or-create")
	p.WaitTerminal(second, "NotOwned", "PullThroughCacheRule "+p.Namespace+"/first")
}
