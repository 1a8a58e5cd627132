limits:
  - {operations: [CreateEndpoint, DeleteEndpoint, UpdateEndpoint], rate: 5, burst: 5, each: true}
  - {operations: ["*"], rate: 50, burst: 50, each: true}

awaits:
  - {what: the role, code: ValidationException, messages: [cannot be assumed by principal]}
  - {what: the targets to go, code: ValidationException, messages: [since it has targets]}
  - {what: the rules to go, code: ValidationException, messages: [since it has rules]}

kinds:
  EventBus:
    doc: EventBus is an Amazon EventBridge event bus. It is deleted once it has no rules.
    inventory:
      skip: [{member: Name, is: [default], managedBy: AWS}, {member: ManagedBy, managedBy: "${value}"}]
    data: none
    protects: [spec.deadLetterConfig, spec.kmsKeyIdentifier, spec.policy]
    connection: {details: {name: spec.name}}
    create: {omitEmpty: [DeadLetterConfig.Arn, DeadLetterConfig]}
    delete: {operation: DeleteEventBus, hook: awaitRules}
    defaultEmpty: [spec.deadLetterConfig.arn, spec.description]
    fields:
      spec.kmsKeyIdentifier: &key
        compare: key
        default: ""
        reference: {kind: kms/Key, name: kmsKeyRef, or: [{kind: kms/Alias, name: kmsAliasRef}]}
      spec.logConfig.includeDetail: {default: NONE}
      spec.logConfig.level: {default: "OFF"}
      spec.policy: {from: PutPermission.Policy, compare: policy, doc: The policy that lets others use the bus.}
    updates:
      # An update that leaves out the key goes back to the one that AWS owns.
      - step: [spec.deadLetterConfig, spec.description, spec.kmsKeyIdentifier, spec.logConfig]
        write: {operation: UpdateEventBus, omitEmpty: [DeadLetterConfig.Arn]}
        replaces: true
      - step: [spec.policy]
        write: {operation: PutPermission, input: {EventBusName: spec.name}}
        delete: {operation: RemovePermission, input: {EventBusName: spec.name}, constants: {RemoveAllPermissions: true}}

  # ListRules could batch the reads. But PutRule overwrites, so only a read of its own may show that a name is free.
  Rule:
    doc: Rule sends the events that match a pattern, or come on a schedule, to its targets.
    inventory:
      list: {hook: listRules}
    data: none
    protects: []
    connection: {details: {name: spec.name}}
    # Force overrides the service that manages a rule.
    delete: {operation: DeleteRule, constants: {Force: false}}
    fields:
      spec.eventBusName:
        default: default
        compare: nameOrARN
        reference: {kind: EventBus, from: spec.name, name: eventBusRef}
      spec.eventPattern: &pattern {compare: json, default: ""}
      spec.roleARN: &role {reference: {kind: iam/Role}}
      spec.state: {default: ENABLED}
      spec.targets:
        doc: Where the events go. Once this is set, targets that it does not list are removed.
      # PutTargets replaces a target whole, so one of these that spec lacks was put there by someone else.
      spec.targets[].deadLetterConfig: &none {omittedIsNone: true}
      spec.targets[].input*: *none
      spec.targets[].roleARN: *none
    updates:
      - step: [spec.description, spec.eventPattern, spec.roleARN, spec.scheduleExpression, spec.state]
        write: {operation: PutRule, omitEmpty: [EventPattern, RoleArn, ScheduleExpression]}
      - collection: spec.targets
        key: [id]
        batch: 10
        separable: true
        drain: all
        read: {operation: ListTargetsByRule, input: &rule {Rule: spec.name}}
        add: {operation: PutTargets, input: *rule, full: [LimitExceededException]}
        change: {operation: PutTargets, input: *rule}
        remove: {operation: RemoveTargets, input: *rule, before: nameTargets}

  Archive:
    doc: Archive keeps an event bus's events for replay. Deleting it loses them, and so takes force-delete.
    data: unrecoverable
    protects: [spec.kmsKeyIdentifier, spec.retentionDays]
    connection: {details: {name: spec.name}}
    rename: {ArchiveName: name}
    # They would have an idle object write its status.
    omit: [EventCount, SizeBytes]
    defaultEmpty: [spec.description, spec.retentionDays]
    fields:
      spec.eventPattern: *pattern
      spec.eventSourceARN: {reference: {kind: EventBus}}
      spec.kmsKeyIdentifier: *key
    updates:
      - step: [spec.description, spec.eventPattern, spec.kmsKeyIdentifier, spec.retentionDays]
        replaces: true
        during: [UPDATE_FAILED]

  Endpoint:
    doc: Endpoint is a global endpoint, which sends events to a bus in a second region while the first is unhealthy.
    data: none
    protects: []
    connection: {details: {id: status.endpointID, url: status.endpointURL}}
    list: ListEndpoints
    defaultEmpty: [spec.description]
    fields:
      spec.replicationConfig.state: {default: ENABLED}
      spec.roleARN: *role

shapes:
  AwsVpcConfiguration:
    members:
      SecurityGroups: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      Subnets: {reference: {kind: ec2/Subnet, from: status.subnetID}}
  DeadLetterConfig: {members: {Arn: {reference: &queue {kind: sqs/Queue, name: queueRef}}}}
  EcsParameters:
    members:
      PlacementStrategy: &ordered {ordered: true}
      TaskDefinitionArn: {reference: {kind: ecs/TaskDefinition}}
  EndpointEventBus: {members: {EventBusArn: {reference: {kind: EventBus}}}}
  HttpParameters: {members: {PathParameterValues: *ordered}}
  NetworkConfiguration: {members: {AwsvpcConfiguration: {name: awsVPCConfiguration}}}
  PlacementConstraint: &typed {members: {Type: {name: type_}}}
  PlacementStrategy: *typed
  Primary: {members: {HealthCheck: {reference: {kind: route53/HealthCheck}}}}
  RedshiftDataParameters:
    members:
      SecretManagerArn: {reference: {kind: secretsmanager/Secret, name: secretRef}}
      Sql: &text {secret: false}
      Sqls: {secret: false, ordered: true}
  AppSyncParameters: {members: {GraphQLOperation: *text}}
  Target:
    members:
      Arn:
        reference:
          <<: *queue
          or:
            - {kind: EventBus, name: eventBusRef}
            # A group that was taken over may have :* at the end of its arn. AWS takes that, and delivers nothing.
            - {kind: cloudwatchlogs/LogGroup, name: logGroupRef, from: status.logGroupARN}
            - {kind: ecs/Cluster, name: clusterRef}
            - {kind: kinesis/Stream, name: streamRef}
            - {kind: lambda/Alias, name: aliasRef}
            - {kind: lambda/Function, name: functionRef}
            - {kind: lambda/Version, name: versionRef}
            - {kind: sfn/StateMachine, name: stateMachineRef}
            - {kind: sfn/StateMachineAlias, name: stateMachineAliasRef}
            - {kind: sns/Topic, name: topicRef}
      Input: {compare: json}
      RoleArn: *role
