package ec2_test

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestUnsuccessfulDeleteIsReported(t *testing.T) {
	s := newScene(t)
	service := s.ready("VPCEndpointServiceConfiguration", "api", "networkLoadBalancerARNs: ['arn:old'], privateDNSName: api.example.com")
	s.edit(service, "networkLoadBalancerARNs: ['arn:new'], supportedRegions: [eu-west-1]", "ModifyVpcEndpointServiceConfiguration")
	s.edit(service, "privateDNSName: null", "ModifyVpcEndpointServiceConfiguration")

	rule := s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "DeleteVpcEndpointServiceConfigurations"},
		Effect: func(call *awsproxy.Call, _ awsproxy.Handler) *awsproxy.Reply {
			return call.Succeed([]byte("<" + call.Operation + "Response><unsuccessful><item><error><code>ExistingVpcEndpointConnections</code>" +
				"<message>The service has connections</message></error></item></unsuccessful></" + call.Operation + "Response>"))
		},
	})
	s.Delete(service)
	s.WaitNotReady(service, "DeletionBlocked", "ExistingVpcEndpointConnections", "The service has connections")
	rule.Remove()
	s.WaitGone(service)
	s.wantAbsent(endpointServiceProbe, service)
}

func TestUnsuccessfulCreateIsReported(t *testing.T) {
	s := newScene(t)
	log := s.apply("FlowLog", "all", inVPC, "resourceType: VPC, trafficType: ALL, logDestinationType: s3, logDestination: 'arn:aws:s3:::no-such-bucket'")
	s.WaitNotReady(log, "AWSError", "no-such-bucket")
	s.Delete(log)
	s.WaitGone(log)
}

func TestRoutesReferToTheirTargets(t *testing.T) {
	s := newScene(t)
	s.subnet()
	s.apply("Subnet", "b", inVPC, "availabilityZone: us-west-2a, cidrBlock: 10.0.2.0/24")
	s.apply("VPC", "peer", "cidrBlocks: [10.1.0.0/16]")
	s.apply("TransitGateway", "hub")
	s.apply("VPCEndpoint", "firewall", inVPC, "vpcEndpointType: GatewayLoadBalancer, serviceName: firewall")
	attachment := s.ready("TransitGatewayVPCAttachment", "main", inVPC, "transitGatewayRef: {from: {name: hub}}, subnetRefs: [{from: {name: a}}]")
	s.edit(attachment, "subnetRefs: [{from: {name: b}}]", "ModifyTransitGatewayVpcAttachment")

	peering := s.apply("VPCPeeringConnection", "peer", inVPC, "peerVPCRef: {from: {name: peer}}")
	s.WaitNotReady(peering, "Busy", "pending-acceptance")
	s.edit(peering, "acceptRequest: true, accepterPeeringConnectionOptions: {allowDNSResolutionFromRemoteVPC: true}",
		"AcceptVpcPeeringConnection", "ModifyVpcPeeringConnectionOptions")
	s.edit(peering, "acceptRequest: false")

	s.ready("RouteTable", "main", inVPC, `routes: [
  {destinationCIDRBlock: 10.1.0.0/16, vpcPeeringConnectionRef: {from: {name: peer}}},
  {destinationCIDRBlock: 10.2.0.0/16, transitGatewayRef: {from: {name: hub}}},
  {destinationCIDRBlock: 10.3.0.0/16, vpcEndpointRef: {from: {name: firewall}}}]`)
	s.WantCalls(awsproxy.Match{Operation: "CreateRoute"}, 3)
}

func TestDeletionLeavesAnotherAssociation(t *testing.T) {
	s := newScene(t)
	options := s.ready("DHCPOptions", "main", "dhcpConfigurations: [{key: domain-name-servers, values: ['10.0.0.2, 10.0.0.3']}]")
	vpc := s.vpc.Field("status.vpcID")
	s.Must(errOf(s.client.AssociateDhcpOptions(t.Context(), &ec2.AssociateDhcpOptionsInput{VpcId: &vpc, DhcpOptionsId: new(options.Field("status.dhcpOptionsID"))})))
	s.Delete(options)
	s.WaitNotReady(options, "DeletionBlocked", vpc)
	s.WantCalls(awsproxy.Match{Operation: "AssociateDhcpOptions"}, 0)
	s.Patch(options, "spec: {vpc: ["+vpc+"]}")
	s.WaitGone(options)
}

