PlatformApplication:
  plural: platformapplications
  fields:
    spec.eventDeliveryFailure: string
    spec.eventEndpointCreated: string
    spec.eventEndpointCreatedRef: ref
    spec.eventEndpointDeleted: string
    spec.eventEndpointDeletedRef: ref
    spec.eventEndpointUpdated: string
    spec.eventEndpointUpdatedRef: ref
    spec.failureFeedbackRoleARN: string
    spec.failureFeedbackRoleRef: ref
    spec.name: string
    spec.platform: string
    spec.platformCredential: string
    spec.platformPrincipal: string
    spec.successFeedbackRoleARN: string
    spec.successFeedbackRoleRef: ref
    spec.successFeedbackSampleRate: string
PlatformEndpoint:
  plural: platformendpoints
  fields:
    spec.customUserData: string
    spec.enabled: string
    spec.platformApplicationARN: string
    spec.token: string
    status.endpointARN: string
Subscription:
  plural: subscriptions
  immutable:
    - spec.endpoint
  fields:
    spec.deliveryPolicy: string
    spec.endpoint: string
    spec.filterPolicy: string
    spec.filterPolicyScope: string
    spec.protocol: string
    spec.rawMessageDelivery: string
    spec.redrivePolicy: string
    spec.subscriptionRoleARN: string
    spec.subscriptionRoleRef: ref
    spec.topicARN: string
    spec.topicRef: ref
    status.confirmationWasAuthenticated: string
    status.effectiveDeliveryPolicy: string
    status.owner: string
    status.pendingConfirmation: string
Topic:
  plural: topics
  immutable:
    - spec.name
  fields:
    spec.applicationFailureFeedbackRoleARN: string
    spec.applicationFailureFeedbackRoleRef: ref
    spec.applicationSuccessFeedbackRoleARN: string
    spec.applicationSuccessFeedbackRoleRef: ref
    spec.applicationSuccessFeedbackSampleRate: string
    spec.contentBasedDeduplication: string
    spec.dataProtectionPolicy: string
    spec.deliveryPolicy: string
    spec.displayName: string
    spec.fifoThroughputScope: string
    spec.fifoTopic: string
    spec.firehoseFailureFeedbackRoleARN: string
    spec.firehoseFailureFeedbackRoleRef: ref
    spec.firehoseSuccessFeedbackRoleARN: string
    spec.firehoseSuccessFeedbackRoleRef: ref
    spec.firehoseSuccessFeedbackSampleRate: string
    spec.httpFailureFeedbackRoleARN: string
    spec.httpFailureFeedbackRoleRef: ref
    spec.httpSuccessFeedbackRoleARN: string
    spec.httpSuccessFeedbackRoleRef: ref
    spec.httpSuccessFeedbackSampleRate: string
    spec.kmsMasterKeyID: string
    spec.kmsMasterKeyRef: ref
    spec.lambdaFailureFeedbackRoleARN: string
    spec.lambdaFailureFeedbackRoleRef: ref
    spec.lambdaSuccessFeedbackRoleARN: string
    spec.lambdaSuccessFeedbackRoleRef: ref
    spec.lambdaSuccessFeedbackSampleRate: string
    spec.name: string
    spec.policy: string
    spec.policyRef: ref
    spec.signatureVersion: string
    spec.sqsFailureFeedbackRoleARN: string
    spec.sqsFailureFeedbackRoleRef: ref
    spec.sqsSuccessFeedbackRoleARN: string
    spec.sqsSuccessFeedbackRoleRef: ref
    spec.sqsSuccessFeedbackSampleRate: string
    spec.tags[].key: string
    spec.tags[].value: string
    spec.tracingConfig: string
    status.effectiveDeliveryPolicy: string
    status.owner: string
    status.topicARN: string
