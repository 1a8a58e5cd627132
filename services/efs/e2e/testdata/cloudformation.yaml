# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
AccessPoint:
  type: AWS::EFS::AccessPoint
  identifier: [AccessPointId]
  createOnly: [FileSystemId, ClientToken, CreationInfo, CreationInfo/OwnerUid, CreationInfo/OwnerGid,
    CreationInfo/Permissions, PosixUser, PosixUser/Uid, PosixUser/Gid, PosixUser/SecondaryGids, RootDirectory,
    RootDirectory/Path, RootDirectory/CreationInfo]
  actions: [elasticfilesystem:CreateAccessPoint, elasticfilesystem:DeleteAccessPoint,
    elasticfilesystem:DescribeAccessPoints, elasticfilesystem:ListTagsForResource, elasticfilesystem:TagResource,
    elasticfilesystem:UntagResource]
  reasons:
    - for: [createOnly ClientToken]
      because: the controller makes the token
    - for: [createOnly CreationInfo, createOnly CreationInfo/OwnerGid, createOnly CreationInfo/OwnerUid,
        createOnly CreationInfo/Permissions]
      because: they lie within rootDirectory, which is immutable
    - &tags
      for: [elasticfilesystem:ListTagsForResource]
      because: the read shows the tags
FileSystem:
  type: AWS::EFS::FileSystem
  identifier: [FileSystemId]
  createOnly: [AvailabilityZoneName, Encrypted, KmsKeyId, PerformanceMode]
  writeOnly: [BypassPolicyLockoutSafetyCheck, ReplicationConfiguration/Destinations/*/AvailabilityZoneName,
    ReplicationConfiguration/Destinations/*/KmsKeyId]
  actions: [elasticfilesystem:CreateFileSystem, elasticfilesystem:CreateReplicationConfiguration,
    elasticfilesystem:DeleteFileSystem, elasticfilesystem:DeleteFileSystemPolicy,
    elasticfilesystem:DeleteReplicationConfiguration, elasticfilesystem:DeleteTags,
    elasticfilesystem:DescribeBackupPolicy, elasticfilesystem:DescribeFileSystemPolicy,
    elasticfilesystem:DescribeFileSystems, elasticfilesystem:DescribeLifecycleConfiguration,
    elasticfilesystem:DescribeReplicationConfigurations, elasticfilesystem:ListTagsForResource,
    elasticfilesystem:PutBackupPolicy, elasticfilesystem:PutFileSystemPolicy,
    elasticfilesystem:PutLifecycleConfiguration, elasticfilesystem:TagResource, elasticfilesystem:UntagResource,
    elasticfilesystem:UpdateFileSystem, elasticfilesystem:UpdateFileSystemProtection, iam:CreateServiceLinkedRole,
    iam:PassRole, kms:CreateGrant, kms:DescribeKey, kms:GenerateDataKeyWithoutPlaintext]
  reasons:
    - *tags
    - for: [elasticfilesystem:DeleteTags]
      because: it is deprecated, and UntagResource does the same
    - for: [writeOnly BypassPolicyLockoutSafetyCheck]
      because: a policy that locks the controller out could not be managed
    - for: [writeOnly ReplicationConfiguration/Destinations/*/AvailabilityZoneName,
        writeOnly ReplicationConfiguration/Destinations/*/KmsKeyId]
      because: they are read from the destination file system
MountTarget:
  type: AWS::EFS::MountTarget
  identifier: [Id]
  createOnly: [IpAddress, Ipv6Address, IpAddressType, SubnetId, FileSystemId]
  writeOnly: [IpAddressType]
  actions: [elasticfilesystem:CreateMountTarget, elasticfilesystem:DeleteMountTarget,
    elasticfilesystem:DescribeMountTargetSecurityGroups, elasticfilesystem:DescribeMountTargets,
    elasticfilesystem:ModifyMountTargetSecurityGroups]
  names: {Id: status.mountTargetID}
