limits:
  - {operations: [CreateNatGateway, DeleteNatGateway], rate: 1, burst: 10, each: true}
  - {operations: [CreateVpcEndpoint, ModifyVpcEndpoint, DeleteVpcEndpoints], rate: 0.3, burst: 4, each: true}
  - {operations: [RunInstances], rate: 2, burst: 5}
  - {operations: [CreateTags, DeleteTags], rate: 10, burst: 100, each: true}
  - {operations: [Describe*, Get*], rate: 20, burst: 100, each: true}
  - {operations: ["*"], rate: 5, burst: 50, each: true}

arn: arn:${partition}:ec2:${region}:${account}:<type>/<id>
# EC2's model lists no errors, so each removal, and each read whose code differs from this, names its own.
notFound: [Invalid<noun>ID.NotFound]

awaits:
  - {what: the instance profile, code: InvalidParameterValue, messages: [Invalid IAM Instance Profile]}
  - {what: the gateway to be attached to the VPC, code: InvalidParameterValue, messages: [and network gateway]}
  - {what: the VPC's attachment to the transit gateway, code: InvalidTransitGatewayID.NotFound, messages: [The transitGateway ID]}
  - {what: the role, code: InvalidParameter, messages: [Unable to assume given IAM role]}
  - {what: the VPC's DNS settings, code: InvalidParameter, messages: [Enabling private DNS requires both]}
  - {what: a gateway endpoint for the service, code: InvalidParameter, messages: [must have a Gateway endpoint]}


fields:
  spec.options.dnsSupport: {default: enable}
  spec.securityGroupIDs: {reference: {kind: SecurityGroup, from: status.id}}
  spec.subnetID: {reference: &subnet {kind: Subnet, from: status.subnetID}}
  spec.vpcID: {reference: &vpc {kind: VPC, from: status.vpcID}}

kinds:
  VPC:
    doc: VPC is an Amazon Virtual Private Cloud, an isolated network in one region.
    inventory: {list: {after: judgeVPC}}
    data: none
    # It cannot go back to dedicated.
    protects: [spec.instanceTenancy]
    # Encryption control is a resource of its own, with its own id and states.
    omit: [VpcEncryptionControl]
    create: {input: {CidrBlock: "spec.cidrBlocks[0]"}, before: preferBlock}
    read:
      after: observeBlocks
      output: {status.primaryCIDRBlock: CidrBlock}
      covers: [spec.cidrBlocks, spec.amazonProvidedIPv6CIDRBlock]
    # A subnet can't use a block before it is associated.
    busy:
      - {what: the block, name: cidrBlock, state: "status.cidrBlockAssociationSet[].cidrBlockState.state", states: [associating, disassociating]}
      - &ipv6Block {what: the IPv6 block, state: "status.ipv6CIDRBlockAssociationSet[].ipv6CIDRBlockState.state", states: [associating, disassociating]}
    # These say how to pick the first blocks, and AWS reports only what it picked.
    immutable: [spec.ipv4IPAMPoolID, spec.ipv4NetmaskLength, spec.ipv6CIDRBlock, spec.ipv6CIDRBlockNetworkBorderGroup, spec.ipv6IPAMPoolID,
      spec.ipv6NetmaskLength, spec.ipv6Pool]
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
      spec.ipv6CIDRBlock: {writeOnly: true}
      spec.ipv6Pool: {writeOnly: true}
      status.primaryCIDRBlock: {type: string, doc: The block that the VPC was created with.}
      status.securityGroupDefaultRulesExist:
        type: boolean
        doc: >-
          Whether the default security group has a rule that AWS put there. It is reported while
          disallowSecurityGroupDefaultRules is set.
    updates:
      - collection: spec.cidrBlocks
        add: {operation: AssociateVpcCidrBlock, input: {CidrBlock: item}, hook: makeWayForBlock}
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
      - step: [spec.enableDNSSupport, spec.enableDNSHostnames, spec.enableNetworkAddressUsageMetrics]
        each: true
        read: DescribeVpcAttribute
        write: ModifyVpcAttribute
      - step: [spec.disallowSecurityGroupDefaultRules]
        read: {hook: observeDefaultRules}
        write: {hook: revokeDefaultRules}

  Subnet:
    doc: Subnet is a range of a VPC's addresses in one Availability Zone.
    inventory:
      list: {after: judgeSubnet}
      derived: [spec.availabilityZoneID]
    unique: [spec.cidrBlock, spec.vpcID]
    data: none
    protects: []
    create: {before: sayEachOnce}
    read:
      after: observeIPv6Block
      covers: [spec.ipv6CIDRBlock]
      output:
        spec.enableResourceNameDNSAAAARecord: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsAAAARecord
        spec.enableResourceNameDNSARecord: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsARecord
        spec.hostnameType: PrivateDnsNameOptionsOnLaunch.HostnameType
    # The settings for IPv6 are refused until its block is associated.
    lifecycle: {failed: [failed, failed-insufficient-capacity], oneAtATime: true}
    busy: [*ipv6Block]
    immutable: [spec.availabilityZone, spec.availabilityZoneID, spec.cidrBlock, spec.ipv6IPAMPoolID, spec.ipv6NetmaskLength,
      spec.outpostARN]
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
      spec.ipv6CIDRBlock: {compare: cidr}
      spec.mapPublicIPOnLaunch: {type: boolean, default: false, doc: Whether new network interfaces get a public IPv4 address.}
      spec.routeTables:
        from: AssociateRouteTable.RouteTableId
        as: list
        doc: The ID of the subnet's route table. AWS allows one; with none, the VPC's main table applies.
        # Traffic must not move to a table that lacks some of its routes.
        reference: &routeTable {kind: RouteTable, from: status.routeTableID, needsReady: true}
    updates:
      - collection: spec.ipv6CIDRBlock
        removeFirst: true
        add: AssociateSubnetCidrBlock
        remove:
          operation: DisassociateSubnetCidrBlock
          hook: pauseIPv6Assignment
          before: pickBlockAssociation
          notFound: [InvalidSubnetCidrBlockAssociationID.NotFound]
      # ModifySubnetAttribute takes one attribute at a time.
      - step: [spec.assignIPv6AddressOnCreation]
        write: ModifySubnetAttribute
      - step: [spec.customerOwnedIPv4Pool]
        write: {operation: ModifySubnetAttribute, constants: {MapCustomerOwnedIpOnLaunch.Value: true}}
        delete: {operation: ModifySubnetAttribute, constants: {MapCustomerOwnedIpOnLaunch.Value: false}}
      - step: [spec.enableDNS64, spec.enableResourceNameDNSAAAARecord, spec.enableResourceNameDNSARecord, spec.hostnameType, spec.mapPublicIPOnLaunch]
        each: true
        write:
          operation: ModifySubnetAttribute
          input:
            EnableResourceNameDnsAAAARecordOnLaunch.Value: spec.enableResourceNameDNSAAAARecord
            EnableResourceNameDnsARecordOnLaunch.Value: spec.enableResourceNameDNSARecord
      - &routeTables
        collection: spec.routeTables
        read: {hook: observeRouteTables}
        add: {hook: associateRouteTable}
        remove: {hook: disassociateRouteTable, notFound: [InvalidAssociationID.NotFound]}

  InternetGateway:
    doc: InternetGateway connects a VPC to the internet.
    inventory: {list: {after: judgeInternetGateway}}
    data: none
    protects: []
    read: {output: {spec.vpc: "Attachments[0].VpcId"}}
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
        needs: [spec.vpc]
        drain: all

  RouteTable:
    doc: RouteTable directs the traffic of subnets and gateways in a VPC.
    inventory: {list: {after: judgeRouteTable}}
    data: none
    protects: []
    rename: {Routes: routeStatuses}
    read:
      output: {spec.routes: Routes}
      after: observeRoutes
      covers: [spec.routes]
    normalize: tidyRoutes
    fields:
      spec.routes:
        from: CreateRoute
        as: list
        doc: The routes, each with one destination and one target. Local and propagated routes need not be listed.
    updates:
      - collection: spec.routes
        key: [destinationCIDRBlock, destinationIPv6CIDRBlock, destinationPrefixListID]
        keep: {gatewayID: local}
        add: {operation: CreateRoute, before: preferInterface}
        change: {operation: ReplaceRoute, before: nameOneTarget}
        remove: {operation: DeleteRoute, hook: deleteOrResetRoute, notFound: [InvalidRoute.NotFound]}
      - read: {hook: checkBlackholes}

  SecurityGroup:
    doc: SecurityGroup is a firewall for the network interfaces of a VPC.
    inventory:
      list: {after: judgeSecurityGroup}
      usual:
        spec.egressRules[].userIDGroupPairs[].userID: ["${account}"]
        spec.ingressRules[].userIDGroupPairs[].userID: ["${account}"]
    unique: [spec.name, spec.vpcID]
    data: none
    protects: []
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
      status.rules:
        from: DescribeSecurityGroupRules.SecurityGroupRules
        doc: The rules as AWS has them, with their IDs.
    updates:
      - step: [spec.maxRules]
        write: ModifySecurityGroupAttribute
        delete: {operation: ResetSecurityGroupAttribute, constants: {Attribute: maxRules}}
      - &rules
        collection: spec.ingressRules
        key: [ipProtocol, fromPort, toPort, "ipRanges[].cidrIP", "ipv6Ranges[].cidrIPv6", "prefixListIDs[].prefixListID",
          "userIDGroupPairs[].groupID", "userIDGroupPairs[].groupName"]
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
    doc: NATGateway lets private subnets open connections to the internet or to other networks.
    inventory: {derived: [spec.privateIPAddress]}
    data: none
    protects: []
    create: {operation: CreateNatGateway, hook: awaitInternetGateway, before: sayPlaceOnce}
    read:
      notFound: [NatGatewayNotFound, InvalidNatGatewayID.NotFound]
      after: observeAddresses
      covers: [spec.allocationID, spec.availabilityZoneAddresses, spec.privateIPAddress, spec.secondaryAllocationIDs,
        spec.secondaryPrivateIPAddressCount, spec.secondaryPrivateIPAddresses]
    busy:
      - {what: the address, name: privateIP, state: "status.natGatewayAddresses[].status", states: [assigning, associating, disassociating, unassigning]}
    immutable: [spec.allocationID, spec.privateIPAddress]
    defaultEmpty: [spec.secondaryPrivateIPAddressCount, spec.secondaryPrivateIPAddresses]
    fields:
      spec.allocationID: {reference: {kind: ElasticIPAddress, from: status.allocationID}}
      spec.availabilityMode: {default: zonal}
      spec.connectivityType: {default: public}
      spec.secondaryAllocationIDs: {default: [], reference: {kind: ElasticIPAddress, from: status.allocationID}}
      status.vpcID: {from: CreateNatGateway.NatGateway.VpcId}
    updates:
      - step: [spec.secondaryAllocationIDs, spec.secondaryPrivateIPAddressCount, spec.secondaryPrivateIPAddresses]
        always: [spec.secondaryAllocationIDs] # An unresolved one must not count as removed.
        write: {hook: changeSecondaryAddresses}
      - {step: [spec.availabilityZoneAddresses], write: {hook: changeZones}}

  ElasticIPAddress:
    noun: Address
    doc: ElasticIPAddress is a static public IPv4 address.
    inventory:
      list: {after: judgeAddress}
      usual: {spec.networkBorderGroup: ["${region}"], spec.publicIPv4Pool: [amazon]}
      derived: [spec.address]
    data: none
    protects: []
    identity: [status.allocationID]
    create: {operation: AllocateAddress, constants: {Domain: vpc}, before: namePoolOnce}
    read:
      notFound: [InvalidAllocationID.NotFound]
      output: {spec.address: PublicIp}
    # An address in a Local Zone needs its border group, which spec may lack.
    delete: {operation: ReleaseAddress, input: {NetworkBorderGroup: observed.networkBorderGroup}, hook: awaitHolder}
    tags: {resourceType: elastic-ip}
    immutable: [spec.address, spec.customerOwnedIPv4Pool, spec.ipamPoolID, spec.networkBorderGroup, spec.publicIPv4Pool]

  EgressOnlyInternetGateway:
    doc: EgressOnlyInternetGateway lets a VPC open IPv6 connections to the internet, and accepts none from it.
    data: none
    protects: []
    rename: {EgressOnlyInternetGatewayId: id}
    read:
      notFound: [InvalidEgressOnlyInternetGatewayId.NotFound, InvalidGatewayID.NotFound]
      output: {spec.vpcID: "Attachments[0].VpcId"}

  DHCPOptions:
    doc: DHCPOptions is a set of DNS, NTP and NetBIOS settings that VPCs hand to their instances.
    inventory: {list: {after: judgeDHCPOptions}}
    data: none
    protects: []
    read: {operation: DescribeDhcpOptions, notFound: [InvalidDhcpOptionID.NotFound, InvalidDhcpOptionsID.NotFound], after: observeValues, covers: [spec.dhcpConfigurations]}
    normalize: splitValues
    fields:
      spec.vpc: {from: AssociateDhcpOptions.VpcId, as: list, doc: The IDs of the VPCs that use the options., reference: *vpc}
    updates:
      - collection: spec.vpc
        drain: listed # Or a VPC that someone else associated would lose its DNS.
        read: {operation: DescribeVpcs, filters: {dhcp-options-id: status.dhcpOptionsID}, output: {spec.vpc: "Vpcs[].VpcId"}}
        add: AssociateDhcpOptions
        remove: {operation: AssociateDhcpOptions, before: associateNone, notFound: [InvalidVpcID.NotFound]}

  NetworkACL:
    doc: NetworkACL is a stateless firewall for the subnets of a VPC.
    inventory:
      list: {after: judgeNetworkACL}
      derived: ["spec.associations[].networkACLAssociationID", "spec.associations[].networkACLID"]
    data: none
    # A subnet that leaves gets the default ACL. With no entries, nothing passes.
    protects: [spec.associations]
    rename: {NetworkAclId: id}
    normalize: spellAsAWS
    fields:
      spec.associations: {from: "DescribeNetworkAcls.NetworkAcls[].Associations", doc: The subnets that use the ACL. One that leaves the list gets the VPC's default ACL.}
      spec.entries: {from: "DescribeNetworkAcls.NetworkAcls[].Entries", doc: "The rules, without AWS's final ones that deny all other traffic."}
    updates:
      - collection: spec.entries
        key: [egress, ruleNumber]
        noun: NetworkAclEntry
        remove: {notFound: [InvalidNetworkAclEntry.NotFound]}
      - collection: spec.associations
        key: [subnetID]
        needs: [spec.entries]
        drain: listed # Or a subnet that someone else associated would be opened up.
        add: {hook: associate}
        remove: {hook: disassociate}

  ManagedPrefixList:
    doc: ManagedPrefixList is a named set of CIDR blocks for routes and security group rules.
    inventory: {list: {after: judgePrefixList}}
    data: none
    protects: []
    rename: {PrefixListId: id, PrefixListName: name}
    # A resolver would compete with spec for the entries.
    omit: [PrefixListArn, IpamPrefixListResolverSyncEnabled]
    create: {output: {arn: PrefixListArn}, before: createWithFirstEntries}
    read: {notFound: [InvalidPrefixListID.NotFound], output: {arn: PrefixListArn}}
    normalize: dropRepeats
    tags: {resourceType: prefix-list}
    # A change that has failed leaves the list as it was.
    lifecycle: {ready: [create-complete, modify-complete, modify-failed, restore-complete, restore-failed, delete-failed], cause: status.stateMessage, oneAtATime: true}
    fields:
      spec.entries: {default: []}
      spec.entries[].cidr: {compare: cidr}
      spec.entries[].description: {omittedIsNone: true}
    updates:
      # The size and the entries cannot change in one call.
      - step: [spec.maxEntries, spec.name]
        write: {before: shrinkLast}
        separable: true
      - step: [spec.entries]
        read: GetManagedPrefixListEntries
        write: {operation: ModifyManagedPrefixList, input: {CurrentVersion: status.version}, before: changeEntries, hook: redescribe}

  FlowLog:
    doc: FlowLog records the traffic of a VPC, subnet, network interface or transit gateway.
    inventory:
      usual:
        spec.logFormat:
          - >-
            ${version} ${account-id} ${interface-id} ${srcaddr} ${dstaddr} ${srcport} ${dstport} ${protocol}
            ${packets} ${bytes} ${start} ${end} ${action} ${log-status}
        spec.maxAggregationInterval: [600]
    data: none
    protects: []
    omit: [FlowLogIds]
    create:
      operation: CreateFlowLogs
      input: {ResourceIds: spec.resourceID}
      output: {status.flowLogID: "FlowLogIds[0]"}
      before: fitRequest
    read: {notFound: [InvalidFlowLogId.NotFound], after: observe}
    normalize: tidyFormat
    tags: {resourceType: vpc-flow-log}
    fields:
      spec.deliverCrossAccountRole: {reference: {kind: iam/Role}}
      spec.deliverLogsPermissionARN: {reference: {kind: iam/Role}}
      spec.logDestination:
        equal: sameDestination
        reference: {kind: s3/Bucket, name: bucketRef, or: [{kind: cloudwatchlogs/LogGroup, name: logDestinationRef}]}
      spec.logGroupName: {reference: {kind: cloudwatchlogs/LogGroup, from: spec.name, name: logGroupRef}}
      spec.resourceID:
        from: DescribeFlowLogs.FlowLogs[].ResourceId
        required: true
        reference:
          <<: *vpc
          name: vpcRef
          or:
            - {<<: *subnet, name: subnetRef}
            - {kind: NATGateway, from: status.natGatewayID, name: natGatewayRef}
            - {kind: TransitGateway, from: status.transitGatewayID, name: transitGatewayRef}
            - {kind: TransitGatewayVPCAttachment, from: status.id, name: transitGatewayAttachmentRef}
      # AWS does not report it, so an adopted flow log lacks it.
      spec.resourceType: {writeOnly: true, required: false}
      status.clientToken: {from: CreateFlowLogs.ClientToken}

  VPCPeeringConnection:
    doc: VPCPeeringConnection lets two VPCs route traffic to each other.
    inventory:
      list: {after: judgePeeringConnection}
      usual: {spec.peerOwnerID: ["${account}"], spec.peerRegion: ["${region}"]}
    unique: [spec.peerVPCID, spec.vpcID]
    data: none
    protects: []
    # The create takes only some of these options, so an update sends them.
    omit: [RequesterPeeringConnectionOptions]
    create: {operation: CreateVpcPeeringConnection, hook: refuseSecondConnection}
    read:
      notFound: [InvalidVpcPeeringConnectionID.NotFound, InvalidVpcPeeringConnectionId.NotFound]
      after: observeAcceptance
      covers: [spec.acceptRequest]
      output:
        spec.accepterPeeringConnectionOptions: AccepterVpcInfo.PeeringOptions
        spec.peerOwnerID: AccepterVpcInfo.OwnerId
        spec.peerRegion: AccepterVpcInfo.Region
        spec.peerVPCID: AccepterVpcInfo.VpcId
        spec.requesterPeeringConnectionOptions: RequesterVpcInfo.PeeringOptions
        spec.vpcID: RequesterVpcInfo.VpcId
    lifecycle: {state: status.status.code, cause: status.status.message, ready: [active], ended: [failed, rejected, expired], deleting: [deleting], gone: [deleted]}
    fields:
      spec.acceptRequest: {type: boolean, doc: Whether to accept the request. The peer VPC must be in the same account. Setting it back to false undoes nothing.}
      spec.accepterPeeringConnectionOptions.multipathResilienceMode: &mode {enabledBy: allowMultipathResilience}
      spec.peerVPCID: {reference: *vpc}
      spec.requesterPeeringConnectionOptions.multipathResilienceMode: *mode
    updates:
      - step: [spec.acceptRequest]
        during: [pending-acceptance]
        write: {operation: AcceptVpcPeeringConnection, hook: asAccepter}
      # On some connections AWS refuses an option even when it is off.
      - {step: [spec.accepterPeeringConnectionOptions], onlyChanged: true, write: {operation: ModifyVpcPeeringConnectionOptions, hook: asAccepter}}
      - {step: [spec.requesterPeeringConnectionOptions], onlyChanged: true, write: ModifyVpcPeeringConnectionOptions}

  TransitGateway:
    doc: TransitGateway is a router between VPCs and other networks.
    inventory:
      list: {after: judgeTransitGateway}
      usual: {spec.options.amazonSideASN: [64512], spec.options.multicastSupport: [disable]}
    data: none
    # Switched off, they keep a new attachment apart from the others.
    protects: [spec.options.defaultRouteTableAssociation, spec.options.defaultRouteTablePropagation]
    immutable: [spec.options.multicastSupport]
    fields:
      spec.description: {default: ""}
      spec.options.autoAcceptSharedAttachments: {default: disable}
      spec.options.defaultRouteTableAssociation: {default: enable}
      spec.options.defaultRouteTablePropagation: {default: enable}
      spec.options.securityGroupReferencingSupport: {default: disable}
      spec.options.transitGatewayCIDRBlocks: {default: [], compare: cidr}
      spec.options.vpnECMPSupport: {default: enable}
    updates:
      - step: [spec.description, spec.options]
        onlyChanged: true # With some attachments, AWS refuses any ASN.
        write:
          operation: ModifyTransitGateway
          hook: enableWithTable
          input:
            Options: spec.options
            Options.AddTransitGatewayCidrBlocks: added.options.transitGatewayCIDRBlocks
            Options.RemoveTransitGatewayCidrBlocks: removed.options.transitGatewayCIDRBlocks

  TransitGatewayVPCAttachment:
    doc: TransitGatewayVPCAttachment connects a VPC to a transit gateway.
    inventory: {list: {after: judgeAttachment}}
    unique: [spec.transitGatewayID, spec.vpcID]
    data: none
    protects: [spec.options.securityGroupReferencingSupport]
    rename: {TransitGatewayAttachmentId: id}
    read: {notFound: [InvalidTransitGatewayAttachmentID.NotFound]}
    tags: {resourceType: transit-gateway-attachment}
    lifecycle: {ended: [failed, rejected]}
    fields:
      spec.options.applianceModeSupport: {default: disable}
      spec.options.ipv6Support: {default: disable}
      spec.options.securityGroupReferencingSupport: {default: enable}
      spec.subnetIDs: {reference: *subnet}
      spec.transitGatewayID: {reference: {kind: TransitGateway, from: status.transitGatewayID}}
    updates:
      # AWS allows one subnet in a zone, and needs one, so they are swapped in one call.
      - step: [spec.options, spec.subnetIDs]

  VPCEndpoint:
    doc: VPCEndpoint connects a VPC privately to a service.
    inventory:
      list: {after: judgeEndpoint}
      usual:
        spec.ipAddressType: [ipv4]
        spec.privateDNSEnabled: [] # It depends on the type.
        spec.serviceRegion: ["${region}"]
        spec.vpcEndpointType: [Gateway]
    data: none
    protects: [spec.policyDocument]
    create: {operation: CreateVpcEndpoint, hook: deferPrivateDNS, before: leaveOutDefaults}
    read:
      after: observeDefaults
      notFound: [InvalidVpcEndpointId.NotFound, InvalidVpcEndpoint.NotFound]
      output: {spec.securityGroupIDs: "Groups[].GroupId"}
    # AWS sends these in lower case, though its model does not.
    lifecycle:
      ready: [available, Available]
      failed: [failed, Failed, rejected, Rejected, expired, Expired]
      deleting: [deleting, Deleting]
      gone: [deleted, Deleted]
      cause: status.failureReason
      oneAtATime: true
    fields:
      spec.dnsOptions: {atomic: true}
      spec.policyDocument:
        default: '{"Statement":[{"Effect":"Allow","Principal":"*","Action":"*","Resource":"*"}]}'
      spec.routeTableIDs: {default: [], reference: {kind: RouteTable, from: status.routeTableID}}
      spec.serviceName: {reference: {kind: VPCEndpointServiceConfiguration, from: status.serviceName, name: serviceRef}}
      spec.subnetConfigurations: {writeOnly: true}
      spec.subnetIDs: {default: [], reference: *subnet}
    updates:
      # Lists are swapped in one call, since AWS allows one subnet in a zone and needs a security group.
      - step: [spec.dnsOptions, spec.ipAddressType, spec.privateDNSEnabled, spec.routeTableIDs, spec.securityGroupIDs, spec.subnetConfigurations, spec.subnetIDs]
        write: {before: sendDNSTogether}
        separable: true
        inseparable:
          - [spec.dnsOptions, spec.ipAddressType, spec.privateDNSEnabled]
          - [spec.securityGroupIDs, spec.subnetConfigurations, spec.subnetIDs]
      - step: [spec.policyDocument]
        delete: {operation: ModifyVpcEndpoint, constants: {ResetPolicy: true}}

  VPCEndpointServiceConfiguration:
    doc: VPCEndpointServiceConfiguration offers load balancers as a service that VPC endpoints connect to.
    data: none
    protects: []
    read: {notFound: [InvalidVpcEndpointServiceId.NotFound, InvalidVpcEndpointService.NotFound], after: observeRegions, covers: [spec.supportedRegions]}
    tags: {resourceType: vpc-endpoint-service}
    fields:
      spec.acceptanceRequired: {default: true}
      spec.allowedPrincipals:
        type: string
        as: list
        doc: The ARNs of the principals that may connect, or * for all.
        reference: {kind: iam/Role, name: allowedRoleRefs, or: [{kind: iam/User, name: allowedUserRefs}]}
      spec.*LoadBalancerARNs: {default: [], reference: {kind: elbv2/LoadBalancer}}
      spec.supportedIPAddressTypes: {default: [ipv4]}
      spec.supportedRegions: {default: []}
    updates:
      - step: [spec.acceptanceRequired, spec.gatewayLoadBalancerARNs, spec.networkLoadBalancerARNs, spec.supportedIPAddressTypes, spec.supportedRegions]
      - step: [spec.privateDNSName]
        delete: {operation: ModifyVpcEndpointServiceConfiguration, constants: {RemovePrivateDnsName: true}}
      - collection: spec.allowedPrincipals
        batch: 20
        read: {operation: DescribeVpcEndpointServicePermissions, output: {spec.allowedPrincipals: "AllowedPrincipals[].Principal"}}
        add: {operation: ModifyVpcEndpointServicePermissions, input: {AddAllowedPrincipals: spec.allowedPrincipals}}
        remove: {operation: ModifyVpcEndpointServicePermissions, input: {RemoveAllowedPrincipals: spec.allowedPrincipals}}

  CapacityReservation:
    doc: CapacityReservation holds capacity for instances of one type in an Availability Zone.
    inventory:
      list: {after: judgeReservation}
      usual: {spec.tenancy: [default]}
      derived: [spec.availabilityZoneID]
    data: none
    protects: []
    create: {before: dropWhatAWSFilled}
    read: {notFound: [InvalidCapacityReservationId.NotFound], output: {spec.instanceCount: TotalInstanceCount}}
    delete: CancelCapacityReservation
    normalize: limitByDate
    lifecycle: {ended: [expired, failed, payment-failed, unsupported], deleting: [cancelling], gone: [cancelled]}
    immutable:
      - spec.startDate # A change needs a quote, whose terms a person must accept.
    fields:
      spec.additionalInfo: {from: ModifyCapacityReservation.AdditionalInfo, writeOnly: true}
      spec.commitmentDuration: &writeOnly {writeOnly: true}
      spec.endDateType: {default: unlimited}
      spec.instanceMatchCriteria: {default: open}
      spec.startDate: *writeOnly
    updates:
      - step: [spec.additionalInfo, spec.instanceCount]
      - step: [spec.endDate, spec.endDateType]
        always: [spec.endDate, spec.endDateType]
        write: {operation: ModifyCapacityReservation, before: dropOldDate}
      - step: [spec.instanceMatchCriteria]

  LaunchTemplate:
    doc: LaunchTemplate holds the settings to launch instances with, in numbered versions.
    inventory: {list: {after: judgeLaunchTemplate}}
    unique: [spec.name]
    data: none
    # The mappings say which volumes are encrypted, and which outlive their instance.
    protects: [spec.data.blockDeviceMappings, spec.data.disableAPIStop, spec.data.disableAPITermination,
      spec.data.metadataOptions.httpTokens, spec.data.securityGroupIDs, spec.data.securityGroups]
    omit: [Operator] # Reserved for AWS.
    rename: {LaunchTemplateId: id, LaunchTemplateName: name, LaunchTemplateData: data, LatestVersionNumber: latestVersion, DefaultVersionNumber: defaultVersion}
    create: {before: secureFirstVersion, beside: []}
    read: {notFound: [InvalidLaunchTemplateId.NotFound]}
    normalize: dropEmptySettings
    immutable: [spec.name]
    fields:
      # Adoption leaves it out if it holds user data.
      spec.data: {required: false, doc: The settings of the latest version. An edit makes a new version.}
      # AWS takes a version that has both, and then launches nothing from it.
      spec.data.networkInterfaces: {excludes: [spec.data.securityGroupIDs, spec.data.securityGroups]}
      # Groups that are named in a new way replace the old ones.
      spec.data.securityGroupIDs: {excludes: [spec.data.securityGroups]}
      spec.data.securityGroups: {excludes: [spec.data.securityGroupIDs]}
      spec.defaultVersion: {from: "DescribeLaunchTemplates.LaunchTemplates[].DefaultVersionNumber"}
      status.metadataDefaults: {type: boolean, doc: "True if this object created the template, so that its versions require IMDSv2 unless spec says otherwise."}
      status.operator: {from: CreateLaunchTemplate.LaunchTemplate.Operator}
    updates:
      - step: [spec.data, spec.versionDescription]
        replaces: true
        together: true
        read: {operation: DescribeLaunchTemplateVersions, constants: {Versions: [$Latest]}, resource: "LaunchTemplateVersions[]"}
        write: {operation: CreateLaunchTemplateVersion, before: secureLaterVersion}
      - step: [spec.defaultVersion]
        needs: [spec.data]
        write: {operation: ModifyLaunchTemplate, before: nameDefaultVersion}

  Instance:
    doc: Instance is a virtual machine.
    inventory:
      list: {after: judgeInstance}
      usual:
        spec.capacityReservationSpecification: [{capacityReservationPreference: open}]
        spec.metadataOptions.httpEndpoint: [enabled]
        spec.networkPerformanceOptions.bandwidthWeighting: [default]
        spec.placement.tenancy: [default]
        spec.privateDNSNameOptions.hostnameType: [ip-name]
      derived: [spec.placement.availabilityZoneID, spec.privateIPAddress, spec.securityGroups]
    data: unrecoverable # Its instance store goes with it, and by default the volumes that it was launched with.
    protects: [spec.disableAPIStop, spec.disableAPITermination]
    omit: [AdditionalInfo, Operator] # Reserved for AWS.
    create: {operation: RunInstances, resource: "Instances[]", hook: prepareLaunch, before: launchOne}
    read:
      resource: Reservations[].Instances[]
      output: {spec.sourceDestCheckEnabled: SourceDestCheck}
      after: observeSettings
      covers: [spec.iamInstanceProfile, spec.monitoring, spec.securityGroupIDs, spec.securityGroups]
    normalize: normalize
    delete: {operation: TerminateInstances, hook: cancelSpotRequest}
    # Tags can be put in instance metadata by spec, a launch template or the account's defaults.
    tags: {noSlash: true}
    lifecycle:
      state: status.state.name
      cause: status.stateReason.message
      ready: [running, stopped]
    immutable: [spec.blockDeviceMappings, spec.cpuOptions.amdSevSnp, spec.imageID, spec.ipv6AddressCount, spec.ipv6Addresses, spec.keyName,
      spec.networkInterfaces, spec.placement.availabilityZone, spec.placement.availabilityZoneID, spec.placement.spreadDomain,
      spec.privateIPAddress, spec.subnetID]
    defaultEmpty: [spec.disableAPIStop, spec.disableAPITermination, spec.monitoring.enabled, spec.monitoring.metricCategoryIDs,
      spec.placement.groupName]
    fields:
      spec.blockDeviceMappings: *writeOnly
      spec.capacityReservationSpecification: {atomic: true}
      spec.elasticInferenceAccelerators: *writeOnly
      spec.iamInstanceProfile: {atomic: true}
      spec.imageID: {equal: sameImage}
      spec.instanceInitiatedShutdownBehavior: {default: stop}
      spec.ipv6Addresses: *writeOnly
      spec.launchTemplate: {writeOnly: true, atomic: true}
      spec.maintenanceOptions.autoRecovery: {default: default}
      spec.maxCount: &one {writeOnly: true, required: false, doc: "Must be 1 if it is set, as an object is one instance."}
      spec.metadataOptions.httpProtocolIPv6: {default: disabled}
      spec.metadataOptions.instanceMetadataTags: {default: disabled}
      spec.minCount: *one
      spec.networkInterfaces: *writeOnly
      spec.secondaryInterfaces: *writeOnly
      spec.sourceDestCheckEnabled: {type: boolean, default: true, doc: Whether the instance must be the source or destination of its traffic.}
      spec.userData: {sensitive: true}
    # ModifyInstanceAttribute takes one attribute at a time.
    updates:
      - step: [spec.disableAPITermination, spec.disableAPIStop]
        each: true
        whileDeleting: true
        read: DescribeInstanceAttribute
        write: ModifyInstanceAttribute
      - step: [spec.instanceInitiatedShutdownBehavior]
        read: DescribeInstanceAttribute
        write: ModifyInstanceAttribute
      - step: [spec.userData]
        read: DescribeInstanceAttribute
        write: {operation: ModifyInstanceAttribute, before: decodeUserData}
      - step: [spec.instanceType, spec.ebsOptimized, spec.kernelID, spec.ramDiskID, spec.enclaveOptions]
        each: true
        write: {operation: ModifyInstanceAttribute, input: {Kernel.Value: spec.kernelID, Ramdisk.Value: spec.ramDiskID}}
      - step: [spec.sourceDestCheckEnabled]
        write:
          operation: ModifyInstanceAttribute
          input: {SourceDestCheck.Value: spec.sourceDestCheckEnabled}
          hook: setSourceDestCheck
      - {step: [spec.securityGroupIDs, spec.securityGroups], always: [spec.securityGroupIDs, spec.securityGroups], write: {hook: setGroups}}
      - {step: [spec.capacityReservationSpecification], write: ModifyInstanceCapacityReservationAttributes}
      - {step: [spec.monitoring], write: {hook: setMonitoring}}
      - {step: [spec.iamInstanceProfile], write: {hook: setProfile}, delete: {hook: setProfile}}
      - {step: [spec.placement], onlyChanged: true, write: {operation: ModifyInstancePlacement, before: changePlacement}}
      - step: [spec.metadataOptions]
        write: ModifyInstanceMetadataOptions
      - step: [spec.cpuOptions]
        write: ModifyInstanceCpuOptions
      - step: [spec.creditSpecification]
        read: {operation: DescribeInstanceCreditSpecifications, output: {spec.creditSpecification: "InstanceCreditSpecifications[0]"}}
        write:
          operation: ModifyInstanceCreditSpecification
          input: {"InstanceCreditSpecifications[0].InstanceId": status.instanceID, "InstanceCreditSpecifications[0].CpuCredits": spec.creditSpecification.cpuCredits}
      - step: [spec.maintenanceOptions]
        write: ModifyInstanceMaintenanceOptions
      - step: [spec.networkPerformanceOptions]
        write: ModifyInstanceNetworkPerformanceOptions
      - step: [spec.privateDNSNameOptions]
        onlyChanged: true # The hostname's type is refused while the instance runs.
        write:
          operation: ModifyPrivateDnsNameOptions
          input:
            EnableResourceNameDnsAAAARecord: spec.privateDNSNameOptions.enableResourceNameDNSAAAARecord
            EnableResourceNameDnsARecord: spec.privateDNSNameOptions.enableResourceNameDNSARecord
            PrivateDnsHostnameType: spec.privateDNSNameOptions.hostnameType

members:
  AllocationIds: {reference: {kind: ElasticIPAddress, from: status.allocationID}}
  CapacityReservationId: {reference: {kind: CapacityReservation, from: status.capacityReservationID}}
  CidrIp: {compare: cidr}
  CidrIpv6: {compare: cidr}
  DestinationCidrBlock: {compare: cidr}
  DestinationIpv6CidrBlock: {compare: cidr}
  DestinationPrefixListId: &prefixList {reference: {kind: ManagedPrefixList, from: status.id}}
  EgressOnlyInternetGatewayId: {reference: {kind: EgressOnlyInternetGateway, from: status.id}}
  GatewayId: {reference: {kind: InternetGateway, from: status.internetGatewayID}}
  Groups: &groups {reference: {kind: SecurityGroup, from: status.id}}
  InstanceId: {reference: {kind: Instance, from: status.instanceID}}
  KmsKeyId: {reference: {kind: kms/Key}}
  LaunchTemplateId: {reference: {kind: LaunchTemplate, from: status.id}}
  NatGatewayId: {reference: {kind: NATGateway, from: status.natGatewayID}}
  PrefixListId: *prefixList
  SecurityGroupIds: *groups
  SubnetId: {reference: *subnet}
  TransitGatewayId: {reference: {kind: TransitGateway, from: status.transitGatewayID}}
  UserData: {sensitive: true}
  VpcEndpointId: {reference: {kind: VPCEndpoint, from: status.vpcEndpointID}}
  VpcId: {reference: *vpc}
  VpcPeeringConnectionId: {reference: {kind: VPCPeeringConnection, from: status.vpcPeeringConnectionID}}

shapes:
  CreateRouteInput:
    name: DesiredRoute
    omit: [DryRun, RouteTableId]
  ElasticInferenceAccelerator:
    members: {Type: {name: type_}}
  IamInstanceProfileSpecification: &profile
    members: {Arn: {reference: {kind: iam/InstanceProfile, name: instanceProfileRef}}}
  IcmpTypeCode:
    members: {Type: {name: type_}}
  LaunchTemplateIamInstanceProfileSpecificationRequest: *profile
  NetworkAclAssociation:
    members:
      SubnetId: {reference: *subnet}
  NetworkAclEntry:
    name: NetworkACLRule
    members:
      CidrBlock: {compare: cidr}
      Ipv6CidrBlock: {compare: cidr}
  PeeringConnectionOptionsRequest:
    members: {AllowDnsResolutionFromRemoteVpc: {default: false}}
  PrivateDnsNameConfiguration:
    members: {Type: {name: type_}}
  RequestLaunchTemplateData:
    omit: [Operator] # Reserved for AWS.
  UserIdGroupPair:
    members:
      GroupId: {reference: {kind: SecurityGroup, from: status.id}}
