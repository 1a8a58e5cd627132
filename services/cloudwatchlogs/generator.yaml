limits:
  - {operations: [CreateLogGroup, DeleteLogGroup, DescribeLogGroups], rate: 10, burst: 10, each: true}
  - {operations: ["*Filter", Describe*Filters, "*RetentionPolicy", "*KmsKey"], rate: 5, burst: 5, each: true}

awaits:
  - what: the destination to take a test message
    code: InvalidParameterException
    messages: [Could not deliver test message, Could not execute the lambda function]
  - {what: the role, code: ValidationException, messages: [permission to assume the provided role]}

kinds:
  LogGroup:
    doc: LogGroup holds events in Amazon CloudWatch Logs. Deleting it loses them for good, so that takes force-delete.
    inventory: {list: {operation: DescribeLogGroups}}
    data: unrecoverable
    protects: [spec.dataProtectionPolicy, spec.deletionProtectionEnabled, spec.kmsKeyID, spec.retentionDays]
    connection: {details: {name: spec.name}}
    rename: {LogGroupName: name}
    input: {LogGroupIdentifier: spec.name}
    read:
      operation: DescribeLogGroups
      input: {LogGroupNamePrefix: spec.name}
      output: {spec.retentionDays: RetentionInDays}
      hook: chooseARN
    tags:
      read: {operation: ListTagsForResource, input: &byARN {ResourceArn: status.logGroupARN}}
      add: {operation: TagResource, input: *byARN}
      remove: {operation: UntagResource, input: *byARN}
    fields:
      spec.dataProtectionPolicy: {from: PutDataProtectionPolicy.PolicyDocument, compare: json}
      spec.deletionProtectionEnabled: {default: false}
      spec.kmsKeyID: {compare: key, reference: {kind: kms/Key}}
      spec.logGroupClass: {default: STANDARD}
      spec.retentionDays:
        from: PutRetentionPolicy.RetentionInDays
        default: 0
        doc: >-
          How many days events are kept: 1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827,
          2192, 2557, 2922, 3288 or 3653. 0 keeps them for ever.
      spec.subscriptionFilters:
        from: DescribeSubscriptionFilters.SubscriptionFilters
        doc: Where events are sent as they arrive. Once this is set, the group's other subscription filters are removed.
      spec.subscriptionFilters[].applyOnTransformedLogs: {default: false}
      spec.subscriptionFilters[].distribution: {default: ByLogStream}
      spec.subscriptionFilters[].filterPattern: {default: ""}
      status.arnPattern:
        from: DescribeLogGroups.LogGroups[].Arn
        doc: The ARN with :* at its end, which covers the group's streams in a policy.
      status.logGroupARN: {from: "DescribeLogGroups.LogGroups[].LogGroupArn", doc: "The ARN, with no :* at its end."}
      status.retentionInDays: {from: "DescribeLogGroups.LogGroups[].RetentionInDays"}
    updates:
      - {step: [spec.deletionProtectionEnabled], write: PutLogGroupDeletionProtection, whileDeleting: true}
      - {step: [spec.kmsKeyID], write: AssociateKmsKey, delete: DisassociateKmsKey}
      - step: [spec.retentionDays]
        write: {operation: PutRetentionPolicy, input: {RetentionInDays: spec.retentionDays}, hook: keepForEver}
      - step: [spec.dataProtectionPolicy]
        noun: DataProtectionPolicy
        read: {operation: GetDataProtectionPolicy, notFound: [ResourceNotFoundException], hook: ifEverProtected}
      - collection: spec.subscriptionFilters
        key: [filterName]
        separable: true
        read: {operation: DescribeSubscriptionFilters, hook: ifStandard}
        add: {operation: PutSubscriptionFilter, sendEmpty: [FilterPattern], full: [LimitExceededException]}
        change: {operation: PutSubscriptionFilter, sendEmpty: [FilterPattern]}
        remove: {operation: DeleteSubscriptionFilter, notFound: [ResourceNotFoundException]}

  MetricFilter:
    doc: MetricFilter turns a log group's matching events into a CloudWatch metric.
    # The second is for a group whose class can have no filters.
    inventory: {list: {notFound: [ResourceNotFoundException, ValidationException]}}
    data: none
    protects: []
    # AWS does not say that a second Put keeps the creation time.
    incarnation: none
    create: &putMetricFilter {operation: PutMetricFilter, sendEmpty: [FilterPattern]}
    read:
      input: {FilterNamePrefix: spec.filterName}
    fields:
      spec.applyOnTransformedLogs: {default: false}
      spec.filterPattern: {default: "", required: false}
      spec.logGroupName: {reference: {kind: LogGroup, from: spec.name, name: logGroupRef}}
      spec.metricTransformations[].unit: {default: None}
    updates:
      - {step: [spec.filterPattern], name: filter, rest: true, write: *putMetricFilter}

shapes:
  ApiKeyAuthentication: &fromSecret {members: {SecretArn: {reference: {kind: secretsmanager/Secret}}}}
  BearerTokenAuthentication: *fromSecret
  HttpBasicAuthentication: *fromSecret
  SubscriptionFilter:
    omit: [CreationTime, LogGroupName]
    members:
      DestinationArn:
        reference:
          kind: lambda/Function
          name: functionRef
          or: [{kind: lambda/Alias, name: aliasRef}, {kind: kinesis/Stream, name: streamRef}]
      RoleArn: {reference: {kind: iam/Role}}
