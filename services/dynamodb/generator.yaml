limits:
  - {operations: [ListTagsOfResource, DescribeContinuousBackups, DescribeBackup, DeleteBackup], rate: 10, burst: 10, each: true}
  - {operations: [TagResource, UntagResource, ListBackups], rate: 5, burst: 5, each: true}
  - {operations: [CreateBackup], rate: 50, burst: 50}

awaits:
  - what: the new table to allow backups
    code: ContinuousBackupsUnavailableException
    messages: [Backups are being enabled]
  - {what: the key, code: ValidationException, messages: [kms.model.NotFoundException]}

# A backup has no tags, so the owned policy cannot ask for one, though a Table deletes backups too.
iam: {unlimited: [DeleteBackup]}

kinds:
  Table:
    doc: Table is an Amazon DynamoDB table, with its indexes and replicas. Deleting it takes a final backup.
    inventory: {derived: [spec.warmThroughput, "spec.globalSecondaryIndexes[].warmThroughput"]}
    data: recoverable
    protects: [spec.continuousBackups, spec.deletionProtectionEnabled, spec.resourcePolicy, spec.sseSpecification,
      spec.tableReplicas]
    connection: {details: {name: spec.tableName}}
    # A replica of another account's table takes its keys from the source, and a Table must state its own.
    omit: [GlobalTableSourceArn, BillingModeSummary, SSEDescription, TableClassSummary]
    rename: {Policy: resourcePolicy}
    normalize: normalize
    create: {before: prepareCreate}
    read:
      output:
        spec.tableReplicas: Replicas
        spec.sseSpecification.kmsMasterKeyID: SSEDescription.KMSMasterKeyArn
        spec.sseSpecification.sseType: SSEDescription.SSEType
      flags: {spec.sseSpecification.enabled: {member: SSEDescription.Status, trueFor: [ENABLING, ENABLED, UPDATING, DISABLING]}}
      after: observeTable
    delete: {operation: DeleteTable, hook: deleteSafely}
    annotations: {skip-final-snapshot: boolean}
    lifecycle:
      failed: [INACCESSIBLE_ENCRYPTION_CREDENTIALS, ARCHIVING, ARCHIVED, REPLICATION_NOT_AUTHORIZED]
      oneAtATime: true
    busy:
      - {what: the encryption, state: status.encryptionStatus, states: [ENABLING, UPDATING, DISABLING]}
      - {what: the warm throughput, state: status.warmThroughputStatus, states: &changing [CREATING, UPDATING, DELETING]}
      - {what: the index, name: indexName, state: "status.globalSecondaryIndexesDescriptions[].indexStatus", states: *changing}
      - {what: the warm throughput of, name: indexName, state: "status.globalSecondaryIndexesDescriptions[].warmThroughput.status", states: *changing}
      - {what: the index, name: indexName, state: "status.vectorIndexesDescriptions[].indexStatus", states: *changing}
      - {what: the replica in, name: regionName, state: "status.replicas[].replicaStatus", states: *changing}
    immutable: [spec.keySchema, spec.localSecondaryIndexes]
    defaultEmpty: [spec.continuousBackups.pointInTimeRecoveryEnabled, spec.deletionProtectionEnabled, spec.sseSpecification.enabled,
      spec.streamSpecification.streamEnabled, spec.timeToLive.enabled]
    fields:
      spec.attributeDefinitions:
        doc: The types of the attributes in the keys of the table and its indexes. One that no key uses has no effect.
        required: true
      spec.billingMode: {default: PROVISIONED}
      spec.continuousBackups.recoveryPeriodInDays: {default: 35, enabledBy: pointInTimeRecoveryEnabled}
      spec.contributorInsights:
        from: UpdateContributorInsights.ContributorInsightsAction
        doc: Whether CloudWatch Contributor Insights watches the table, ENABLE or DISABLE.
        default: DISABLE
      spec.contributorInsightsMode: {from: UpdateContributorInsights.ContributorInsightsMode, default: ACCESSED_AND_THROTTLED_KEYS}
      spec.disassociationProtectionEnabled: {from: UpdateTable.DisassociationProtectionEnabled, default: true}
      spec.globalTableSettingsReplicationMode: {default: DISABLED}
      spec.keySchema: {required: true, ordered: true}
      spec.sseSpecification.kmsMasterKeyID: {enabledBy: enabled}
      spec.sseSpecification.sseType: {default: KMS, enabledBy: enabled}
      spec.streamSpecification.streamViewType: {enabledBy: streamEnabled}
      spec.tableClass: {default: STANDARD}
      spec.tableReplicas:
        from: UpdateTable.ReplicaUpdates[].Create
        as: list
        doc: The table's replicas in other regions. Removing one deletes that region's table, with its data.
      spec.timeToLive.attributeName: {enabledBy: enabled}
      spec.warmThroughput:
        doc: The least reads and writes per second that the table is to be ready for. AWS raises it with use, and never lowers it.
      status.encryptionStatus: {from: DescribeTable.Table.SSEDescription.Status, doc: The state of encryption with a KMS key.}
      status.warmThroughputStatus: {from: DescribeTable.Table.WarmThroughput.Status, doc: The state of the table's warm throughput.}
      status.globalSecondaryIndexesDescriptions: {from: DescribeTable.Table.GlobalSecondaryIndexes}
      status.vectorIndexesDescriptions: {from: DescribeTable.Table.VectorIndexes}
    # UpdateTable takes one sort of change at a time. Quick ones go first, and replicas, which copy the rest, last.
    # MultiRegionConsistency and witnesses are not offered: they need several replicas made in one call.
    updates:
      - step: [spec.deletionProtectionEnabled]
        whileDeleting: true
      - step: [spec.resourcePolicy]
        noun: ResourcePolicy
      - step: [spec.continuousBackups]
        read:
          operation: DescribeContinuousBackups
          resource: ContinuousBackupsDescription
          output: {spec.continuousBackups.recoveryPeriodInDays: PointInTimeRecoveryDescription.RecoveryPeriodInDays}
          flags:
            spec.continuousBackups.pointInTimeRecoveryEnabled: {member: PointInTimeRecoveryDescription.PointInTimeRecoveryStatus, trueFor: [ENABLED]}
        write: UpdateContinuousBackups
      - step: [spec.timeToLive]
        read:
          operation: DescribeTimeToLive
          output: {spec.timeToLive.attributeName: TimeToLiveDescription.AttributeName}
          flags:
            # A change counts as made while it is under way, since it may last an hour.
            spec.timeToLive.enabled: {member: TimeToLiveDescription.TimeToLiveStatus, trueFor: [ENABLED, ENABLING]}
        write: {operation: UpdateTimeToLive, before: prepareTimeToLive, hook: changeTimeToLive}
      - step: [spec.contributorInsights, spec.contributorInsightsMode]
        read: {operation: DescribeContributorInsights, output: {spec.contributorInsights: ContributorInsightsStatus}}
        write: {operation: UpdateContributorInsights, before: prepareInsights}
      - step: [spec.billingMode, spec.provisionedThroughput]
        write: {operation: UpdateTable, before: prepareBilling}
      - step: [spec.onDemandThroughput]
      - step: [spec.streamSpecification]
        write: {operation: UpdateTable, before: prepareStream}
      - step: [spec.sseSpecification]
        read: {hook: recognizeKey}
        write: {operation: UpdateTable, before: prepareEncryption, hook: encryptReplicasToo}
        # With no key, the table goes back to the one that AWS manages.
        replaces: true
      - step: [spec.tableClass]
      - step: [spec.warmThroughput]
        write: {operation: UpdateTable, before: prepareWarmThroughput}
      - step: [spec.attributeDefinitions]
        write: {hook: refuseRetyping}
      - collection: spec.globalSecondaryIndexes
        key: [indexName]
        add:
          operation: UpdateTable
          input: {"GlobalSecondaryIndexUpdates[].Create": item}
          before: prepareNewIndex
          hook: markFull
        change:
          operation: UpdateTable
          input: {"GlobalSecondaryIndexUpdates[].Update": item}
          hook: changeIndex
        remove: {input: {"GlobalSecondaryIndexUpdates[].Delete": item}}
      - collection: spec.vectorIndexes
        key: [indexName]
        add:
          input: {"VectorIndexUpdates[].Create": item}
          before: defineNewAttributes
        change: {hook: refuseVectorIndexChange}
        remove: {input: {"VectorIndexUpdates[].Delete": item}}
      - collection: spec.tableReplicas
        key: [regionName]
        read: {hook: checkReplicas}
        add:
          operation: UpdateTable
          input: {"ReplicaUpdates[].Create": item}
          hook: addReplica
        change:
          operation: UpdateTable
          input: {"ReplicaUpdates[].Update": item}
          hook: changeReplica
        remove:
          operation: UpdateTable
          input: {"ReplicaUpdates[].Delete": item}
          hook: removeReplica
      - step: [spec.globalTableSettingsReplicationMode, spec.disassociationProtectionEnabled]
        each: true

  Backup:
    doc: Backup is an on-demand backup of an Amazon DynamoDB table.
    data: unrecoverable
    protects: []
    immutable: [spec.backupName, spec.tableName]
    omit: [BackupDetails, SourceTableDetails, SourceTableFeatureDetails]
    create: {resource: BackupDetails, before: refuseTableARN}
    lifecycle: {ready: [AVAILABLE], gone: [DELETED]}
    read: {output: {arn: BackupDetails.BackupArn, spec.tableName: SourceTableDetails.TableName}}
    find:
      operation: ListBackups
      input: {TableName: spec.tableName}
    fields:
      spec.tableName: {reference: {kind: Table, from: spec.tableName, name: tableRef}}

  GlobalTable:
    doc: >-
      GlobalTable is an Amazon DynamoDB global table of the legacy version, 2017.11.29. AWS creates no new ones:
      adopt one that exists, or use a Table's tableReplicas.
    inventory: {list: {input: {RegionName: region}}}
    # The items are in the regional tables, which a delete leaves.
    data: none
    protects: []
    identity: [spec.globalTableName]
    create: {operation: CreateGlobalTable, hook: explainRetirement}
    read: {after: absentWithoutReplicas}
    delete: {operation: UpdateGlobalTable, before: removeEveryReplica}
    lifecycle: {oneAtATime: true}
    updates:
      - collection: spec.replicationGroup
        key: [regionName]
        add: {input: {"ReplicaUpdates[].Create": item}}
        remove: {input: {"ReplicaUpdates[].Delete": item}}

shapes:
  CreateReplicationGroupMemberAction:
    name: TableReplica
    members:
      KMSMasterKeyId: &key {reference: {kind: kms/Key, or: [{kind: kms/Alias, name: kmsAliasRef}]}}
  OnDemandThroughput:
    members:
      MaxReadRequestUnits: {default: -1}
      MaxWriteRequestUnits: {default: -1}
  WarmThroughput: {members: {ReadUnitsPerSecond: {compare: atLeast}, WriteUnitsPerSecond: {compare: atLeast}}}
  SSESpecification:
    members:
      KMSMasterKeyId: *key
