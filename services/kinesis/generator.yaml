limits:
  - {operations: [DescribeStreamSummary], rate: 20, burst: 20}
  - {operations: ["*"], rate: 5, burst: 5, each: true}

kinds:
  Stream:
    doc: Stream is an Amazon Kinesis data stream. Deleting it loses its records, and so takes force-delete.
    data: unrecoverable
    protects: [spec.keyID, spec.resourcePolicy, spec.retentionPeriodHours]
    connection: {details: {name: spec.name}}
    rename: {StreamName: name, Policy: resourcePolicy}
    # AWS reserves it, and never fills it in.
    omit: [StreamId]
    incarnation: status.streamCreationTimestamp
    lifecycle: {oneAtATime: true}
    normalize: normalize
    create: {before: defaultToOnDemand}
    read:
      operation: DescribeStreamSummary
      output: {spec.shardCount: OpenShardCount}
      after: observeStream
      covers: [spec.shardLevelMetrics]
    delete: {operation: DeleteStream, input: {EnforceConsumerDeletion: forceDelete}}
    tags:
      read: {hook: readTags}
    fields:
      spec.keyID:
        doc: The KMS key that encrypts new records, such as alias/aws/kinesis. An empty text stops the encryption.
        compare: nameOrARN # AWS reports an alias as an alias.
        reference: {kind: kms/Key, or: [{kind: kms/Alias, name: kmsAliasRef}]}
      spec.maxRecordSizeInKiB: {default: 1024}
      spec.recordDistributionStrategy: {default: USER_PARTITION_KEY}
      spec.resourcePolicy: {from: PutResourcePolicy.Policy, compare: policy}
      spec.retentionPeriodHours:
        doc: How long records are kept, from 24 to 8760 hours. Lowering it drops the older ones at once.
        default: 24
      spec.shardCount: {doc: The number of open shards. It has no effect while streamMode is ON_DEMAND.}
      spec.streamModeDetails.streamMode: {default: PROVISIONED}
      spec.warmThroughputMiBps: {writeOnly: true}
      status.encryptionType: {from: DescribeStreamSummary.StreamDescriptionSummary.EncryptionType}
      status.keyID: {from: DescribeStreamSummary.StreamDescriptionSummary.KeyId}
      status.openShardCount: {from: DescribeStreamSummary.StreamDescriptionSummary.OpenShardCount}
      status.retentionPeriodHours: {from: DescribeStreamSummary.StreamDescriptionSummary.RetentionPeriodHours}
    # What protects the records goes first, and resharding, which is slow, last.
    updates:
      - step: [spec.keyID]
        write: {operation: StartStreamEncryption, constants: &kms {EncryptionType: KMS}}
        delete: {operation: StopStreamEncryption, constants: *kms, input: {KeyId: observed.keyID}}
      - step: [spec.retentionPeriodHours]
        write: {operation: IncreaseStreamRetentionPeriod, hook: lowerRetention}
      - step: [spec.resourcePolicy]
        noun: ResourcePolicy
        read: {after: observePolicy, notFound: [ResourceNotFoundException]}
      - collection: spec.shardLevelMetrics
        batch: 7
        add: EnableEnhancedMonitoring
        remove: DisableEnhancedMonitoring
      - step: [spec.streamModeDetails]
        write: UpdateStreamMode
      - step: [spec.recordDistributionStrategy]
        write: UpdateStreamRecordDistributionStrategy
      - step: [spec.maxRecordSizeInKiB]
        write: {operation: UpdateMaxRecordSize, input: {StreamARN: arn}}
      - step: [spec.warmThroughputMiBps]
        write: UpdateStreamWarmThroughput
        needs: [spec.streamModeDetails]
      - step: [spec.shardCount]
        write:
          operation: UpdateShardCount
          input: {TargetShardCount: spec.shardCount}
          constants: {ScalingType: UNIFORM_SCALING}
          before: limitScaling
        needs: [spec.streamModeDetails]
