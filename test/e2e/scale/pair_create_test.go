package scale_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
)

var (
	statusWrite = kubeproxy.Match{Resource: "vpcs/status"}
	intentWrite = kubeproxy.Match{Resource: "vpcs/status", Contains: `"intent"`}
)

const moveToB = "metadata: {labels: {share: b}}"

// overtake lets b store intent and send its create while a's first status write is on its way.
// Only then does that write arrive, and a must make nothing of it.
func (p pair) overtake(meanwhile func()) {
	p.T.Helper()
	wait, deliver := p.gate()
	// If b is slow to start, a gives up on its write and tries again. Those tries must be late too.
	slow := p.a.Kube.Add(kubeproxy.Rule{Match: statusWrite, Before: wait})
	held, open := p.holdCreate()
	p.start(p.a)
	o := p.vpc("main", "any")
	p.WaitHits(slow, 1)
	meanwhile()

	p.start(p.b)
	p.WaitHits(held, 1)
	deliver()
	p.waitLooks("a")
	open()
	p.wantVPCs(o)
	p.Must(p.checkCallers(createVPC, "b"))
}

func TestTheLoserOfARaceToCreateWaits(t *testing.T) {
	overlapping(t, "ec2").overtake(func() {})
}

func TestALateStatusDoesNotEraseAnothersIntent(t *testing.T) {
	p := overlapping(t, "ec2")
	denied := p.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "DescribeVpcs"},
		Effect: awsproxy.Fail(awsproxy.Error{Status: 403, Code: "UnauthorizedOperation", Message: "not now"}),
	})
	p.overtake(denied.Remove)
}

func TestOverlappingSharesCreateEachResourceOnce(t *testing.T) {
	p := overlapping(t, "ec2")
	// A refused create withdraws its intent, which must not be one that the other has sent since.
	p.AWS.Add(awsproxy.Rule{Match: createVPC, Times: 3, Effect: awsproxy.Throttle()})
	p.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateRouteTable"}, Times: 3, Effect: awsproxy.Throttle()})
	p.Start()

	var vpcs, tables []suite.Object
	for i := range 6 {
		name := fmt.Sprint("net-", i)
		vpcs = append(vpcs, p.vpc(name, "any"))
		tables = append(tables, p.apply("RouteTable", name, "any", "vpcRef: {from: {name: "+name+"}}"))
	}
	p.WaitReady(tables...)
	p.wantVPCs(vpcs...)
	listed, err := ec2.NewFromConfig(p.AWS.Config).DescribeRouteTables(t.Context(), &ec2.DescribeRouteTablesInput{})
	p.Must(err)
	made := 0
	for _, table := range listed.RouteTables {
		if len(table.Tags) > 0 { // A VPC's main table has none.
			made++
		}
	}
	if made != len(tables) {
		t.Errorf("AWS has %d route tables for %d objects", made, len(tables))
	}
}

func TestALabelMovesAnObjectMidCreate(t *testing.T) {
	p := byLabel(t, "ec2")
	p.Start()
	held, open := p.holdCreate()
	o := p.vpc("main", "a")
	p.WaitHits(held, 1)

	p.Patch(o, moveToB)
	p.waitLooks("b")
	open()
	p.wantVPCs(o)
	p.Must(p.checkCallers(createVPC, "a"))

	p.Patch(o, "spec: {tags: {moved: done}}")
	p.WaitReady(o)
	p.Must(p.checkCallers(awsproxy.Match{Operation: "CreateTags"}, "b"))
}

func TestAnObjectIsMovedAndDeletedMidCreate(t *testing.T) {
	p := byLabel(t, "ec2")
	p.Start()
	held, open := p.holdCreate()
	o := p.vpc("main", "a")
	p.WaitHits(held, 1)

	p.Patch(o, moveToB)
	p.Delete(o)
	p.WaitNotReady(o, "Deleting", "may yet appear")
	open()
	p.WaitGone(o)
	p.wantVPCs()
	p.Must(p.checkCallers(awsproxy.Match{Operation: "DeleteVpc"}, "b"))
}

func TestAnInstanceThatStallsPastTheWindowSendsNoCreate(t *testing.T) {
	p := byLabel(t, "ec2")
	p.setFlag("aws-consistency-window", "10s")
	wait, resume := p.gate()
	stalled := p.a.Kube.Add(kubeproxy.Rule{Match: intentWrite, Times: 1, After: wait})
	p.Start()
	o := p.vpc("main", "a")
	p.WaitHits(stalled, 1)
	p.WaitNotReady(o, "Creating")

	p.Patch(o, moveToB)
	p.wantVPCs(o)
	concluded := p.a.Kube.Add(kubeproxy.Rule{Match: statusWrite})
	resume()
	p.WaitHits(concluded, 1)
	p.Consistently(func() error { return p.checkCallers(createVPC, "b") })
	p.wantVPCs(o)
}
