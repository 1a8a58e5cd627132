# EFS publishes no rates for its API, so these are cautious guesses.
limits:
  - {operations: [Describe*], rate: 5, burst: 50, each: true}
  - {operations: ["*"], rate: 5, burst: 20, each: true}

fields:
  spec.fileSystemID: {reference: &fileSystem {kind: FileSystem, from: status.fileSystemID}}

kinds:
  FileSystem:
    doc: FileSystem is an Amazon EFS file system. Its deletion leaves no way back, so it waits for force-delete.
    inventory:
      usual: {spec.performanceMode: [generalPurpose]}
      derived: [spec.backup]
    data: unrecoverable
    protects: [spec.backup, spec.backupPolicy, spec.policy, spec.replicationConfiguration]
    connection: {details: {id: status.fileSystemID}}
    rename: {ProvisionedThroughputInMibps: provisionedThroughputInMiBps}
    find: DescribeFileSystems
    tags: {}
    normalize: normalize
    lifecycle: {state: status.lifeCycleState, failed: [error], oneAtATime: true}
    create: {after: forgetOverwrite}
    read: {after: noteDestination}
    delete: {operation: DeleteFileSystem, hook: endReplication}
    coarse: [status.sizeInBytes.timestamp]
    fields:
      spec.backup: {default: false, doc: "Whether AWS Backup backs the file system up. If backupPolicy is set, that decides."}
      spec.backupPolicy: {from: PutBackupPolicy.BackupPolicy, missing: {status: DISABLED}}
      spec.backupPolicy.status: {default: DISABLED}
      spec.fileSystemProtection: {from: "DescribeFileSystems.FileSystems[].FileSystemProtection"}
      spec.fileSystemProtection.replicationOverwriteProtection: {default: ENABLED, equal: sameProtection}
      spec.kmsKeyID: &key {compare: key, reference: {kind: kms/Key}}
      spec.lifecyclePolicies: {from: PutLifecycleConfiguration.LifecyclePolicies, default: []}
      spec.replicationConfiguration:
        from: CreateReplicationConfiguration.Destinations
        doc: The one destination that the file system is replicated to. An empty list ends the replication.
      spec.throughputMode: {default: bursting}
      status.mayOverwriteDestination:
        type: boolean
        doc: Whether replicationConfiguration has been empty since the last replication, so that the next may overwrite files.
      status.replicationConfigurationStatus: {from: CreateReplicationConfiguration.Destinations}
      status.wasDestination:
        type: boolean
        doc: Whether a replication has written to the file system since spec began to disable its overwrite protection.
    updates:
      - step: [spec.policy]
        read: {operation: DescribeFileSystemPolicy, notFound: [PolicyNotFound], after: observePolicy}
        write: PutFileSystemPolicy
        delete: DeleteFileSystemPolicy
      - step: [spec.backupPolicy, spec.backup]
        read: {operation: DescribeBackupPolicy, notFound: [PolicyNotFound], after: awaitBackupPolicy}
        write: {operation: PutBackupPolicy, before: checkBackupPolicy, covers: [spec.backup]}
      # It comes before the lifecycle, whose Archive class needs elastic throughput.
      - step: [spec.throughputMode, spec.provisionedThroughputInMiBps]
        always: [spec.throughputMode]
      - step: [spec.lifecyclePolicies]
        read: DescribeLifecycleConfiguration
        write: PutLifecycleConfiguration
      - {step: [spec.fileSystemProtection], write: {operation: UpdateFileSystemProtection, hook: keepFailoverWritable}}
      - step: [spec.replicationConfiguration]
        read: {hook: readReplication}
        write: {operation: CreateReplicationConfiguration, input: &source {SourceFileSystemId: status.fileSystemID}, hook: keepReplica}
        delete: {operation: DeleteReplicationConfiguration, input: *source, notFound: [ReplicationNotFound]}
        deleteWhenEmpty: true

  MountTarget:
    doc: MountTarget is the address of an Amazon EFS file system in one Availability Zone.
    inventory:
      list:
        input: {FileSystemId: spec.fileSystemID}
        output: {status.mountTargetID: MountTargetId}
        notFound: [FileSystemNotFound]
    data: none
    protects: [spec.securityGroups]
    connection: {details: {id: status.mountTargetID, fileSystemID: spec.fileSystemID, ipAddress: spec.ipAddress}}
    # It has no tags, and a file system has at most one in a subnet.
    identity: [spec.fileSystemID, spec.subnetID]
    normalize: preferID
    find: {operation: DescribeMountTargets, notFound: [FileSystemNotFound]}
    read: {input: {MountTargetId: status.mountTargetID}, omit: [FileSystemId]}
    fields:
      spec.securityGroups: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      spec.subnetID: {reference: {kind: ec2/Subnet, from: status.subnetID}}
    updates:
      - step: [spec.securityGroups]
        read: DescribeMountTargetSecurityGroups
        write: ModifyMountTargetSecurityGroups

  AccessPoint:
    doc: AccessPoint is an application's way into an Amazon EFS file system. Only its tags can be edited. Deleting it leaves the files.
    data: none
    protects: []
    connection: {details: {id: status.accessPointID, fileSystemID: spec.fileSystemID}}
    normalize: preferID
    tags: {}
    find: {operation: DescribeAccessPoints, input: {FileSystemId: spec.fileSystemID}, notFound: [FileSystemNotFound]}
    fields:
      spec.rootDirectory.path: {default: /}

shapes:
  DestinationToCreate:
    members:
      FileSystemId: {compare: nameOrARN, reference: *fileSystem}
      KmsKeyId: *key
      RoleArn: {reference: {kind: iam/Role}}
  PosixUser: {members: {SecondaryGids: {name: secondaryGIDs}}}
  CreationInfo: {members: {OwnerGid: {name: ownerGID}, OwnerUid: {name: ownerUID}}}
