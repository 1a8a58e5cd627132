# AWS serves JSON as well as the SDK's CBOR, and emulators only JSON.
protocol: awsJson1_1

# MemoryDB publishes no rates for its API, so these are cautious guesses.
limits:
  - {operations: [Describe*, List*], rate: 10, burst: 50, each: true}
  - {operations: ["*"], rate: 5, burst: 20, each: true}

awaits:
  - {what: the last change to the group, code: InvalidParameterGroupStateFault, messages: [has pending changes]}

fields:
  spec.engine: &anyCase {compare: ignoreCase}
  spec.engineVersion: {compare: version}
  spec.kmsKeyID: {compare: key, reference: {kind: kms/Key}}

partial: [Update*]

kinds:
  SubnetGroup:
    doc: SubnetGroup is the set of subnets in which Amazon MemoryDB may place nodes.
    inventory: {skip: [&default {member: Name, is: [default], unfit: "it is one of AWS's defaults"}]}
    data: none
    protects: []
    rename: {Name: name, SubnetGroupName: name}
    read: {output: {spec.subnetIDs: "Subnets[].Identifier"}}
    defaultEmpty: [spec.description]
    fields:
      spec.subnetIDs: {reference: {kind: ec2/Subnet, from: status.subnetID}}

  ParameterGroup:
    doc: ParameterGroup is a set of engine settings for Amazon MemoryDB clusters.
    inventory: {skip: [{<<: *default, is: [default.*]}]}
    data: none
    protects: []
    rename: {Name: name, ParameterGroupName: name}
    immutable: [spec.description, spec.family]
    fields:
      spec.family: *anyCase
      spec.parameterNameValues:
        doc: The parameters to set. One that is left out goes back to its default.
      status.parameters: {from: DescribeParameters.Parameters, doc: What MemoryDB reports of each parameter that is set.}
    updates:
      - collection: spec.parameterNameValues
        key: [parameterName]
        batch: 20
        separable: true
        read:
          operation: DescribeParameters
          notFound: &noGroup [ParameterGroupNotFoundFault]
          resource: .
          output: {status.parameters: Parameters}
          hook: readSetParameters
        add: UpdateParameterGroup
        change: UpdateParameterGroup
        remove: {operation: ResetParameterGroup, notFound: *noGroup, before: nameParameters, covers: [spec.parameterNameValues]}

  User:
    doc: User is an account on Amazon MemoryDB clusters, with its passwords and what it may do.
    inventory: {skip: [*default]}
    data: none
    protects: []
    rename: {Name: name, UserName: name}
    consistency: 3m
    normalize: lowerLoginType
    read: {after: observeLogin}
    lifecycle: &accessStates {state: status.status, ready: [active], deleting: [deleting], oneAtATime: true}
    connection: {details: {username: spec.name}}
    fields:
      spec.accessString: {equal: sameAccess}
      spec.authenticationMode: {writeOnly: true} # The read's hook compares what shows of it.
      status.events: &events {from: DescribeEvents.Events, doc: What MemoryDB has reported of the resource in the last day.}
    updates:
      - {step: [spec.accessString, spec.authenticationMode], each: true, write: UpdateUser}
      - read: {operation: DescribeEvents, input: &source {SourceName: spec.name}, constants: {SourceType: user, Duration: 1440}}

  ACL:
    doc: ACL is the set of users who may connect to an Amazon MemoryDB cluster.
    inventory: {skip: [{<<: *default, is: [open-access]}]}
    data: none
    protects: []
    rename: {ACLName: name, Name: name}
    consistency: 3m
    lifecycle: *accessStates
    fields:
      spec.userNames: {compare: ignoreCase, reference: {kind: User, from: spec.name, name: userRefs}}
      status.events: *events
    updates:
      - collection: spec.userNames
        grantsAccess: true
        removeFirst: true # A name that is refused must keep nobody in.
        batch: 100
        separable: true
        add: {operation: UpdateACL, input: {UserNamesToAdd: spec.userNames}}
        remove: {operation: UpdateACL, input: {UserNamesToRemove: spec.userNames}}
      - read: {operation: DescribeEvents, input: *source, constants: {SourceType: acl, Duration: 1440}}

  Cluster:
    doc: Cluster is a durable Valkey or Redis OSS database of one or more shards, each a primary node with its replicas.
    inventory:
      list: {output: {spec.name: Name}}
      usual:
        spec.autoMinorVersionUpgrade: [true]
        spec.ipDiscovery: [ipv4]
        spec.networkType: [ipv4]
        spec.parameterGroupName: [default.*]
        spec.port: [6379]
        spec.subnetGroupName: [default]
    data: recoverable
    protects: [spec.numReplicasPerShard, spec.snapshotRetentionLimit]
    rename: {ClusterName: name, Name: name}
    identity: [spec.name]
    # The state may stay available for a while after a change is accepted.
    consistency: 3m
    create: {before: prepareCreate}
    read:
      constants: {ShowShardDetails: true}
      output: {spec.numShards: NumberOfShards, spec.port: ClusterEndpoint.Port}
      flags: {spec.dataTiering: {member: DataTiering, trueFor: ["true"]}}
      after: observe
      covers: [spec.numReplicasPerShard]
    delete: {input: {MultiRegionClusterName: observed.multiRegionClusterName}, before: nameFinalSnapshot}
    lifecycle:
      ready: [available]
      failed: [create-failed]
      noSnapshot: [create-failed]
      deleting: [deleting]
      oneAtATime: true
    busy:
      - {what: the parameter group, state: status.parameterGroupStatus, states: [applying]}
      - {what: the security group, name: securityGroupID, state: "status.securityGroups[].status", states: [adding, modifying, removing]}
      - {what: shard, name: name, state: "status.shards[].status", states: [creating, modifying, deleting]}
    connection: {details: {host: status.clusterEndpoint.address, port: status.clusterEndpoint.port}}
    immutable: [spec.autoMinorVersionUpgrade, spec.multiRegionClusterName, spec.snapshotName]
    defaultEmpty: [spec.description, spec.snsTopicARN]
    fields:
      spec.aclName: {compare: ignoreCase, reference: {kind: ACL, from: spec.name, name: aclRef}}
      spec.maintenanceWindow: *anyCase
      spec.multiRegionClusterName:
        reference: {kind: MultiRegionCluster, from: status.multiRegionClusterName, name: multiRegionClusterRef}
      spec.parameterGroupName:
        equal: sameGroup
        # Some parameters, such as search-enabled, count only when a cluster is created.
        reference: {kind: ParameterGroup, from: spec.name, name: parameterGroupRef, needsReady: true}
      spec.securityGroupIDs: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      spec.snapshotName: {writeOnly: true, reference: {kind: Snapshot, from: spec.name, name: snapshotRef}}
      spec.snsTopicARN: {reference: {kind: sns/Topic}}
      spec.subnetGroupName: {compare: ignoreCase, reference: {kind: SubnetGroup, from: spec.name, name: subnetGroupRef}}
      status.allowedScaleDownNodeTypes:
        from: ListAllowedNodeTypeUpdates.ScaleDownNodeTypes
        doc: The smaller node types that the cluster can get, while spec asks for a change of its nodes.
      status.allowedScaleUpNodeTypes:
        from: ListAllowedNodeTypeUpdates.ScaleUpNodeTypes
        doc: The larger node types that the cluster can get, while spec asks for a change of its nodes.
      status.events:
        from: DescribeEvents.Events
        doc: What MemoryDB has reported of the cluster in the last day, while spec asks for a change of its nodes.
    # MemoryDB takes one kind of change at a time. Who may connect comes first, since scaling can take hours.
    updates:
      - {step: [spec.aclName, spec.securityGroupIDs], each: true, write: UpdateCluster}
      - step: [spec.description, spec.ipDiscovery, spec.snapshotRetentionLimit]
        each: true
      # The windows must not overlap, so one may only fit with the other.
      - {step: [spec.maintenanceWindow, spec.snapshotWindow], write: UpdateCluster}
      - step: [spec.snsTopicARN]
        write: {operation: UpdateCluster, constants: {SnsTopicStatus: active}}
        delete: {operation: UpdateCluster, notFound: [ClusterNotFoundFault], constants: {SnsTopicArn: "", SnsTopicStatus: inactive}}
      - step: [spec.engine, spec.engineVersion, spec.parameterGroupName]
        write: &alone {operation: UpdateCluster, before: leaveToMultiRegionCluster}
      - {step: [spec.nodeType], write: *alone}
      - {step: [spec.numShards], write: {<<: *alone, input: &shards {ShardConfiguration.ShardCount: spec.numShards}}}
      - step: [spec.numReplicasPerShard]
        write: {operation: UpdateCluster, input: {ReplicaConfiguration.ReplicaCount: spec.numReplicasPerShard}}
      - read: {operation: ListAllowedNodeTypeUpdates, hook: whileNodesDiffer}
      - read: {operation: DescribeEvents, input: *source, constants: {SourceType: cluster, Duration: 1440}, hook: whileNodesDiffer}

  Snapshot:
    doc: Snapshot is a manual snapshot of an Amazon MemoryDB cluster, or a copy of another snapshot.
    inventory: {skip: [{member: Source, is: [automated, system], unfit: "it is an automated snapshot, which AWS removes"}]}
    data: unrecoverable
    protects: []
    rename: {Name: name, SnapshotName: name}
    alternatives:
      - {when: [spec.sourceSnapshotName], create: {operation: CopySnapshot, input: {TargetSnapshotName: spec.name}}}
    read:
      constants: {ShowDetail: true}
      output: {spec.clusterName: ClusterConfiguration.Name}
    lifecycle: {ready: [available], failed: [failed], deleting: [deleting]}
    tags: {copied: true} # A final or daily snapshot may have its cluster's owner tag.
    fields:
      # A copy has none.
      spec.clusterName: {required: false, compare: ignoreCase, reference: {kind: Cluster, from: spec.name, name: clusterRef}}
      spec.sourceSnapshotName: {writeOnly: true, reference: {kind: Snapshot, from: spec.name, name: sourceSnapshotRef}}

  MultiRegionCluster:
    doc: MultiRegionCluster is an Amazon MemoryDB database that clusters in several regions join, and all write to.
    data: none # Its clusters hold the data, and it waits for them to go.
    protects: []
    consistency: 5m
    unique: [spec.multiRegionClusterNameSuffix]
    find: {operation: DescribeMultiRegionClusters, resource: "MultiRegionClusters[]"}
    read:
      constants: {ShowClusterDetails: true}
      output: {spec.numShards: NumberOfShards}
      after: observeSuffix
      covers: [spec.multiRegionClusterNameSuffix]
    delete: {before: awaitMembers}
    lifecycle: {state: status.status, ready: [available], failed: [create-failed], deleting: [deleting], oneAtATime: true}
    immutable: [spec.engine]
    defaultEmpty: [spec.description]
    fields:
      spec.multiRegionClusterNameSuffix: *anyCase
    updates:
      - {step: [spec.description], write: UpdateMultiRegionCluster}
      - {step: [spec.engineVersion, spec.multiRegionParameterGroupName], write: UpdateMultiRegionCluster}
      - {step: [spec.nodeType], write: UpdateMultiRegionCluster}
      - {step: [spec.numShards], write: {operation: UpdateMultiRegionCluster, input: *shards}}

shapes:
  Authentication: &typed
    members: {Type: {name: type_}}
  AuthenticationMode: *typed