func TestSecondaryAddressesChange(t *testing.T) {
	s := newScene(t)
	s.subnet()
	s.apply("InternetGateway", "main", inVPC)
	s.apply("ElasticIPAddress", "main")
	first, second := s.ready("ElasticIPAddress", "first"), s.ready("ElasticIPAddress", "second")
	nat := s.natGateway()
	s.WaitReady(nat)
	s.edit(nat, "secondaryAllocationRefs: [{from: {name: first}}]", "AssociateNatGatewayAddress")
	s.edit(nat, "secondaryAllocationRefs: [{from: {name: second}}]", "AssociateNatGatewayAddress", "DisassociateNatGatewayAddress")
	if has := nat.Field("status.natGatewayAddresses"); strings.Contains(has, first.Field("status.allocationID")) || !strings.Contains(has, second.Field("status.allocationID")) {
		t.Errorf("the addresses are %s", has)
	}
	s.edit(nat, "secondaryAllocationRefs: null", "DisassociateNatGatewayAddress")
}

func TestPrivateSecondaryAddressesChange(t *testing.T) {
	s := newScene(t)
	s.subnet()
	nat := s.ready("NATGateway", "main", "subnetRef: {from: {name: a}}, connectivityType: private")
	const assign, unassign = "AssignPrivateNatGatewayAddress", "UnassignPrivateNatGatewayAddress"
	s.edit(nat, "secondaryPrivateIPAddressCount: 3", assign)
	s.edit(nat, "secondaryPrivateIPAddressCount: 1", unassign)
	s.edit(nat, "secondaryPrivateIPAddressCount: null, secondaryPrivateIPAddresses: [10.0.1.9]", assign, unassign)
	s.edit(nat, "secondaryPrivateIPAddresses: null", unassign)
}

func TestARejectedPeeringDoesNotHoldUpTheNextOfItsName(t *testing.T) {
	s := newScene(t)
	s.apply("VPC", "peer", "cidrBlocks: [10.1.0.0/16]")
	const toPeer = "peerVPCRef: {from: {name: peer}}"
	rejected := s.apply("VPCPeeringConnection", "peer", inVPC, toPeer)
	s.WaitNotReady(rejected, "Busy", "pending-acceptance")
	s.Must(errOf(s.client.RejectVpcPeeringConnection(t.Context(), &ec2.RejectVpcPeeringConnectionInput{
		VpcPeeringConnectionId: new(rejected.Field("status.vpcPeeringConnectionID")),
	})))
	s.WaitTerminal(rejected, "Failed", "rejected")
	s.Delete(rejected)
	s.WaitGone(rejected)
	s.ready("VPCPeeringConnection", "peer", inVPC, toPeer, "acceptRequest: true")
	s.WantCalls(awsproxy.Match{Operation: "CreateVpcPeeringConnection"}, 2)
}

func TestAnAttachmentSwapsItsOnlySubnetInOneCall(t *testing.T) {
	s := newScene(t)
	s.subnet()
	s.apply("TransitGateway", "hub")
	next := s.ready("Subnet", "next", inVPC, "availabilityZone: us-west-2a, cidrBlock: 10.0.2.0/24")
	attachment := s.ready("TransitGatewayVPCAttachment", "main", inVPC,
		"transitGatewayRef: {from: {name: hub}}, subnetRefs: [{from: {name: a}}]")
	s.edit(attachment, "subnetRefs: [{from: {name: next}}]", "ModifyTransitGatewayVpcAttachment")
	out, err := s.client.DescribeTransitGatewayVpcAttachments(t.Context(), nil)
	s.Must(err)
	s.want("the subnets", sorted(out.TransitGatewayVpcAttachments[0].SubnetIds), next.Field("status.subnetID"))

	s.Patch(attachment, "spec: {subnetRefs: [{from: {name: next}}, {from: {name: a}}]}")
	s.WaitNotReady(attachment, "AWSError", "DuplicateSubnetsInSameZone")
}

func TestOptionsLeaveEachOfTheirVPCsBeforeTheyGo(t *testing.T) {
	s := newScene(t)
	s.ready("VPC", "other", "cidrBlocks: [10.1.0.0/16]")
	options := s.ready("DHCPOptions", "main", "dhcpConfigurations: [{key: domain-name, values: [example.com]}]",
		"vpcRefs: [{from: {name: main}}, {from: {name: other}}]")
	s.DeleteAndWait(options)
	s.WantCalls(awsproxy.Match{Operation: "AssociateDhcpOptions", Contains: "DhcpOptionsId=default"}, 2)
	s.WantCalls(awsproxy.Match{Operation: "DeleteDhcpOptions"}, 1)
}
