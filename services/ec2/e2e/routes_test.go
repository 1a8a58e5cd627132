package ec2_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const viaGateway = "gatewayRef: {from: {name: main}}"

// items joins those that a format gives for each number from first on.
func items(format string, first, count int) string {
	var all []string
	for i := range count {
		all = append(all, fmt.Sprintf(format, first+i))
	}
	return strings.Join(all, ", ")
}

func TestRoutesThatAWSOwnsAreNoDrift(t *testing.T) {
	s := newScene(t)
	s.ready("InternetGateway", "main", inVPC)
	const own = "{destinationCIDRBlock: 0.0.0.0/0, " + viaGateway + "}"
	table := s.ready("RouteTable", "main", inVPC, "routes: ["+own+"]")
	endpoint := s.ready("VPCEndpoint", "s3", inVPC, "serviceName: com.amazonaws.us-west-2.s3", "routeTableRefs: [{from: {name: main}}]")
	s.inside(func(f *fakeec2.Fake) {
		f.JoinLattice(table.Field("status.routeTableID"))
		f.Propagate(table.Field("status.routeTableID"), "172.16.0.0/12", "vgw-1")
	})
	s.WantIdle()
	s.WaitReady(table)
	for _, target := range []string{"VpcLattice", "vgw-1", "vpce-"} {
		if routes := table.Field("status.routeStatuses"); !strings.Contains(routes, target) {
			t.Errorf("no route to %s is in %s", target, routes)
		}
	}

	// ACK writes them all into spec.
	filled := own + `, {destinationCIDRBlock: 169.254.171.0/24, gatewayID: VpcLattice},
  {destinationIPv6CIDRBlock: "fd00:ec2:80::/64", gatewayID: VpcLattice},
  {destinationPrefixListID: pl-68a54001, gatewayID: ` + endpoint.Field("status.vpcEndpointID") + "}"
	s.edit(table, "routes: ["+filled+", {destinationCIDRBlock: 172.16.0.0/12, gatewayID: vgw-1}]")
	s.wantRead(routeTableProbe, s.ready("RouteTable", "copy", inVPC, "routes: ["+filled+"]"), "0.0.0.0/0 igw, 10.0.0.0/16 local")

	// A static route may still override a propagated one.
	s.edit(table, "routes: ["+own+", {destinationCIDRBlock: 172.16.0.0/12, "+viaGateway+"}]", "CreateRoute")
}

func TestASubnetStaysOffATableWhoseRouteWasRefused(t *testing.T) {
	s := newScene(t)
	s.ready("InternetGateway", "main", inVPC)
	old := s.ready("RouteTable", "old", inVPC)
	subnet := s.subnet("routeTableRefs: [{from: {name: old}}]")
	s.WaitReady(subnet)

	table := s.apply("RouteTable", "new", inVPC, "routes: [{destinationCIDRBlock: 0.0.0.0/0}]")
	s.Patch(subnet, "spec: {routeTableRefs: [{from: {name: new}}]}")
	s.WaitTerminal(table, "AWSError", "exactly one target")
	s.Run(time.Hour)
	s.WaitNotReady(subnet, "WaitingForReference", "RouteTable default/new")
	s.wantAssociated(old, subnet.Field("status.subnetID"))

	s.Patch(table, "spec: {routes: [{destinationCIDRBlock: 0.0.0.0/0, "+viaGateway+"}]}")
	s.WaitReady(table, subnet)
	s.wantAssociated(table, subnet.Field("status.subnetID"))
}

func TestASubnetStaysOffAnACLWhoseEntryWasRefused(t *testing.T) {
	s := newScene(t)
	s.WaitReady(s.subnet())
	const ping = `ruleNumber: 100, ruleAction: Allow, protocol: icmp, cidrBlock: 10.0.0.0/16, ipv6CIDRBlock: ""`
	acl := s.apply("NetworkACL", "main", inVPC, "associations: [{"+inSubnet+"}]", "entries: [{"+ping+"}]")
	s.WaitTerminal(acl, "AWSError", "icmpTypeCode", "spec.associations waits")
	s.Run(time.Hour)
	s.WantCalls(awsproxy.Match{Operation: "ReplaceNetworkAclAssociation"}, 0)

	s.edit(acl, "entries: [{"+ping+", icmpTypeCode: {type_: -1, code: -1}}]", "CreateNetworkAclEntry", "ReplaceNetworkAclAssociation")
	s.wantRead(aclProbe, acl, "100 allow 1 in 1 subnet")
}

func TestARouteWaitsForItsGatewayToBeAttached(t *testing.T) {
	s := newScene(t)
	gateway := s.ready("InternetGateway", "main")
	table := s.apply("RouteTable", "main", inVPC, "routes: [{destinationCIDRBlock: 0.0.0.0/0, "+viaGateway+"}]")
	s.WaitNotReady(table, "Waiting", "attached")
	s.Patch(gateway, "spec: {"+inVPC+"}")
	s.WaitReady(gateway, table)
}

