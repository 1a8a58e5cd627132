limits:
  - {operations: [CreateNatGateway, DeleteNatGateway], rate: 1, burst: 10, each: true}
  - {operations: [CreateVpcEndpoint, ModifyVpcEndpoint, DeleteVpcEndpoints], rate: 0.3, burst: 4, each: true}
  - {operations: [RunInstances], rate: 2, burst: 5}
  - {operations: [CreateTags, DeleteTags], rate: 10, burst: 100, each: true}
  - {operations: [Describe*, Get*], rate: 20, burst: 100, each: true}
  - {operations: ["*"], rate: 5, burst: 50, each: true}

# EC2's model lists no errors, so each read and removal names its own under notFound.
kinds:
  VPC:
    noun: Vpc
    doc: VPC is an Amazon Virtual Private Cloud, an isolated network in one region.
    arn: arn:${partition}:ec2:${region}:${account}:vpc/${status.vpcID}
    # Encryption control is a resource of its own, with its own id and states.
    omit: [VpcEncryptionControl]
    create:
      input: {CidrBlock: "spec.cidrBlocks[0]"}
    read:
      notFound: [InvalidVpcID.NotFound]
      after: observeBlocks
      output: {status.primaryCIDRBlock: CidrBlock}
      covers: [spec.cidrBlocks, spec.amazonProvidedIPv6CIDRBlock]
    # A subnet can't use a block before it is associated.
    busy:
      - {what: the block, name: cidrBlock, state: "status.cidrBlockAssociationSet[].cidrBlockState.state", states: [associating]}
      - &ipv6Block {what: the IPv6 block, state: "status.ipv6CIDRBlockAssociationSet[].ipv6CIDRBlockState.state", states: [associating]}
    # These say how to pick the first blocks, and AWS reports only what it picked.
    immutable:
      - spec.ipv4IPAMPoolID
      - spec.ipv4NetmaskLength
      - spec.ipv6CIDRBlock
      - spec.ipv6CIDRBlockNetworkBorderGroup
      - spec.ipv6IPAMPoolID
      - spec.ipv6NetmaskLength
      - spec.ipv6Pool
    fields:
      spec.amazonProvidedIPv6CIDRBlock: {default: false}
      spec.cidrBlocks:
        from: CreateVpc.CidrBlock
        as: list
        compare: cidr
        doc: >-
          The IPv4 ranges of the VPC, in CIDR notation. The VPC is created with the first, which AWS never removes.
          Leave this out only to let ipv4IPAMPoolID pick a range.
      spec.disallowSecurityGroupDefaultRules:
        type: boolean
        doc: >-
          If true, the rules that AWS puts in the VPC's default security group are revoked. Setting it back to false
          does not restore them.
      spec.enableDNSHostnames: {from: ModifyVpcAttribute.EnableDnsHostnames.Value, default: false, doc: Whether instances get public DNS hostnames. It needs enableDNSSupport.}
      spec.enableDNSSupport: {from: ModifyVpcAttribute.EnableDnsSupport.Value, default: true, doc: Whether Amazon's DNS server answers queries from the VPC.}
      spec.enableNetworkAddressUsageMetrics: {from: ModifyVpcAttribute.EnableNetworkAddressUsageMetrics.Value, default: false, doc: Whether Network Address Usage metrics are published.}
      spec.instanceTenancy: {default: default}
      spec.ipv4IPAMPoolID: {writeOnly: true}
      spec.ipv4NetmaskLength: {writeOnly: true}
      spec.ipv6CIDRBlock: {writeOnly: true}
      spec.ipv6CIDRBlockNetworkBorderGroup: {writeOnly: true}
      spec.ipv6IPAMPoolID: {writeOnly: true}
      spec.ipv6NetmaskLength: {writeOnly: true}
      spec.ipv6Pool: {writeOnly: true}
      status.primaryCIDRBlock: {type: string, doc: The block that the VPC was created with.}
      status.securityGroupDefaultRulesExist:
        type: boolean
        doc: >-
          Whether the default security group has a rule that AWS put there. It is reported while
          disallowSecurityGroupDefaultRules is set.
    updates:
      - collection: spec.cidrBlocks
        add: {operation: AssociateVpcCidrBlock, input: {CidrBlock: item}, hook: keepPrimaryBlock}
        remove:
          operation: DisassociateVpcCidrBlock
          hook: keepPrimaryBlock
          before: pickBlockAssociation
          notFound: [InvalidVpcCidrBlockAssociationID.NotFound]
      - step: [spec.amazonProvidedIPv6CIDRBlock]
        write: {hook: setAmazonIPv6Block}
      - step: [spec.instanceTenancy]
        write: ModifyVpcTenancy
      # ModifyVpcAttribute takes one attribute at a time.
      - step: [spec.enableDNSSupport]
        read: {operation: DescribeVpcAttribute, constants: {Attribute: enableDnsSupport}, output: {spec.enableDNSSupport: EnableDnsSupport.Value}}
        write: {operation: ModifyVpcAttribute, input: {EnableDnsSupport.Value: spec.enableDNSSupport}}
      - step: [spec.enableDNSHostnames]
        read: {operation: DescribeVpcAttribute, constants: {Attribute: enableDnsHostnames}, output: {spec.enableDNSHostnames: EnableDnsHostnames.Value}}
        write: {operation: ModifyVpcAttribute, input: {EnableDnsHostnames.Value: spec.enableDNSHostnames}}
      - step: [spec.enableNetworkAddressUsageMetrics]
        read:
          operation: DescribeVpcAttribute
          constants: {Attribute: enableNetworkAddressUsageMetrics}
          output: {spec.enableNetworkAddressUsageMetrics: EnableNetworkAddressUsageMetrics.Value}
        write: {operation: ModifyVpcAttribute, input: {EnableNetworkAddressUsageMetrics.Value: spec.enableNetworkAddressUsageMetrics}}
      - step: [spec.disallowSecurityGroupDefaultRules]
        read: {hook: observeDefaultRules}
        write: {hook: revokeDefaultRules}

  Subnet:
    doc: Subnet is a range of a VPC's addresses in one Availability Zone.
    read:
      notFound: [InvalidSubnetID.NotFound]
      after: observeIPv6Block
      covers: [spec.ipv6CIDRBlock]
      output:
        spec.enableResourceNameDNSAAAARecord: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsAAAARecord
        spec.enableResourceNameDNSARecord: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsARecord
        spec.hostnameType: PrivateDnsNameOptionsOnLaunch.HostnameType
    lifecycle: {failed: [failed, failed-insufficient-capacity]}
    busy: [*ipv6Block]
    immutable:
      - spec.availabilityZone
      - spec.availabilityZoneID
      - spec.cidrBlock
      - spec.ipv4IPAMPoolID
      - spec.ipv4NetmaskLength
      - spec.ipv6IPAMPoolID
      - spec.ipv6Native
      - spec.ipv6NetmaskLength
      - spec.outpostARN
      - spec.vpcID
    rename:
      AssignIpv6AddressOnCreation: assignIPv6AddressOnCreation
      EnableDns64: enableDNS64
      MapPublicIpOnLaunch: mapPublicIPOnLaunch
    fields:
      spec.assignIPv6AddressOnCreation: {type: boolean, default: false, doc: Whether new network interfaces get an IPv6 address.}
      spec.cidrBlock: {compare: cidr}
      spec.customerOwnedIPv4Pool: {from: ModifySubnetAttribute.CustomerOwnedIpv4Pool, doc: The customer-owned pool from which new network interfaces get an IPv4 address.}
      spec.enableDNS64: {type: boolean, default: false, doc: Whether Amazon's DNS server returns synthetic IPv6 addresses for IPv4-only destinations.}
      spec.enableResourceNameDNSAAAARecord: {type: boolean, default: false, doc: Whether queries for instance hostnames are answered with AAAA records.}
      spec.enableResourceNameDNSARecord: {type: boolean, default: false, doc: Whether queries for instance hostnames are answered with A records.}
      spec.hostnameType: {from: ModifySubnetAttribute.PrivateDnsHostnameTypeOnLaunch, default: ip-name}
      spec.ipv4IPAMPoolID: {writeOnly: true}
      spec.ipv4NetmaskLength: {writeOnly: true}
      spec.ipv6CIDRBlock: {compare: cidr}
      spec.ipv6IPAMPoolID: {writeOnly: true}
      spec.ipv6NetmaskLength: {writeOnly: true}
      spec.mapPublicIPOnLaunch: {type: boolean, default: false, doc: Whether new network interfaces get a public IPv4 address.}
      spec.routeTables:
        from: AssociateRouteTable.RouteTableId
        as: list
        doc: The ID of the subnet's route table. AWS allows one; with none, the VPC's main table applies.
        reference: &routeTable {kind: RouteTable, from: status.routeTableID}
      spec.vpcID:
        reference: &vpc {kind: VPC, from: status.vpcID}
    updates:
      - collection: spec.ipv6CIDRBlock
        removeFirst: true
        add: AssociateSubnetCidrBlock
        remove:
          operation: DisassociateSubnetCidrBlock
          before: pickBlockAssociation
          notFound: [InvalidSubnetCidrBlockAssociationID.NotFound]
      # ModifySubnetAttribute takes one attribute at a time.
      - step: [spec.assignIPv6AddressOnCreation]
        write: {operation: ModifySubnetAttribute, input: {AssignIpv6AddressOnCreation.Value: spec.assignIPv6AddressOnCreation}}
      - step: [spec.customerOwnedIPv4Pool]
        write: {operation: ModifySubnetAttribute, constants: {MapCustomerOwnedIpOnLaunch.Value: true}}
        delete: {operation: ModifySubnetAttribute, constants: {MapCustomerOwnedIpOnLaunch.Value: false}}
      - step: [spec.enableDNS64]
        write: {operation: ModifySubnetAttribute, input: {EnableDns64.Value: spec.enableDNS64}}
      - step: [spec.enableResourceNameDNSAAAARecord]
        write: {operation: ModifySubnetAttribute, input: {EnableResourceNameDnsAAAARecordOnLaunch.Value: spec.enableResourceNameDNSAAAARecord}}
      - step: [spec.enableResourceNameDNSARecord]
        write: {operation: ModifySubnetAttribute, input: {EnableResourceNameDnsARecordOnLaunch.Value: spec.enableResourceNameDNSARecord}}
      - step: [spec.hostnameType]
        write: ModifySubnetAttribute
      - step: [spec.mapPublicIPOnLaunch]
        write: {operation: ModifySubnetAttribute, input: {MapPublicIpOnLaunch.Value: spec.mapPublicIPOnLaunch}}
      - &routeTables
        collection: spec.routeTables
        read: {hook: observeRouteTables}
        add: {hook: associateRouteTable}
        remove: {hook: disassociateRouteTable, notFound: [InvalidAssociationID.NotFound]}

  InternetGateway:
    doc: InternetGateway connects a VPC to the internet.
    arn: arn:${partition}:ec2:${region}:${account}:internet-gateway/${status.internetGatewayID}
    read:
      notFound: [InvalidInternetGatewayID.NotFound]
      output: {spec.vpc: "Attachments[0].VpcId"}
    # AWS refuses to detach it then, by which time its route table would be gone.
    inUse:
      public addresses in its VPC:
        operation: DescribeNetworkInterfaces
        filters: {vpc-id: observed.vpc}
        output: {usedBy: "NetworkInterfaces[].Association.PublicIp"}
    fields:
      spec.routeTables:
        from: AssociateRouteTable.RouteTableId
        as: list
        doc: The ID of the route table for traffic that enters the VPC through the gateway. AWS allows one.
        reference: *routeTable
      spec.vpc: {from: AttachInternetGateway.VpcId, doc: The ID of the VPC that the gateway is attached to., reference: *vpc}
    updates:
      - collection: spec.vpc
        removeFirst: true
        drain: all
        add: AttachInternetGateway
        remove: {operation: DetachInternetGateway, notFound: [Gateway.NotAttached]}
      - <<: *routeTables
        drain: all

  RouteTable:
    doc: RouteTable directs the traffic of subnets and gateways in a VPC.
    arn: arn:${partition}:ec2:${region}:${account}:route-table/${status.routeTableID}
    rename: {Routes: routeStatuses}
    read:
      notFound: [InvalidRouteTableID.NotFound]
      output: {spec.routes: Routes}
      after: observeRoutes
      covers: [spec.routes]
    normalize: nameEndpoints
    immutable: [spec.vpcID]
    fields:
      spec.routes:
        from: CreateRoute
        as: list
        doc: The routes, each with one destination and one target. Local and propagated routes need not be listed.
      spec.vpcID: {reference: *vpc}
    updates:
      - collection: spec.routes
        key: [destinationCIDRBlock, destinationIPv6CIDRBlock, destinationPrefixListID]
        keep: {gatewayID: local}
        add: CreateRoute
        change: {operation: ReplaceRoute, before: nameLocalTarget}
        remove: {operation: DeleteRoute, hook: deleteOrResetRoute, notFound: [InvalidRoute.NotFound]}

  SecurityGroup:
    doc: SecurityGroup is a firewall for the network interfaces of a VPC.
    identity: [status.id]
    # The rules are in spec, and in status.rules.
    omit: [IpPermissionsEgress]
    rename: {GroupName: name, GroupId: id}
    read:
      operation: DescribeSecurityGroups
      notFound: [InvalidGroup.NotFound]
      output: {spec.ingressRules: IpPermissions, spec.egressRules: IpPermissionsEgress}
      hook: observeRules
    normalize: flattenRules
    immutable: [spec.description, spec.name, spec.vpcID]
    fields:
      spec.egressRules:
        from: AuthorizeSecurityGroupEgress.IpPermissions
        doc: The outbound rules. Any other is revoked, as is AWS's own rule that allows all traffic.
      spec.ingressRules:
        from: AuthorizeSecurityGroupIngress.IpPermissions
        doc: The inbound rules. Any other is revoked.
      spec.vpcID: {reference: *vpc}
      status.rules:
        from: DescribeSecurityGroupRules.SecurityGroupRules
        doc: The rules as AWS has them, with their IDs.
    updates:
      - step: [spec.maxRules]
        write: ModifySecurityGroupAttribute
        delete: {operation: ResetSecurityGroupAttribute, constants: {Attribute: maxRules}}
      - &rules
        collection: spec.ingressRules
        key:
          - ipProtocol
          - fromPort
          - toPort
          - ipRanges[].cidrIP
          - ipv6Ranges[].cidrIPv6
          - prefixListIDs[].prefixListID
          - userIDGroupPairs[].groupID
          - userIDGroupPairs[].groupName
        batch: 20
        grantsAccess: true
        drain: cycles
        add: {operation: AuthorizeSecurityGroupIngress, hook: identifyPeers}
        change: {operation: UpdateSecurityGroupRuleDescriptionsIngress, hook: identifyPeers}
        remove: {operation: RevokeSecurityGroupIngress, hook: identifyPeers, notFound: [InvalidPermission.NotFound]}
      - <<: *rules
        collection: spec.egressRules
        add: {operation: AuthorizeSecurityGroupEgress, hook: identifyPeers}
        change: {operation: UpdateSecurityGroupRuleDescriptionsEgress, hook: identifyPeers}
        remove: {operation: RevokeSecurityGroupEgress, hook: identifyPeers, notFound: [InvalidPermission.NotFound]}
      - read: {operation: DescribeSecurityGroupRules, filters: {group-id: status.id}}

  NATGateway:
    noun: NatGateway
    doc: NATGateway lets private subnets open connections to the internet or to other networks.
    arn: arn:${partition}:ec2:${region}:${account}:natgateway/${status.natGatewayID}
    create: {operation: CreateNatGateway, hook: awaitInternetGateway}
    read:
      notFound: [NatGatewayNotFound, InvalidNatGatewayID.NotFound]
      after: observePrimaryAddress
      covers: [spec.allocationID, spec.privateIPAddress]
    lifecycle: {cause: status.failureMessage}
    immutable:
      - spec.allocationID
      - spec.availabilityMode
      - spec.availabilityZoneAddresses
      - spec.connectivityType
      - spec.privateIPAddress
      - spec.secondaryAllocationIDs
      - spec.secondaryPrivateIPAddressCount
      - spec.secondaryPrivateIPAddresses
      - spec.subnetID
      - spec.vpcID
    fields:
      spec.allocationID:
        reference: {kind: ElasticIPAddress, from: status.allocationID}
      spec.availabilityMode: {default: zonal}
      spec.availabilityZoneAddresses: {writeOnly: true}
      spec.connectivityType: {default: public}
      spec.secondaryAllocationIDs: {writeOnly: true}
      spec.secondaryPrivateIPAddressCount: {writeOnly: true}
      spec.secondaryPrivateIPAddresses: {writeOnly: true}
      spec.subnetID:
        reference: {kind: Subnet, from: status.subnetID}
      spec.vpcID: {reference: *vpc}
      status.vpcID: {from: CreateNatGateway.NatGateway.VpcId}

  ElasticIPAddress:
    noun: Address
    doc: ElasticIPAddress is a static public IPv4 address.
    arn: arn:${partition}:ec2:${region}:${account}:elastic-ip/${status.allocationID}
    identity: [status.allocationID]
    create: {operation: AllocateAddress, constants: {Domain: vpc}}
    read:
      notFound: [InvalidAllocationID.NotFound]
      output: {spec.address: PublicIp}
    # An address in a Local Zone needs its border group, which spec may lack.
    delete: {operation: ReleaseAddress, input: {NetworkBorderGroup: observed.networkBorderGroup}}
    tags: {resourceType: elastic-ip}
    immutable: [spec.address, spec.customerOwnedIPv4Pool, spec.ipamPoolID, spec.networkBorderGroup, spec.publicIPv4Pool]
    fields:
      spec.ipamPoolID: {writeOnly: true}

shapes:
  CreateRouteInput:
    name: DesiredRoute
    omit: [DryRun, RouteTableId]
    members:
      DestinationCidrBlock: {compare: cidr}
      DestinationIpv6CidrBlock: {compare: cidr}
      GatewayId:
        reference: {kind: InternetGateway, from: status.internetGatewayID}
      NatGatewayId:
        reference: {kind: NATGateway, from: status.natGatewayID}
      TransitGatewayId:
        reference: {kind: TransitGateway, from: status.transitGatewayID}
      VpcEndpointId:
        reference: {kind: VPCEndpoint, from: status.vpcEndpointID}
      VpcPeeringConnectionId:
        reference: {kind: VPCPeeringConnection, from: status.vpcPeeringConnectionID}
  IpRange:
    members:
      CidrIp: {compare: cidr}
  Ipv6Range:
    members:
      CidrIpv6: {compare: cidr}
  UserIdGroupPair:
    members:
      GroupId:
        reference: {kind: SecurityGroup, from: status.id}
      VpcId:
        reference: *vpc
