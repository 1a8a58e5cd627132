awaits:
  - what: the parameter group to have cluster-enabled
    code: InvalidParameterCombination
    messages: [Use a parameter group with cluster-enabled]

fields:
  spec.cacheParameterGroupName: {compare: ignoreCase, reference: {kind: CacheParameterGroup, from: spec.cacheParameterGroupName, name: cacheParameterGroupRef}}
  spec.cacheSubnetGroupName: {compare: ignoreCase, reference: {kind: CacheSubnetGroup, from: spec.cacheSubnetGroupName, name: cacheSubnetGroupRef}}
  spec.engine: &anyCase {compare: ignoreCase}
  spec.engineVersion: {compare: version}
  spec.kmsKeyID: {compare: key, reference: {kind: kms/Key}}
  spec.notificationTopicARN: {default: "", reference: {kind: sns/Topic}}
  spec.preferredMaintenanceWindow: *anyCase
  spec.securityGroupIDs: {reference: {kind: ec2/SecurityGroup, from: status.id}}
  spec.snapshotName: {writeOnly: true, reference: {kind: Snapshot, from: spec.snapshotName, name: snapshotRef}}
  spec.subnetIDs: {reference: {kind: ec2/Subnet, from: status.subnetID}}

partial: [Modify*]

kinds:
  CacheSubnetGroup:
    doc: CacheSubnetGroup is the set of subnets in which Amazon ElastiCache may place nodes.
    inventory: {list: {after: judgeSubnetGroup}}
    data: none
    protects: []
    fields:
      status.events: &events {from: DescribeEvents.Events, doc: What ElastiCache has reported of the resource in the last day.}
    updates:
      - read: {operation: DescribeEvents, input: {SourceIdentifier: spec.cacheSubnetGroupName}, constants: {SourceType: cache-subnet-group, Duration: 1440},
          hook: tryRead}

  CacheParameterGroup:
    doc: CacheParameterGroup is a set of engine settings for Amazon ElastiCache nodes.
    inventory: {list: {after: judgeParameterGroup}}
    data: none
    protects: []
    immutable: [spec.cacheParameterGroupFamily, spec.description]
    fields:
      spec.cacheParameterGroupFamily: *anyCase
      spec.parameterNameValues: {from: ModifyCacheParameterGroup.ParameterNameValues, doc: The parameters to set. One that is left out goes back to its default.}
      status.events: *events
      status.parameters: {from: DescribeCacheParameters.Parameters, doc: What ElastiCache reports of each parameter that is set.}
    updates:
      - collection: spec.parameterNameValues
        key: [parameterName]
        batch: 20
        separable: true
        read: {operation: DescribeCacheParameters, resource: ., output: {status.parameters: Parameters}, after: observeParameters}
        add: ModifyCacheParameterGroup
        change: ModifyCacheParameterGroup
        remove: {operation: ResetCacheParameterGroup, constants: {ResetAllParameters: false}, hook: displaceReservedMemory}
      - read: {operation: DescribeEvents, input: {SourceIdentifier: spec.cacheParameterGroupName}, constants: {SourceType: cache-parameter-group, Duration: 1440},
          hook: tryRead}

  CacheCluster:
    doc: CacheCluster is a Memcached cluster, a single Valkey or Redis OSS node, or a replica in a replication group.
    inventory:
      list: {after: judgeCluster}
      usual: &usual
        spec.autoMinorVersionUpgrade: [true]
        spec.cacheParameterGroupName: [default.*]
        spec.cacheSubnetGroupName: [default]
        spec.ipDiscovery: [ipv4]
        spec.networkType: [ipv4]
    data: recoverable
    protects: [spec.snapshotRetentionLimit]
    incarnation: status.cacheClusterCreateTime
    consistency: 3m
    create: {before: prepareCreate}
    read:
      constants: {ShowCacheNodeInfo: true}
      after: observe
      covers: [spec.logDeliveryConfigurations, spec.notificationTopicARN, spec.port, spec.preferredAvailabilityZones]
    delete: {before: prepareDelete}
    tags: {read: {operation: ListTagsForResource, hook: disregardGroupsOwner}}
    annotations: &token {keep-previous-token: boolean}
    normalize: normalize
    pending: status.pendingModifiedValues
    lifecycle: {state: status.cacheClusterStatus, cause: status.lastFailure, ready: [available], failed: [incompatible-network, restore-failed],
      noSnapshot: [restore-failed], deleting: [deleting], gone: [deleted], oneAtATime: true}
    busy:
      - &tokenBusy {what: the auth token, state: status.pendingModifiedValues.authTokenStatus, states: [ROTATING, SETTING]}
      - &logBusy {what: delivery of, name: logType, state: "status.logDeliveryConfigurations[].status", states: [enabling, modifying, disabling]}
    connection: {details: {host: status.endpoint.address, port: status.endpoint.port}}
    immutable: [spec.replicationGroupID]
    fields:
      spec.azMode: &unread {writeOnly: true}
      spec.preferredAvailabilityZone: *unread # It reads "Multiple" once nodes are added elsewhere.
      spec.preferredAvailabilityZones: {ordered: true} # A zone is listed once for each node in it.
      spec.preferredOutpostARNs: *unread
      spec.replicationGroupID: {compare: ignoreCase, reference: &group {kind: ReplicationGroup, from: spec.replicationGroupID}}
      status.configurationEndpoint: {from: "DescribeCacheClusters.CacheClusters[].ConfigurationEndpoint"}
      status.endpoint: {from: "DescribeCacheClusters.CacheClusters[].ConfigurationEndpoint", doc: "Where clients connect: the configuration endpoint, or else the only node."}
      status.lastFailure: &lastFailure {type: string, doc: "Why a log cannot be delivered, or else the last failure among the day's events."}
      status.logDeliveryConfigurations: {from: "DescribeCacheClusters.CacheClusters[].LogDeliveryConfigurations"}
    # Each step is a call of its own: ElastiCache refuses scaling beside other changes.
    updates:
      - step: [spec.authToken]
        write: {operation: ModifyCacheCluster, constants: &rotate {ApplyImmediately: true, AuthTokenUpdateStrategy: ROTATE}}
        # ROTATE only adds a token. SET, which is allowed only after it, ends the previous one.
        finish: {operation: ModifyCacheCluster, constants: &set {ApplyImmediately: true, AuthTokenUpdateStrategy: SET}, hook: endPreviousToken}
      - step: &settings [spec.autoMinorVersionUpgrade, spec.cacheSecurityGroupNames, spec.ipDiscovery,
          spec.preferredMaintenanceWindow, spec.securityGroupIDs, spec.snapshotRetentionLimit, spec.snapshotWindow]
        write: &modifyCluster {operation: ModifyCacheCluster, constants: &now {ApplyImmediately: true}, before: prepareModify}
        separable: true
        # The windows must not overlap, so one may only fit with the other.
        inseparable: &windows [[spec.preferredMaintenanceWindow, spec.snapshotWindow]]
      - step: [spec.notificationTopicARN]
        write: {operation: ModifyCacheCluster, constants: &topicOn {ApplyImmediately: true, NotificationTopicStatus: active}}
        delete: {operation: ModifyCacheCluster, constants: &topicOff {ApplyImmediately: true, NotificationTopicStatus: inactive}}
      - step: &upgrade [spec.engine, spec.engineVersion, spec.cacheParameterGroupName]
        write: *modifyCluster
      - step: [spec.cacheNodeType]
        write: *modifyCluster
      - step: [spec.numCacheNodes, spec.preferredAvailabilityZones, spec.azMode]
        write: {operation: ModifyCacheCluster, constants: *now, before: chooseNodes}
      - collection: spec.logDeliveryConfigurations
        key: [logType]
        add: *modifyCluster
        change: *modifyCluster
        remove:
          input: &logType {"LogDeliveryConfigurations[0].LogType": item.logType}
          constants: &logOff {ApplyImmediately: true, "LogDeliveryConfigurations[0].Enabled": false}
      - read: {hook: readFailure}

  ReplicationGroup:
    doc: ReplicationGroup is a Valkey or Redis OSS cache of one or more shards, each a primary node with its replicas.
    inventory: {usual: *usual}
    data: recoverable
    protects: [spec.automaticFailoverEnabled, spec.durability, spec.multiAZEnabled, spec.replicasPerNodeGroup,
      spec.snapshotRetentionLimit, spec.transitEncryptionEnabled, spec.userGroupIDs]
    # Global datastores are not offered, and replicasPerNodeGroup says what NumCacheClusters would.
    omit: [GlobalReplicationGroupId, NumCacheClusters]
    rename: {Description: description, ReplicationGroupDescription: description}
    incarnation: status.replicationGroupCreateTime
    consistency: 3m
    create: {before: prepareCreate}
    read:
      operation: DescribeReplicationGroups
      flags:
        spec.automaticFailoverEnabled: {member: AutomaticFailover, trueFor: [enabled, enabling]}
        spec.dataTieringEnabled: {member: DataTiering, trueFor: [enabled]}
        spec.multiAZEnabled: {member: MultiAZ, trueFor: [enabled]}
      after: observe
      hook: readMembers
      covers: [spec.cacheParameterGroupName, spec.cacheSecurityGroupNames, spec.cacheSubnetGroupName, spec.engineVersion,
        spec.logDeliveryConfigurations, spec.nodeGroupConfiguration, spec.notificationTopicARN, spec.numNodeGroups, spec.port,
        spec.preferredMaintenanceWindow, spec.replicasPerNodeGroup, spec.securityGroupIDs]
    annotations: *token
    normalize: normalize
    pending: status.pendingModifiedValues
    lifecycle: {state: status.status, cause: status.lastFailure, ready: [available], failed: [create-failed], noSnapshot: [create-failed],
      deleting: [deleting], oneAtATime: true}
    busy:
      - *tokenBusy
      - *logBusy
      - {what: automatic failover, state: status.automaticFailover, states: [enabling, disabling]}
      - {what: shard, name: nodeGroupID, state: "status.nodeGroups[].status", states: [creating, modifying, deleting]}
    connection: &withReader {details: {host: status.endpoint.address, port: status.endpoint.port, readerHost: status.readerEndpoint.address}}
    immutable: [spec.port]
    fields:
      spec.durability: {default: default}
      spec.nodeGroupConfiguration: {ordered: true} # Two shards may be described alike.
      # Enforcing it would undo each failover.
      spec.primaryClusterID: {writeOnly: true, reference: {kind: CacheCluster, from: spec.cacheClusterID}}
      spec.serverlessCacheSnapshotName: {writeOnly: true, reference: {kind: ServerlessCacheSnapshot, from: spec.serverlessCacheSnapshotName, name: serverlessCacheSnapshotRef}}
      spec.userGroupIDs: {compare: ignoreCase, default: [], reference: &userGroup {kind: UserGroup, from: spec.userGroupID}}
      status.allowedScaleDownModifications: {from: ListAllowedNodeTypeModifications.ScaleDownModifications}
      status.allowedScaleUpModifications: {from: ListAllowedNodeTypeModifications.ScaleUpModifications}
      status.autoMinorVersionUpgrade: {from: "DescribeReplicationGroups.ReplicationGroups[].AutoMinorVersionUpgrade"}
      status.configurationEndpoint: {from: "DescribeReplicationGroups.ReplicationGroups[].ConfigurationEndpoint"}
      status.endpoint: {from: "DescribeReplicationGroups.ReplicationGroups[].ConfigurationEndpoint", doc: "Where clients connect: the configuration endpoint, or else the primary endpoint."}
      status.events: *events
      status.lastFailure: *lastFailure
      status.logDeliveryConfigurations: {from: "DescribeReplicationGroups.ReplicationGroups[].LogDeliveryConfigurations"}
      status.readerEndpoint: {from: "DescribeReplicationGroups.ReplicationGroups[].NodeGroups[].ReaderEndpoint"}
    # Authentication needs encryption first, a new node type may need a newer engine, and shards need cluster mode.
    updates:
      - step: [spec.transitEncryptionEnabled, spec.transitEncryptionMode]
        write: &modifyGroup {operation: ModifyReplicationGroup, constants: *now, before: prepareModify}
      - step: [spec.authToken]
        write: {operation: ModifyReplicationGroup, constants: *rotate, before: replaceUsers}
        finish: {operation: ModifyReplicationGroup, constants: *set, hook: endPreviousToken}
      # Taking the users off must not open a cache whose token is yet to come.
      - {step: [spec.userGroupIDs], write: *modifyGroup, needs: [spec.authToken]}
      - {step: [spec.description], write: *modifyGroup}
      - {step: *settings, write: *modifyGroup, separable: true, inseparable: *windows}
      - step: [spec.notificationTopicARN]
        write: {operation: ModifyReplicationGroup, constants: *topicOn}
        delete: {operation: ModifyReplicationGroup, constants: *topicOff}
      - {step: *upgrade, write: *modifyGroup}
      - {step: [spec.cacheNodeType], write: *modifyGroup}
      - {step: [spec.automaticFailoverEnabled, spec.multiAZEnabled], write: *modifyGroup}
      - {step: [spec.primaryClusterID, spec.clusterMode], each: true, write: *modifyGroup}
      - {step: [spec.numNodeGroups, spec.replicasPerNodeGroup, spec.nodeGroupConfiguration], write: {hook: reshape}}
      - {step: [spec.durability], write: *modifyGroup}
      - collection: spec.logDeliveryConfigurations
        key: [logType]
        add: *modifyGroup
        change: *modifyGroup
        remove: {operation: ModifyReplicationGroup, input: *logType, constants: *logOff}
      - read: {operation: ListAllowedNodeTypeModifications, hook: tryRead}
      - read: {operation: DescribeEvents, input: {SourceIdentifier: spec.replicationGroupID}, constants: {SourceType: replication-group, Duration: 1440},
          after: observeFailure, hook: tryEvents}

  ServerlessCache:
    doc: ServerlessCache is a Valkey, Redis OSS or Memcached cache that Amazon ElastiCache scales by itself.
    data: recoverable
    protects: [spec.snapshotRetentionLimit, spec.userGroupID]
    incarnation: status.createTime
    consistency: 3m
    # The API reference has the states in upper case, and the user guide in lower.
    lifecycle:
      <<: &serverlessStates {state: status.status, ready: [available, AVAILABLE], failed: [create-failed, CREATE-FAILED, failed], deleting: [deleting, DELETING], oneAtATime: true}
      noSnapshot: [create-failed, CREATE-FAILED]
    connection: *withReader
    fields:
      spec.cacheUsageLimits.*.maximum: &noLimit {default: 0}
      spec.cacheUsageLimits.*.minimum: *noLimit
      spec.cacheUsageLimits.dataStorage.unit: {default: GB}
      spec.integrations: *unread # Those that are off are reported too.
      spec.snapshotARNsToRestore: {writeOnly: true, reference: {kind: ServerlessCacheSnapshot, name: serverlessCacheSnapshotRefs}}
      spec.userGroupID: {compare: ignoreCase, default: "", reference: *userGroup}
      status.integrations: {from: "DescribeServerlessCaches.ServerlessCaches[].Integrations"}
    # ElastiCache takes one change in a call.
    updates:
      - {step: [spec.userGroupID], write: ModifyServerlessCache, delete: {operation: ModifyServerlessCache, constants: {RemoveUserGroup: true}}}
      - {step: [spec.securityGroupIDs, spec.cacheUsageLimits], each: true, write: ModifyServerlessCache}
      - {step: [spec.engine, spec.majorEngineVersion], always: [spec.engine, spec.majorEngineVersion], write: ModifyServerlessCache}
      - {step: [spec.snapshotRetentionLimit, spec.dailySnapshotTime, spec.description], each: true, write: ModifyServerlessCache}

  ServerlessCacheSnapshot:
    doc: ServerlessCacheSnapshot is a manual snapshot of a serverless cache.
    inventory: {list: {after: judgeServerlessSnapshot}}
    data: unrecoverable
    protects: []
    lifecycle: *serverlessStates
    tags: {copied: true} # A final or daily snapshot may have its cache's owner tag.
    fields:
      spec.serverlessCacheName: {compare: ignoreCase, reference: {kind: ServerlessCache, from: spec.serverlessCacheName, name: serverlessCacheRef}}

  Snapshot:
    doc: Snapshot is a manual snapshot of a Valkey or Redis OSS node or replication group, or a copy of another snapshot.
    inventory: {list: {after: judgeSnapshot}}
    data: unrecoverable
    protects: []
    alternatives:
      - {when: [spec.sourceSnapshotName], create: {operation: CopySnapshot, input: {TargetSnapshotName: spec.snapshotName}, before: refuseTwoSources}}
    read: {constants: {ShowNodeGroupConfig: true}}
    lifecycle: {state: status.snapshotStatus, ready: [available], failed: [failed], deleting: [deleting]}
    tags: {copied: true}
    fields:
      # ElastiCache may report the node that it took the snapshot from, or its group, whichever was named.
      spec.cacheClusterID: {writeOnly: true, reference: {kind: CacheCluster, from: spec.cacheClusterID}}
      spec.replicationGroupID: {writeOnly: true, reference: *group}
      spec.sourceSnapshotName: {from: CopySnapshot.SourceSnapshotName, writeOnly: true, reference: {kind: Snapshot, from: spec.snapshotName, name: sourceSnapshotRef}}

  User:
    doc: User is an account on Valkey and Redis OSS caches, with its passwords and what it may do.
    inventory: {list: {after: judgeUser}}
    data: none
    protects: []
    read:
      flags: {spec.noPasswordRequired: {member: Authentication.Type, trueFor: [no-password]}}
      after: observeAccess
    lifecycle: &userStates {state: status.status, ready: [active], deleting: [deleting], oneAtATime: true}
    consistency: 3m
    fields:
      status.expandedAccessString: {type: string, doc: The access string as ElastiCache has rewritten it.}
      status.lastRequestedAccessString: {type: string, doc: The value of spec.accessString that expandedAccessString stands for.}
    updates:
      - {step: [spec.accessString], write: ModifyUser}
      - {step: [spec.passwords, spec.authenticationMode, spec.noPasswordRequired], always: [spec.passwords, spec.authenticationMode], write: ModifyUser}
      - {step: [spec.engine], write: ModifyUser}

  UserGroup:
    doc: UserGroup is the set of users who may connect to a replication group or a serverless cache.
    data: none
    protects: []
    lifecycle: *userStates
    consistency: 3m
    fields:
      spec.userIDs: {compare: ignoreCase, default: [], reference: {kind: User, from: spec.userID}}
    updates:
      # Redis OSS needs a user named default, and Valkey takes none without a password, so these may only fit together.
      - {step: [spec.userIDs, spec.engine], write: ModifyUserGroup, separable: true}

shapes:
  Authentication:
    members: {Type: {name: type_}}
  CloudWatchLogsDestinationDetails:
    members: {LogGroup: {reference: {kind: cloudwatchlogs/LogGroup, from: spec.name, name: logGroupRef}}}
  ReplicationGroupPendingModifiedValues:
    add:
      cacheNodeType: The node type that the group's nodes are being scaled to.
      engineVersion: The engine version that the group's nodes are being upgraded to.