// The subnet needs the table, whose route needs the attachment, which needs the subnet.
func TestARouteWaitsForItsTransitGatewaysAttachment(t *testing.T) {
	s := newScene(t)
	const hub = "transitGatewayRef: {from: {name: hub}}"
	s.apply("TransitGateway", "hub")
	table := s.apply("RouteTable", "main", inVPC, "routes: [{destinationCIDRBlock: 0.0.0.0/0, "+hub+"}]")
	subnet := s.subnet("routeTableRefs: [{from: {name: main}}]")
	s.WaitNotReady(table, "Waiting", "attachment to the transit gateway")
	s.WaitReady(s.apply("TransitGatewayVPCAttachment", "main", inVPC, hub, "subnetRefs: [{from: {name: a}}]"), table, subnet)
	s.wantAssociated(table, subnet.Field("status.subnetID"))
}

func TestEverySpellingOfARouteTarget(t *testing.T) {
	s := newScene(t)
	s.subnet()
	nat := s.ready("NATGateway", "main", inSubnet, "connectivityType: private")
	instance := s.ready("Instance", "router", image, inSubnet)
	s.ready("RouteTable", "main", inVPC, fmt.Sprintf(`routes: [
  {destinationCIDRBlock: 10.1.0.0/16, gatewayID: %s, transitGatewayID: ""},
  {destinationCIDRBlock: 10.2.0.0/16, instanceID: %s, networkInterfaceID: %s}]`, nat.Field("status.natGatewayID"),
		instance.Field("status.instanceID"), *s.liveInstances()[0].NetworkInterfaces[0].NetworkInterfaceId))
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true, Contains: "DestinationCidrBlock"}, 2)
}

func TestARouteToADeletedTargetIsNotReady(t *testing.T) {
	s := newScene(t)
	s.ready("InternetGateway", "main", inVPC)
	subnet := s.subnet()
	nat := s.ready("NATGateway", "main", inSubnet, "connectivityType: private")
	id := nat.Field("status.natGatewayID")
	table := s.ready("RouteTable", "main", inVPC, "routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: "+id+"}]")
	s.edit(subnet, "routeTableRefs: [{from: {name: main}}]", "AssociateRouteTable")
	unlisted := s.ready("RouteTable", "unlisted", inVPC)
	_, err := s.client.CreateRoute(t.Context(), &ec2.CreateRouteInput{
		RouteTableId:         new(unlisted.Field("status.routeTableID")),
		DestinationCidrBlock: new("0.0.0.0/0"), NatGatewayId: &id,
	})
	s.Must(err)

	s.Delete(nat)
	s.WaitGone(nat)
	s.WantIdle()
	s.WaitTerminal(table, "InvalidSpec", "blackhole", "0.0.0.0/0 to "+id)
	s.WaitReady(subnet, unlisted)
	s.ready("VPCEndpoint", "s3", inVPC, "serviceName: com.amazonaws.us-west-2.s3",
		"routeTableRefs: [{from: {name: main}}]")

	s.edit(table, "routes: [{destinationCIDRBlock: 0.0.0.0/0, "+viaGateway+"}]", "ReplaceRoute")
}

func TestARouteToAStoppedInstanceIsReady(t *testing.T) {
	s := newScene(t)
	s.subnet()
	s.ready("Instance", "router", image, inSubnet)
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "DescribeRouteTables"}, Effect: awsproxy.Rewrite(">active<", ">blackhole<"),
	})
	table := s.ready("RouteTable", "main", inVPC, "routes: [{destinationCIDRBlock: 0.0.0.0/0, networkInterfaceID: "+
		*s.liveInstances()[0].NetworkInterfaces[0].NetworkInterfaceId+"}]")
	if routes := table.Field("status.routeStatuses"); !strings.Contains(routes, "blackhole") {
		t.Errorf("no blackhole is in %s", routes)
	}
}

func TestListsNearTheirQuotaAreReplaced(t *testing.T) {
	for kind, test := range map[string]struct {
		field, item, other string
		count              int
	}{
		"SecurityGroup": {"ingressRules", tcp(443, "ipRanges: [{cidrIP: 172.16.%d.0/24}]"), "name: web, description: web", 55},
		"RouteTable":    {"routes", "{destinationCIDRBlock: 172.16.%d.0/24, " + viaGateway + "}", "tags: {}", 50},
		"NetworkACL":    {"entries", `{ruleNumber: %d, ruleAction: allow, protocol: "-1", cidrBlock: 10.0.0.0/8}`, "tags: {}", 20},
	} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			s.ready("InternetGateway", "main", inVPC)
			list := func(first, count int) string { return test.field + ": [" + items(test.item, first, count) + "]" }
			o := s.ready(kind, "main", inVPC, test.other, list(1, test.count))
			s.Patch(o, "spec: {"+list(test.count*4/5, test.count)+"}")
			s.WaitReady(o)
			s.WantIdle()

			s.Patch(o, "spec: {"+list(test.count*4/5, test.count+10)+"}")
			s.WaitNotReady(o, "AWSError", "LimitExceeded")
		})
	}
}
