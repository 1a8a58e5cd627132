Instance:
  replies:
    DescribeLaunchTemplateVersions: {LaunchTemplateVersions: [{}]}
    DescribeSecurityGroups: &groups
      SecurityGroups:
        - {GroupName: default, GroupId: sg-0}
        - {GroupName: value1, GroupId: sg-1}
        - {GroupName: value2, GroupId: sg-2}
        - {GroupName: value3, GroupId: sg-3}
  setups:
    - fields: [spec.userData]
      values: [b25l, dHdv, c2l4]
    - fields: [spec.monitoring.metricCategoryIDs]
      spec: {monitoring: {enabled: true}}
  notSentAtCreate:
    spec.maxCount: &one An object is one instance, so any value but 1 is refused.
    spec.minCount: *one
NATGateway:
  replies:
    DescribeInternetGateways: {InternetGateways: [{}]}
  setups:
    - fields: [spec.vpcID, spec.vpcRef]
      spec: {availabilityMode: regional}
    - fields: ["spec.availabilityZoneAddresses[].availabilityZoneID"]
      spec: {availabilityZoneAddresses: [{allocationIDs: [eipalloc-1]}]}
    - fields: [spec.secondaryPrivateIPAddressCount, spec.secondaryPrivateIPAddresses]
      spec: {connectivityType: private}
NetworkACL:
  replies:
    DescribeNetworkAcls:
      NetworkAcls:
        - NetworkAclId: acl-default
          Associations:
            - {SubnetId: value1, NetworkAclAssociationId: a1}
            - {SubnetId: value2, NetworkAclAssociationId: a2}
            - {SubnetId: value3, NetworkAclAssociationId: a3}
            - {SubnetId: target1, NetworkAclAssociationId: b1}
            - {SubnetId: target2, NetworkAclAssociationId: b2}
            - {SubnetId: target3, NetworkAclAssociationId: b3}
  setups:
    - fields: ["spec.entries[].icmpTypeCode"]
      spec: {entries: [{protocol: icmp}]}
    - fields: ["spec.entries[].portRange"]
      spec: {entries: [{protocol: tcp}]}
  notSentAtCreate: &picked
    spec.associations[].networkACLAssociationID: &reported AWS reports this, and it is no setting. ACK's type has it.
    spec.associations[].networkACLID: *reported
  notSentOnEdit: *picked
SecurityGroup:
  replies: {DescribeSecurityGroups: *groups}
  setups:
    - fields: ["spec.egressRules[].fromPort", "spec.egressRules[].toPort"]
      spec: {egressRules: [{ipProtocol: tcp, ipRanges: [{cidrIP: 10.0.0.0/16}]}]}
  notSentAtCreate: &peering
    spec.egressRules[].userIDGroupPairs[].peeringStatus: *reported
    spec.ingressRules[].userIDGroupPairs[].peeringStatus: *reported
  notSentOnEdit: *peering
VPC:
  status:
    primaryCIDRBlock: 10.1.0.0/16
    ipv6CIDRBlockAssociationSet: [{associationID: assoc-1, ipv6Pool: Amazon, ipv6CIDRBlockState: {state: associated}}]
  replies:
    DescribeSecurityGroups: *groups
    DescribeSecurityGroupRules: {SecurityGroupRules: [{IsEgress: true, IpProtocol: "-1", CidrIpv4: 0.0.0.0/0}]}
  refusedOnEdit:
    spec.cidrBlocks: This test replaces the first block, which AWS never removes. The others can change.
  notSentOnEdit:
    spec.disallowSecurityGroupDefaultRules: True revokes the rules, by their ids. False restores nothing.
VPCPeeringConnection:
  notSentOnEdit:
    spec.acceptRequest: True sends the acceptance, which has no member for it. AWS cannot undo one.
