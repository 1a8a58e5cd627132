# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
ACL:
  type: AWS::MemoryDB::ACL
  identifier: [ACLName]
  createOnly: [ACLName]
  actions: [iam:CreateServiceLinkedRole, memorydb:CreateACL, memorydb:DeleteACL, memorydb:DescribeACLs,
    memorydb:ListTags, memorydb:ModifyReplicationGroup, memorydb:TagResource, memorydb:UntagResource,
    memorydb:UpdateACL]
  names: {ACLName: spec.name}
  reasons:
    - for: [memorydb:ModifyReplicationGroup]
      because: MemoryDB has no such operation.
Cluster:
  type: AWS::MemoryDB::Cluster
  identifier: [ClusterName]
  createOnly: [ClusterName, TLSEnabled, DataTiering, KmsKeyId, Port, SubnetGroupName, SnapshotArns,
    MultiRegionClusterName, SnapshotName, NetworkType]
  writeOnly: [SnapshotArns, SnapshotName, MultiRegionClusterName, FinalSnapshotName]
  actions: [iam:CreateServiceLinkedRole, kms:CreateGrant, kms:DescribeKey, memorydb:CreateCluster,
    memorydb:DeleteCluster, memorydb:DescribeClusters, memorydb:ListTags, memorydb:TagResource, memorydb:UntagResource,
    memorydb:UpdateCluster]
  names: {ClusterName: spec.name}
  reasons:
    - for: [createOnly spec.autoMinorVersionUpgrade]
      because: UpdateCluster has no member for it.
    - for: [writeOnly MultiRegionClusterName]
      because: DescribeClusters returns it.
    - for: [writeOnly FinalSnapshotName]
      because: It is the annotation final-snapshot-identifier.
MultiRegionCluster:
  type: AWS::MemoryDB::MultiRegionCluster
  identifier: [MultiRegionClusterName]
  createOnly: [MultiRegionClusterNameSuffix, EngineVersion, MultiRegionParameterGroupName, TLSEnabled]
  writeOnly: [MultiRegionClusterNameSuffix, UpdateStrategy]
  actions: [iam:CreateServiceLinkedRole, memorydb:CreateMultiRegionCluster, memorydb:DeleteMultiRegionCluster,
    memorydb:DescribeMultiRegionClusters, memorydb:ListTags, memorydb:TagResource, memorydb:UntagResource,
    memorydb:UpdateMultiRegionCluster]
  reasons:
    - for: [createOnly EngineVersion, createOnly MultiRegionParameterGroupName]
      because: UpdateMultiRegionCluster takes these.
    - for: [createOnly spec.engine]
      because: UpdateMultiRegionCluster has no member for it.
    - for: [writeOnly MultiRegionClusterNameSuffix]
      because: It is the end of the name that is returned.
    - for: [writeOnly UpdateStrategy]
      because: It is left to MemoryDB.
ParameterGroup:
  type: AWS::MemoryDB::ParameterGroup
  identifier: [ParameterGroupName]
  createOnly: [ParameterGroupName, Family, Description]
  writeOnly: [Parameters]
  actions: [iam:CreateServiceLinkedRole, memorydb:CreateParameterGroup, memorydb:DeleteParameterGroup,
    memorydb:DescribeClusters, memorydb:DescribeParameterGroups, memorydb:DescribeParameters, memorydb:ListTags,
    memorydb:TagResource, memorydb:UntagResource, memorydb:UpdateParameterGroup]
  names: {ParameterGroupName: spec.name, Parameters: spec.parameterNameValues}
  reasons:
    - for: [writeOnly Parameters]
      because: DescribeParameters returns them.
SubnetGroup:
  type: AWS::MemoryDB::SubnetGroup
  identifier: [SubnetGroupName]
  createOnly: [SubnetGroupName]
  actions: [iam:CreateServiceLinkedRole, memorydb:CreateSubnetGroup, memorydb:DeleteSubnetGroup,
    memorydb:DescribeSubnetGroups, memorydb:ListTags, memorydb:TagResource, memorydb:UntagResource,
    memorydb:UpdateSubnetGroup]
  names: {SubnetGroupName: spec.name}
User:
  type: AWS::MemoryDB::User
  identifier: [UserName]
  createOnly: [UserName]
  writeOnly: [AuthenticationMode, AccessString]
  actions: [iam:CreateServiceLinkedRole, memorydb:CreateUser, memorydb:DeleteUser, memorydb:DescribeUsers,
    memorydb:ListTags, memorydb:TagResource, memorydb:UntagResource, memorydb:UpdateUser]
  names: {UserName: spec.name}
  reasons:
    - for: [writeOnly AccessString]
      because: DescribeUsers returns it.
Snapshot: {}
