# The limits on topics and endpoints differ a hundredfold by region, so they are left to be found out.
limits:
  - {operations: [TagResource, UntagResource, ListTagsForResource], rate: 10, burst: 10, each: true}
  - {operations: [ListTopics, ListSubscriptions*], rate: 30, burst: 30, each: true}
  - {operations: [Subscribe, Unsubscribe], rate: 100, burst: 100, each: true}

awaits:
  - {what: the feedback role, code: InvalidParameter, messages: [is not a valid role to allow SNS to write]}
  - {what: the endpoint to answer, code: InvalidParameter, messages: [Unreachable endpoint, Unreachable Endpoint]}

partial: [Set*Attributes]

kinds:
  Topic:
    doc: Topic is an Amazon SNS topic. Deleting it deletes its subscriptions.
    inventory:
      usual:
        spec.policy:
          - >-
            {"Version":"2008-10-17","Id":"__default_policy_ID","Statement":[{"Sid":"__default_statement_ID",
            "Effect":"Allow","Principal":{"AWS":"*"},"Action":["SNS:GetTopicAttributes","SNS:SetTopicAttributes",
            "SNS:AddPermission","SNS:RemovePermission","SNS:DeleteTopic","SNS:Subscribe","SNS:ListSubscriptionsByTopic",
            "SNS:Publish"],"Resource":"${arn}","Condition":{"StringEquals":{"AWS:SourceOwner":"${account}"}}}]}
    data: untilEmptied # Its archive.
    protects: [spec.archivePolicy, spec.dataProtectionPolicy, spec.kmsMasterKeyID, spec.signatureVersion]
    connection: {details: {name: spec.name}}
    attributes:
      member: Attributes
      spec: [
        ArchivePolicy, ContentBasedDeduplication, DeliveryPolicy, DisplayName, FifoThroughputScope, FifoTopic,
        KmsMasterKeyId, MaximumMessageSize, Policy, SignatureVersion, TracingConfig,
        ApplicationFailureFeedbackRoleArn, ApplicationSuccessFeedbackRoleArn, ApplicationSuccessFeedbackSampleRate,
        FirehoseFailureFeedbackRoleArn, FirehoseSuccessFeedbackRoleArn, FirehoseSuccessFeedbackSampleRate,
        HTTPFailureFeedbackRoleArn, HTTPSuccessFeedbackRoleArn, HTTPSuccessFeedbackSampleRate,
        LambdaFailureFeedbackRoleArn, LambdaSuccessFeedbackRoleArn, LambdaSuccessFeedbackSampleRate,
        SQSFailureFeedbackRoleArn, SQSSuccessFeedbackRoleArn, SQSSuccessFeedbackSampleRate]
      # Not the counts of subscriptions or BeginningArchiveTime, which would have an idle object write its status.
      status: [EffectiveDeliveryPolicy, Owner, TopicArn]
    arn: arn:${partition}:sns:${region}:${account}:${spec.name}
    normalize: normalize
    create: {before: omitDefaults}
    read: {after: acceptThroughputScope}
    delete: {operation: DeleteTopic, hook: keepArchive}
    immutable: [spec.fifoTopic]
    fields:
      spec.*FeedbackRoleARN: &role {default: "", reference: {kind: iam/Role}}
      spec.*FeedbackSampleRate: {holds: integer, default: 0}
      spec.archivePolicy: {compare: looseJSON, default: "{}"}
      spec.contentBasedDeduplication: &off {holds: boolean, default: false}
      spec.dataProtectionPolicy: &json {compare: json, default: ""}
      spec.deliveryPolicy: &delivery {equal: sameDelivery, default: ""}
      spec.displayName: &text {default: ""}
      # No default: SNS cannot go back to Topic.
      spec.fifoThroughputScope:
        doc: "The scope of a FIFO topic's deduplication: Topic, or MessageGroup, which cannot be undone."
      spec.fifoTopic: *off
      spec.kmsMasterKeyID: {default: "", reference: {kind: kms/Key, from: status.keyID, or: [{kind: kms/Alias, name: kmsAliasRef}]}}
      spec.maximumMessageSize: {holds: integer, default: 262144}
      # No default: a topic cannot be without a policy.
      spec.policy: {compare: policy, reference: {kind: iam/Policy, from: spec.policyDocument}}
      spec.signatureVersion: {holds: integer, default: 1}
      spec.tracingConfig: {default: PassThrough}
    updates:
      # A topic that archives messages cannot be deleted.
      - {step: [spec.archivePolicy], write: SetTopicAttributes, whileDeleting: true}
      - step: [spec.dataProtectionPolicy]
        read: {operation: GetDataProtectionPolicy, hook: unlessFIFO}
        write: PutDataProtectionPolicy

  Subscription:
    doc: Subscription delivers an Amazon SNS topic's messages to an endpoint. It is not Ready until the endpoint has confirmed.
    inventory: {list: {after: judgeSubscription}}
    data: none
    protects: [spec.redrivePolicy]
    identity: [spec.topicARN, spec.protocol, spec.endpoint]
    incarnation: arn
    attributes:
      member: Attributes
      # Not ReplayPolicy, which starts a replay and is no lasting setting.
      spec: [TopicArn, Protocol, Endpoint, DeliveryPolicy, FilterPolicy, FilterPolicyScope, RawMessageDelivery, RedrivePolicy, SubscriptionRoleArn]
      status: [ConfirmationWasAuthenticated, EffectiveDeliveryPolicy, Owner, PendingConfirmation]
    normalize: normalize
    create: {operation: Subscribe, constants: {ReturnSubscriptionArn: true}, before: omitEmptyFilter}
    find: {hook: findByEndpoint, notFound: [NotFoundException]}
    read: {operation: GetSubscriptionAttributes, after: observeSubscription, hook: readSubscription}
    delete: {operation: Unsubscribe, hook: explainPending}
    fields:
      spec.deliveryPolicy: *delivery
      spec.endpoint:
        required: true
        reference:
          kind: sqs/Queue
          name: queueRef
          or:
            - {kind: lambda/Function, name: functionRef}
            - {kind: lambda/Alias, name: aliasRef}
            - {kind: lambda/Version, name: versionRef}
            - {kind: PlatformEndpoint, name: platformEndpointRef}
      spec.filterPolicy: {compare: json, default: "{}"}
      spec.filterPolicyScope: {default: MessageAttributes, doc: "What filterPolicy applies to: MessageAttributes or MessageBody."}
      spec.protocol: {compare: ignoreCase}
      spec.rawMessageDelivery: *off
      spec.redrivePolicy: *json
      spec.subscriptionRoleARN: {reference: {kind: iam/Role}, doc: The role with which SNS writes to a Firehose stream.}
      spec.topicARN: {reference: {kind: Topic}}
    updates:
      - {step: [spec.filterPolicy, spec.filterPolicyScope], write: {hook: setFilter}}
      # SNS refuses an empty redrive policy, and removes it when the value is left out.
      - step: [spec.redrivePolicy]
        write: SetSubscriptionAttributes
        delete: {operation: SetSubscriptionAttributes, constants: {AttributeName: RedrivePolicy}}

  PlatformApplication:
    doc: PlatformApplication holds an app's credentials for a push notification service. Deleting it deletes its endpoints.
    inventory: {list: {after: nameApplication}}
    data: untilEmptied # The devices that have registered.
    protects: []
    identity: [spec.name, spec.platform]
    attributes:
      member: Attributes
      spec: [
        ApplePlatformBundleID, ApplePlatformTeamID, PlatformCredential, PlatformPrincipal,
        EventDeliveryFailure, EventEndpointCreated, EventEndpointDeleted, EventEndpointUpdated,
        FailureFeedbackRoleArn, SuccessFeedbackRoleArn, SuccessFeedbackSampleRate]
      status: [AppleCertificateExpiryDate, AuthenticationMethod]
    arn: arn:${partition}:sns:${region}:${account}:app/${spec.platform}/${spec.name}
    read: {after: readName}
    delete: {operation: DeletePlatformApplication, hook: keepEndpoints}
    defaultEmpty: [spec.applePlatformBundleID, spec.applePlatformTeamID]
    fields:
      spec.event*: {default: "", reference: {kind: Topic}}
      spec.*FeedbackRoleARN: *role
      spec.platformCredential: {required: true, writeOnly: true, sensitive: true}
      spec.platformPrincipal: {writeOnly: true, sensitive: true}
      spec.successFeedbackSampleRate: {holds: integer}
    updates:
      # SNS checks the parts of a credential against each other.
      - step: &credential [spec.platformCredential, spec.platformPrincipal, spec.applePlatformBundleID, spec.applePlatformTeamID]
        write: SetPlatformApplicationAttributes
        always: *credential

  PlatformEndpoint:
    doc: PlatformEndpoint is one device of a PlatformApplication.
    inventory: {list: {operation: ListEndpointsByPlatformApplication}}
    data: none
    protects: []
    noun: Endpoint
    identity: [spec.platformApplicationARN, arn]
    attributes: {member: Attributes, spec: [CustomUserData, Enabled, Token]}
    create: CreatePlatformEndpoint
    find: {hook: findByToken, notFound: [NotFoundException]}
    foundBy: [spec.token]
    read: {after: readApplication}
    fields:
      spec.customUserData: *text
      spec.enabled: {holds: boolean, default: true}
      spec.platformApplicationARN: {reference: {kind: PlatformApplication}}
      # SNS returns Apple's tokens in lower case.
      spec.token: {compare: ignoreCase}
      status.endpointARN: {from: CreatePlatformEndpoint.EndpointArn}
