limits:
  - {operations: [ListQueueTags, TagQueue, UntagQueue], rate: 30, burst: 30}

awaits:
  - {what: the dead-letter queue, code: InvalidParameterValue, messages: [Dead letter target does not exist]}

partial: [SetQueueAttributes]

kinds:
  Queue:
    doc: Queue is an Amazon SQS queue. Its deletion waits until it has no messages.
    inventory:
      # Without MaxResults, SQS gives the first thousand and no token.
      list: {constants: {MaxResults: 1000}}
      usual: {spec.sqsManagedSSEEnabled: [true]}
    data: untilEmptied
    protects: [spec.kmsMasterKeyID, spec.messageRetentionPeriod, spec.policy, spec.redriveAllowPolicy,
      spec.redrivePolicy, spec.sqsManagedSSEEnabled]
    connection: {details: {name: spec.queueName, url: status.queueURL}}
    identity: [spec.queueName]
    attributes:
      member: Attributes
      status: [QueueArn, CreatedTimestamp]
    # These change with traffic, and would have an idle object write its status.
    omit: [All, ApproximateNumberOfMessages, ApproximateNumberOfMessagesDelayed, ApproximateNumberOfMessagesNotVisible,
      LastModifiedTimestamp]
    find: GetQueueUrl
    create: {operation: CreateQueue, before: prepareCreate, hook: explainPolicy}
    read: {constants: {AttributeNames: [All]}, after: acceptReusePeriod}
    delete: {operation: DeleteQueue, hook: refuseUnlessEmpty}
    immutable: [spec.fifoQueue]
    fields:
      spec.contentBasedDeduplication: {holds: boolean, default: false}
      spec.deduplicationScope: {default: queue}
      spec.delaySeconds: {holds: integer, default: 0}
      spec.fifoQueue: {holds: boolean, default: false}
      spec.fifoThroughputLimit: {default: perQueue}
      spec.kmsDataKeyReusePeriodSeconds: {holds: integer, default: 300}
      spec.kmsMasterKeyID:
        default: ""
        reference: {kind: kms/Key, from: status.keyID, or: [{kind: kms/Alias, name: kmsAliasRef}]}
      spec.maximumMessageSize: {holds: integer, default: 1048576}
      spec.messageRetentionPeriod: {holds: integer, default: 345600}
      spec.policy:
        compare: policy
        default: ""
        reference: {kind: iam/Policy, from: spec.policyDocument}
      spec.receiveMessageWaitTimeSeconds: {holds: integer, default: 0}
      spec.redriveAllowPolicy: {compare: json, default: ""}
      spec.redrivePolicy: {compare: looseJSON, default: ""}
      # No default: switching this on would undo a KMS key that spec sets in the same edit.
      spec.sqsManagedSSEEnabled: {holds: boolean}
      spec.visibilityTimeout: {holds: integer, default: 30}
      status.createdTimestamp: {doc: "When the queue was created, in seconds since 1970."}
      status.queueARN: {doc: The queue's Amazon Resource Name.}
    # The fields of each of the first two are valid only together. The last can go without a refused one.
    updates:
      - step: [spec.kmsMasterKeyID, spec.kmsDataKeyReusePeriodSeconds, spec.sqsManagedSSEEnabled]
        write: {operation: SetQueueAttributes, before: prepareEncryption}
        # So that SQS's own encryption does not go off while the key's reference waits.
        always: [spec.kmsMasterKeyID]
      - step: [spec.deduplicationScope, spec.fifoThroughputLimit]
        write: SetQueueAttributes
      - step: [spec.contentBasedDeduplication, spec.delaySeconds, spec.maximumMessageSize, spec.messageRetentionPeriod, spec.policy,
          spec.receiveMessageWaitTimeSeconds, spec.redriveAllowPolicy, spec.redrivePolicy, spec.visibilityTimeout]
        write: {operation: SetQueueAttributes, hook: explainPolicy}
        separable: true
