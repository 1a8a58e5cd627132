limits:
  - {operations: [GetFunction], rate: 100, burst: 100}
  - {operations: [GetPolicy], rate: 15, burst: 15}
  - {operations: ["*"], rate: 15, burst: 15}

awaits:
  - what: the execution role
    code: InvalidParameterValueException
    messages: [cannot be assumed by Lambda, role does not have permissions, ensure the role can perform,
      add Lambda as a Trusted Entity, KMS key is invalid]
  - {what: the function, code: InvalidParameterValueException, messages: [Function does not exist]}
  - {what: the destination, code: InvalidParameterValueException, messages: [The destination ARN]}
  - {what: the layer, code: InvalidParameterValueException, messages: [Layer version arn]}
  - what: the package
    code: InvalidParameterValueException
    messages: ["S3 Error Code: NoSuchKey", "S3 Error Code: NoSuchBucket", does not exist. Provide a valid source image]
  - {what: the event source, code: InvalidParameterValueException, messages: [NonExistentQueue, Stream not found]}
  - {what: the mount targets, code: InvalidParameterValueException, messages: [not all are in the available life cycle]}
  - {what: EC2's rate limit, code: InvalidParameterValueException, messages: [throttled by EC2]}
  - {what: CloudFront to remove its replicas, code: InvalidParameterValueException, messages: [is a replicated function]}
  - {what: the end of an update, code: ResourceConflictException, messages: [An update is in progress, concurrent update operation]}
  - {what: the alias to lose its weights, code: InvalidParameterValueException, messages: [Alias with weights]}

fields:
  spec.functionEventInvokeConfig: {from: PutFunctionEventInvokeConfig, doc: How asynchronous invocations are retried and reported.}
  spec.functionName: {reference: {kind: Function, from: spec.name, name: functionRef}}
  spec.kmsKeyARN: {default: "", reference: {kind: kms/Key}}
  spec.permissions[].eventSourceToken: &condition {omittedIsNone: true}
  spec.permissions[].functionURLAuthType: *condition
  spec.permissions[].invokedViaFunctionURL: *condition
  spec.permissions[].principal: {equal: samePrincipal}
  spec.permissions[].principalOrgID: *condition
  spec.permissions[].source*: *condition
  spec.provisionedConcurrencyConfig: {from: PutProvisionedConcurrencyConfig, doc: How many environments are kept ready.}

partial: [Update*]

kinds:
  Function:
    doc: Function is an AWS Lambda function. Deleting it deletes its versions and aliases too.
    inventory:
      usual:
        spec.loggingConfig: [{logFormat: Text, logGroup: "/aws/lambda/${spec.name}"}]
        spec.packageType: [Zip]
    data: untilEmptied # Its versions may hold code that spec no longer names.
    protects: [spec.codeSigningConfigARN, spec.deadLetterConfig.targetARN,
      spec.functionEventInvokeConfig.destinationConfig.onFailure.destination, spec.kmsKeyARN,
      spec.vpcConfig.securityGroupIDs, spec.vpcConfig.subnetIDs]
    rename: {FunctionName: name}
    # $LATEST.PUBLISHED is not offered.
    omit: [PublishTo]
    create: {omitEmpty: [LoggingConfig.LogGroup]}
    read:
      resource: Configuration
      output: {spec.layers: "Layers[].Arn"}
      after: observeFunction
    delete: {operation: DeleteFunction, hook: keepOtherCode}
    lifecycle:
      state: status.phase
      ready: [Active, ActiveNonInvocable, Idle]
      failed: &failed [Failed, UpdateFailed, Inactive, Deactivated]
      deleting: [Deleting]
      cause: status.phaseReason
      oneAtATime: true
    connection: {details: {name: spec.name}}
    normalize: normalizeLogging
    defaultEmpty: [spec.deadLetterConfig.targetARN, spec.description, spec.environment.variables, spec.fileSystemConfigs,
      spec.imageConfig.workingDirectory]
    fields:
      spec.architectures: {default: [x86_64]}
      spec.code: {writeOnly: true, atomic: true}
      spec.codeSigningConfigARN: {reference: {kind: CodeSigningConfig}}
      spec.ephemeralStorage.size: {default: 512}
      spec.imageConfig.command: &words {default: [], ordered: true}
      spec.imageConfig.entryPoint: *words
      spec.layers: {default: [], ordered: true, reference: {kind: LayerVersion}}
      spec.loggingConfig.logFormat: {default: Text}
      spec.loggingConfig.logGroup: {default: ""}
      spec.loggingConfig.*LogLevel: {default: INFO}
      spec.memorySize: {default: 128}
      spec.permissions:
        from: AddPermission
        as: list
        doc: Who may use the function. Once this is set, statements that it does not list are removed.
      spec.publish: {writeOnly: true, default: false, doc: Whether to publish a version each time the code is sent.}
      # Zero stops the function, and must differ from no limit.
      spec.reservedConcurrentExecutions: {from: PutFunctionConcurrency.ReservedConcurrentExecutions, default: -1}
      spec.role: {reference: {kind: iam/Role}}
      spec.snapStart.applyOn: {default: None}
      spec.timeout: {default: 3}
      spec.tracingConfig.mode: {default: PassThrough}
      status.layerStatuses: {from: GetFunction.Configuration.Layers}
      status.pendingCodeSHA256: {type: string, doc: The digest of code that Lambda has accepted and has yet to deploy.}
      status.phase: {type: string, doc: "The state, or else Idle, Updating or UpdateFailed."}
      status.phaseReason: {type: string, doc: Lambda's explanation of the phase.}
    # The code goes last, so that a version published with it has the new configuration.
    updates:
      - step: [spec.reservedConcurrentExecutions]
        noun: FunctionConcurrency
        write: {operation: PutFunctionConcurrency, hook: liftLimit}
        during: *failed
      # Omitted, it is left alone: ACK has no such field, so a function's callers may have been allowed by other means.
      - <<: &permissions
          collection: spec.permissions
          key: [statementID]
          separable: true
          read: {operation: GetPolicy, notFound: [ResourceNotFoundException], after: observePermissions}
          add: AddPermission
          remove: {operation: RemovePermission, omit: [RevisionId]} # It held only for adding the statement.
        during: *failed
      - step: [spec.codeSigningConfigARN]
        noun: FunctionCodeSigningConfig
        read: {operation: GetFunctionCodeSigningConfig, hook: skipWhereUnsigned}
        during: *failed
      - &invokeStep
        step: [spec.functionEventInvokeConfig]
        read: {operation: GetFunctionEventInvokeConfig, notFound: [ResourceNotFoundException], after: observeInvokeConfig}
        write:
          operation: PutFunctionEventInvokeConfig
          input:
            DestinationConfig: spec.functionEventInvokeConfig.destinationConfig
            MaximumEventAgeInSeconds: spec.functionEventInvokeConfig.maximumEventAgeInSeconds
            MaximumRetryAttempts: spec.functionEventInvokeConfig.maximumRetryAttempts
        delete: DeleteFunctionEventInvokeConfig
      - rest: true
        write: {operation: UpdateFunctionConfiguration, before: completeConfiguration, hook: getPastOldCode}
        # What the code runs on, and what it can reach.
        inseparable:
          - [spec.runtime, spec.runtimeConfig, spec.handler, spec.layers, spec.imageConfig, spec.snapStart,
            spec.environment, spec.kmsKeyARN, spec.role, spec.vpcConfig, spec.fileSystemConfigs]
        during: *failed
      - step: [spec.loggingConfig]
        write: {operation: UpdateFunctionConfiguration, before: completeLogging}
        delete: {operation: UpdateFunctionConfiguration, before: resetLogging}
        during: *failed
      - step: [spec.code, spec.architectures, spec.publish]
        needs: [spec.codeSigningConfigARN, spec.role, spec.loggingConfig]
        always: [spec.code, spec.architectures, spec.publish]
        write: {operation: UpdateFunctionCode, before: sendCode, output: {status.pendingCodeSHA256: CodeSha256}}
        during: *failed
      - read: {hook: checkCode}
      - read: {hook: followPendingCode}
      - read: {hook: checkVariablesShown}

  Alias:
    doc: Alias is a name for a version of an AWS Lambda function, with the permissions to invoke it.
    data: none
    protects: [spec.functionEventInvokeConfig.destinationConfig.onFailure.destination]
    input: {Qualifier: spec.name}
    connection: {details: {name: spec.name}}
    defaultEmpty: [spec.description, spec.routingConfig.additionalVersionWeights]
    fields:
      spec.functionVersion: {reference: {kind: Version, from: status.version, needsReady: true}}
      spec.permissions: {from: AddPermission, as: list, doc: Who may use the alias. Statements that are not listed are removed.}
    updates:
      - {<<: *permissions, grantsAccess: true}
      - *invokeStep
      - step: [spec.provisionedConcurrencyConfig]
        noun: ProvisionedConcurrencyConfig
        read: {after: observeProvisioned}
        write:
          input: &provisioned
            ProvisionedConcurrentExecutions: spec.provisionedConcurrencyConfig.provisionedConcurrentExecutions
          before: awaitVersion
      - rest: true
        write: {operation: UpdateAlias, before: dropWeightOfTarget, hook: letMoveEnd}
        inseparable: [[spec.functionVersion, spec.routingConfig]]

  # Versions of functions and layers take no token or tag, so nothing could prove one to be ours: they have no find.
  Version:
    doc: Version is a snapshot of the code and configuration that an AWS Lambda function has when the object is created.
    inventory: {list: {operation: ListVersionsByFunction, after: ignoreLatest}}
    data: unrecoverable # Publishing again would give the code that the function has by then.
    protects: [spec.functionEventInvokeConfig.destinationConfig.onFailure.destination]
    identity: [spec.functionName, status.version]
    input: {Qualifier: status.version}
    omit: [PublishTo]
    create: {operation: PublishVersion, resource: ., hook: publishNew, output: {arn: FunctionArn}}
    read: {operation: GetFunctionConfiguration, resource: ., output: {arn: FunctionArn, status.qualifier: Version}, after: observeVersion}
    delete: DeleteFunction
    lifecycle: {ready: [Active, Inactive], cause: status.stateReason}
    immutable: [spec.codeSHA256, spec.description, spec.revisionID]
    fields:
      spec.description: {equal: sameDescription}
      # A version is for good, so it must not be taken of a function that has only a part of its spec.
      spec.functionName: {reference: {kind: Function, from: spec.name, name: functionRef, needsReady: true}}
      spec.revisionID: {writeOnly: true}
      status.qualifier: {type: string, doc: The same as version.}
    updates:
      - *invokeStep
      - step: [spec.provisionedConcurrencyConfig]
        noun: ProvisionedConcurrencyConfig
        read: {after: observeProvisioned}
        write: {input: *provisioned}

  LayerVersion:
    doc: LayerVersion is one version of an AWS Lambda layer. It cannot be edited.
    inventory: {list: {hook: listLayerVersions}}
    data: none # Spec names its content.
    protects: []
    identity: [arn]
    rename: {Version: versionNumber}
    create: {operation: PublishLayerVersion, resource: .}
    read:
      constants: {LayerName: "", VersionNumber: 0} # Both are parts of the ARN.
      before: splitARN
      resource: .
      after: observeLayerName
      covers: [arn, spec.layerName]
    delete: {operation: DeleteLayerVersion, input: {LayerName: observed.layerName, VersionNumber: status.versionNumber}}
    immutable: [spec.compatibleArchitectures, spec.compatibleRuntimes, spec.content, spec.description, spec.layerName, spec.licenseInfo]
    fields:
      spec.content: {writeOnly: true}

  FunctionURLConfig:
    doc: FunctionURLConfig is an HTTPS endpoint for an AWS Lambda function or one of its aliases.
    inventory: {list: {after: nameQualifier}}
    data: none
    protects: []
    incarnation: status.functionURL
    connection: {details: {url: status.functionURL}}
    fields:
      # Lambda reports the names of headers in lower case.
      spec.cors.allowHeaders: &anyCase {compare: ignoreCase}
      spec.cors.exposeHeaders: *anyCase
      spec.invokeMode: {default: BUFFERED}
      # With none, it is the function's own URL, and not that of any alias.
      spec.qualifier: {default: "", reference: {kind: Alias, from: spec.name}}
    updates:
      - step: [spec.cors]
        replaces: true
        delete: {operation: UpdateFunctionUrlConfig, constants: {Cors: {}}}

  CodeSigningConfig:
    doc: CodeSigningConfig says whose signatures AWS Lambda accepts on a function's code.
    data: none
    protects: [spec.codeSigningPolicies.untrustedArtifactOnDeployment]
    find: ListCodeSigningConfigs
    fields:
      spec.codeSigningPolicies.untrustedArtifactOnDeployment: {default: Warn}
      spec.description: {default: ""}
    updates:
      - {rest: true, inseparable: [[spec.allowedPublishers, spec.codeSigningPolicies]]}

  EventSourceMapping:
    doc: EventSourceMapping makes AWS Lambda read a queue or a stream, and invoke a function with what it holds.
    data: none
    protects: [spec.destinationConfig.onFailure.destination, spec.kmsKeyARN]
    # The source cannot change, and the function can.
    find: {operation: ListEventSourceMappings, input: {EventSourceArn: spec.eventSourceARN}}
    # A new mapping would not start where the old one had got to in its stream.
    unique: [spec.functionName, spec.eventSourceARN, spec.selfManagedEventSource, spec.topics, spec.queues]
    read:
      output: {spec.functionName: FunctionArn}
      after: observeRetries
      flags: {spec.enabled: {member: State, trueFor: [Enabled, Enabling]}}
    normalize: dropEmptyDestinations
    lifecycle: {ready: [Enabled, Disabled], deleting: [Deleting], oneAtATime: true}
    immutable: [spec.eventSourceARN, spec.queues, spec.selfManagedEventSource, spec.startingPosition, spec.startingPositionTimestamp,
      spec.topics, spec.amazonManagedKafkaEventSourceConfig.consumerGroupID, spec.selfManagedKafkaEventSourceConfig.consumerGroupID,
      spec.selfManagedKafkaEventSourceConfig.consumptionMode]
    defaultEmpty: [spec.bisectBatchOnFunctionError, spec.destinationConfig.onFailure.destination, spec.filterCriteria.filters,
      spec.functionResponseTypes, spec.maximumBatchingWindowInSeconds, spec.metricsConfig.metrics, spec.tumblingWindowInSeconds]
    fields:
      spec.enabled: {default: true}
      spec.eventSourceARN:
        reference:
          kind: kafka/Cluster
          or:
            - &queue {kind: sqs/Queue, name: queueRef}
            - {kind: dynamodb/Table, from: status.latestStreamARN, name: tableRef}
            - {kind: kafka/ServerlessCluster, name: serverlessClusterRef}
            - {kind: kinesis/Stream, name: streamRef}
            - {kind: documentdb/DBCluster, name: documentDBClusterRef}
      spec.filterCriteria.filters[].pattern: {compare: json}
      spec.functionName:
        equal: sameFunction
        reference:
          kind: Function
          from: spec.name
          name: functionRef
          or: [&alias {kind: Alias, name: aliasRef}, {kind: Version, name: versionRef}]
      spec.maximumRecordAgeInSeconds: {default: -1}
      spec.maximumRetryAttempts: {default: -1}
      spec.parallelizationFactor: {default: 1}
      spec.queues: {reference: {kind: mq/Broker, from: status.brokerID}}
    updates:
      # A call of its own, so that a refused setting cannot keep a mapping from being stopped.
      - step: [spec.enabled]
      - step: [spec.scalingConfig]
        write: {before: awaitEndOfPollers}
        delete: {operation: UpdateEventSourceMapping, constants: {ScalingConfig: {}}}
      - step: [spec.provisionedPollerConfig]
        delete: {operation: UpdateEventSourceMapping, constants: {ProvisionedPollerConfig: {}}}
      # Before the window, which a queue with large batches cannot do without.
      - step: [spec.batchSize]
        always: [spec.maximumBatchingWindowInSeconds]
        write: {before: keepWindowForLargeBatches}
        delete: {operation: UpdateEventSourceMapping, before: resetBatchSize}
      - rest: true
        # Half of either would lose records: to a function that does not expect them, or with nowhere to go.
        inseparable:
          - [spec.functionName, spec.filterCriteria, spec.kmsKeyARN, spec.functionResponseTypes]
          - [spec.destinationConfig, spec.maximumRetryAttempts, spec.maximumRecordAgeInSeconds]
        write:
          before: completeSettings
          omit: [AmazonManagedKafkaEventSourceConfig.ConsumerGroupId, SelfManagedKafkaEventSourceConfig.ConsumerGroupId,
            SelfManagedKafkaEventSourceConfig.ConsumptionMode, DocumentDBEventSourceConfig.CollectionName,
            DocumentDBEventSourceConfig.DatabaseName]
      - read: {hook: checkFiltersShown}

shapes:
  AddPermissionInput:
    name: Permission
    omit: [FunctionName, Qualifier]
    members:
      Principal: {reference: {kind: iam/Role, name: roleRef, or: [{kind: iam/User, name: userRef}]}}
      SourceArn:
        reference:
          kind: apigatewayv2/API
          from: status.sourceARN
          name: apiRef
          or:
            - &bucket {kind: s3/Bucket, name: bucketRef}
            - &secret {kind: secretsmanager/Secret, name: secretRef}
            - {kind: elbv2/TargetGroup, name: targetGroupRef}
            - {kind: eventbridge/Rule, name: ruleRef}
            - {kind: cognitoidentityprovider/UserPool, name: userPoolRef}
            - &topic {kind: sns/Topic, name: topicRef}
  DeadLetterConfig: {members: {TargetArn: {reference: {<<: *queue, or: [*topic]}}}}
  DurableConfig: {members: {KMSKeyArn: &key {reference: {kind: kms/Key}}}}
  EnvironmentError: &maskedMessage {members: {Message: {masked: true}}}
  EnvironmentResponse: {members: {Variables: {masked: true}}}
  FileSystemConfig: {members: {Arn: {reference: {kind: efs/AccessPoint, name: accessPointRef}}}}
  FunctionCode:
    add: {sha256: "The SHA-256 digest of the package, in base64 or hex. The code is deployed when this changes, or when Lambda reports another. Text that is no digest only marks a change."}
    members:
      S3Bucket: &package {reference: {kind: s3/Bucket, from: spec.name}}
      SourceKMSKeyArn: *key
      ZipFile: &inline {secret: false}
  ImageConfigError: *maskedMessage
  KafkaSchemaRegistryAccessConfig:
    members:
      Type: {name: type}
      URI: {name: uri, reference: {kind: secretsmanager/Secret}}
  LayerVersionContentInput: {members: {S3Bucket: *package, ZipFile: *inline}}
  LoggingConfig: {members: {LogGroup: {reference: {kind: cloudwatchlogs/LogGroup, from: spec.name, name: logGroupRef}}}}
  OnFailure:
    members:
      Destination:
        reference:
          <<: *queue
          or: [*topic, &function {kind: Function, name: functionRef}, *alias, *bucket,
            &bus {kind: eventbridge/EventBus, name: eventBusRef}]
  OnSuccess: {members: {Destination: {reference: {<<: *queue, or: [*topic, *function, *alias, *bus]}}}}
  PutFunctionEventInvokeConfigInput:
    name: InvokeConfig
    members: {MaximumEventAgeInSeconds: {default: 21600}, MaximumRetryAttempts: {default: 2}}
  PutProvisionedConcurrencyConfigInput: {name: ProvisionedConcurrency}
  SourceAccessConfiguration: {members: {Type: {name: type_}, URI: {name: uRI, reference: *secret}}}
  VpcConfig:
    members:
      Ipv6AllowedForDualStack: {default: false}
      SecurityGroupIds: {default: [], reference: {kind: ec2/SecurityGroup, from: status.id}}
      SubnetIds: {default: [], reference: {kind: ec2/Subnet, from: status.subnetID}}
