Queue:
  plural: queues
  immutable:
    - spec.queueName
  fields:
    spec.contentBasedDeduplication: string
    spec.deduplicationScope: string
    spec.delaySeconds: string
    spec.fifoQueue: string
    spec.fifoThroughputLimit: string
    spec.kmsDataKeyReusePeriodSeconds: string
    spec.kmsMasterKeyID: string
    spec.kmsMasterKeyRef: ref
    spec.maximumMessageSize: string
    spec.messageRetentionPeriod: string
    spec.policy: string
    spec.policyRef: ref
    spec.queueName: string
    spec.receiveMessageWaitTimeSeconds: string
    spec.redriveAllowPolicy: string
    spec.redrivePolicy: string
    spec.sqsManagedSSEEnabled: string
    spec.tags{}: string
    spec.visibilityTimeout: string
    status.queueARN: string
    status.queueURL: string
