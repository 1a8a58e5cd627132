limits:
  - {operations: [DescribeStateMachine], rate: 20, burst: 200}
  - {operations: [Describe*, TagResource, UntagResource], rate: 1, burst: 200, each: true}
  - {operations: ["*"], rate: 1, burst: 100, each: true}

awaits:
  - what: the role and its policies
    code: AccessDeniedException
    messages: [authorized to assume the provided role, not authorized to access the Log Destination,
      not authorized to create managed-rule]
  - {what: the log group, code: InvalidLoggingConfiguration, messages: [Log Destination not found]}

kinds:
  StateMachine:
    doc: >-
      StateMachine is an AWS Step Functions workflow. It is deleted once no execution is running, with its versions,
      its aliases and its history.
    data: untilEmptied # Its running executions.
    protects: [spec.encryptionConfiguration]
    connection: {details: {name: spec.name}}
    arn: arn:${partition}:states:${region}:${account}:stateMachine:${spec.name}
    rename: {Type: type_}
    # The first three describe a version or a map state. The last repeats the definition.
    omit: [Description, VersionDescription, Label, VariableReferences]
    normalize: qualifyLogGroups
    delete: {operation: DeleteStateMachine, hook: keepExecutions}
    immutable: [spec.type_]
    defaultEmpty:
      - spec.loggingConfiguration.destinations
      - spec.loggingConfiguration.includeExecutionData
      - spec.tracingConfiguration.enabled
    fields:
      # A key is refused beside the type AWS_OWNED_KEY, so AWS's is not sent back.
      spec.encryptionConfiguration: &encryption {atomic: true, default: {type: AWS_OWNED_KEY}}
      spec.loggingConfiguration.level: {default: "OFF"}
      spec.publish:
        default: false
        doc: Whether each revision is published as a version, which status.stateMachineVersionARN then names.
      spec.roleARN: {reference: {kind: iam/Role}}
      spec.type_: {default: STANDARD}
      status.stateMachineVersionARN:
        from: CreateStateMachine.StateMachineVersionArn
        doc: The version that has the current configuration, while publish is true.
    updates:
      - step: [spec.definition, spec.encryptionConfiguration, spec.loggingConfiguration, spec.roleARN,
          spec.tracingConfiguration]
        write:
          operation: UpdateStateMachine
          output: {status.stateMachineVersionARN: StateMachineVersionArn}
          hook: keepVersion
        # An update needs the role or the definition.
        always: [spec.publish, spec.roleARN]
        separable: true
        inseparable: [[spec.definition, spec.encryptionConfiguration]]
      # For a revision that no update of ours has published.
      - step: [spec.publish]
        read: {hook: findVersion}
        write: {hook: publishVersion}
        needs: [spec.definition]

  Activity:
    doc: Activity is a task of AWS Step Functions that your own workers poll for.
    data: none
    protects: []
    connection: {details: {name: spec.name}}
    arn: arn:${partition}:states:${region}:${account}:activity:${spec.name}
    fields:
      spec.encryptionConfiguration: *encryption

  StateMachineAlias:
    doc: StateMachineAlias is a name for one or two published versions of a state machine.
    inventory: {list: {hook: listAliases}}
    data: none
    protects: []
    connection: {details: {name: spec.name}}
    # Aliases of different state machines may have one name.
    identity: [arn]
    incarnation: status.creationDate
    find: {hook: findByName, notFound: [ResourceNotFound]}
    fields:
      spec.description: {default: ""}

shapes:
  CloudWatchLogsLogGroup: {members: {LogGroupArn: {reference: {kind: cloudwatchlogs/LogGroup}}}}
  EncryptionConfiguration:
    members:
      KmsKeyId: {compare: key, reference: {kind: kms/Key, or: [{kind: kms/Alias, name: kmsAliasRef}]}}
  RoutingConfigurationListItem:
    members:
      # A version that is published on the way to the spec, or by someone else, must get no traffic.
      StateMachineVersionArn:
        reference: {kind: StateMachine, name: stateMachineRef, from: status.stateMachineVersionARN, needsReady: true}
