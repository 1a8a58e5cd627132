package ec2_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestABlockIsResized(t *testing.T) {
	s := newScene(t)
	s.edit(s.vpc, "cidrBlocks: [10.0.0.0/16, 10.1.0.0/20]", "AssociateVpcCidrBlock")
	s.Patch(s.vpc, "spec: {cidrBlocks: [10.0.0.0/16, 10.1.0.0/16]}")
	s.WaitReady(s.vpc)
	s.wantRead(vpcProbe, s.vpc, "10.0.0.0/16, 10.1.0.0/16")
}

func TestANetworkIsMadeFromSpecsThatACKFilled(t *testing.T) {
	s := newScene(t)
	s.ready("VPC", "pooled", "ipv4IPAMPoolID: ipam-pool-1, ipv4NetmaskLength: 16, cidrBlocks: [10.7.0.0/16]")
	s.WaitReady(s.subnet(`availabilityZoneID: usw2-az2, assignIPv6AddressOnCreation: false, enableDNS64: false,
  ipv6Native: false, mapPublicIPOnLaunch: false, hostnameType: ip-name, customerOwnedIPv4Pool: "", routeTables: []`))
	s.ready("NATGateway", "main", inVPC, inSubnet, "connectivityType: private, availabilityMode: zonal")
	s.WantIdle()
}

func TestAnAddressIsMadeFromASpecThatNamesItsIPAMPoolAsAWSDoes(t *testing.T) {
	s := newScene(t)
	s.ready("ElasticIPAddress", "adopted", "publicIPv4Pool: ipam-pool-1")
	s.ready("ElasticIPAddress", "filled", "publicIPv4Pool: ipam-pool-1, ipamPoolID: ipam-pool-1")
	s.WantCalls(awsproxy.Match{Operation: "AllocateAddress", Contains: "IpamPoolId=ipam-pool-1"}, 2)
}

func TestTheIPv6BlockOfASubnetThatAssignsAddressesChanges(t *testing.T) {
	s := newScene(t)
	subnet := s.subnet()
	s.WaitReady(subnet)
	const modify, associate = "ModifySubnetAttribute", "AssociateSubnetCidrBlock"
	s.edit(subnet, `ipv6CIDRBlock: "2001:db8:0:1::/64", assignIPv6AddressOnCreation: true`, associate, modify)
	s.edit(subnet, `ipv6CIDRBlock: "2001:db8:0:2::/64"`, modify, "DisassociateSubnetCidrBlock", associate, modify)

	s.Patch(subnet, "spec: {ipv6CIDRBlock: null, assignIPv6AddressOnCreation: null}")
	s.WaitReady(subnet)
	if blocks := subnet.Field("status.ipv6CIDRBlockAssociationSet"); strings.Contains(blocks, `"associated"`) {
		t.Errorf("the blocks are %s", blocks)
	}
}

func TestARegionalNATGatewayChangesItsZones(t *testing.T) {
	s := newScene(t)
	s.WaitReady(s.subnet(), s.apply("InternetGateway", "main", inVPC))
	const a, b = "{availabilityZone: us-west-2a, allocationIDs: [eipalloc-a]}", "{availabilityZone: us-west-2b, allocationIDs: [eipalloc-b]}"
	nat := s.ready("NATGateway", "main", inVPC, "availabilityMode: regional, availabilityZoneAddresses: ["+a+"]")
	s.edit(nat, "availabilityZoneAddresses: ["+b+", "+a+"]", "AssociateNatGatewayAddress")
	s.edit(nat, "availabilityZoneAddresses: ["+b+"]", "DisassociateNatGatewayAddress")
	s.edit(nat, "availabilityZoneAddresses: [{availabilityZone: us-west-2c, allocationIDs: [eipalloc-b]}]",
		"DisassociateNatGatewayAddress", "AssociateNatGatewayAddress")
	s.WantIdle()
}

func TestAPrefixListGrowsAndShrinksWithItsEntries(t *testing.T) {
	s := newScene(t)
	sized := func(n int) string {
		return fmt.Sprintf("maxEntries: %d, entries: [%s]", n, items("{cidr: 10.1.%d.0/24}", 0, n))
	}
	list := s.ready("ManagedPrefixList", "offices", "name: offices, addressFamily: IPv4", sized(2))
	const modify = "ModifyManagedPrefixList"
	s.edit(list, sized(150), modify, modify, modify)
	s.edit(list, sized(1), modify, modify, modify)
	s.wantRead(prefixListProbe, list, "10.1.0.0/24")
}

func TestAnAddressWaitsForTheGatewayThatHasIt(t *testing.T) {
	s := newScene(t)
	address := s.ready("ElasticIPAddress", "out")
	s.WaitReady(s.subnet(), s.apply("InternetGateway", "main", inVPC))
	nat := s.ready("NATGateway", "main", inSubnet, "allocationID: "+address.Field("status.allocationID"))
	s.Delete(address)
	s.WaitNotReady(address, "DeletionBlocked", "eni-", "to give up the address")
	s.Delete(nat)
	s.WaitGone(nat, address)
}
