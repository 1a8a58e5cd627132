Archive:
  plural: archives
  immutable:
    - spec.eventSourceARN
    - spec.name
  fields:
    spec.description: string
    spec.eventPattern: string
    spec.eventSourceARN: string
    spec.eventSourceRef: ref
    spec.name: string
    spec.retentionDays: integer
    status.creationTime: string
    status.state: string
    status.stateReason: string
Endpoint:
  plural: endpoints
  immutable:
    - spec.name
  fields:
    spec.description: string
    spec.eventBuses[].eventBusARN: string
    spec.name: string
    spec.replicationConfig.state: string
    spec.roleARN: string
    spec.roleRef: ref
    spec.routingConfig.failoverConfig.primary.healthCheck: string
    spec.routingConfig.failoverConfig.secondary.route: string
    status.state: string
    status.stateReason: string
EventBus:
  plural: eventbuses
  immutable:
    - spec.name
  fields:
    spec.eventSourceName: string
    spec.name: string
    spec.tags[].key: string
    spec.tags[].value: string
Rule:
  plural: rules
  immutable:
    - spec.eventBusName
    - spec.name
  fields:
    spec.description: string
    spec.eventBusName: string
    spec.eventBusRef: ref
    spec.eventPattern: string
    spec.name: string
    spec.roleARN: string
    spec.roleRef: ref
    spec.scheduleExpression: string
    spec.state: string
    spec.tags[].key: string
    spec.tags[].value: string
    spec.targets[].arn: string
    spec.targets[].batchParameters.arrayProperties.size: integer
    spec.targets[].batchParameters.jobDefinition: string
    spec.targets[].batchParameters.jobName: string
    spec.targets[].batchParameters.retryStrategy.attempts: integer
    spec.targets[].deadLetterConfig.arn: string
    spec.targets[].ecsParameters.capacityProviderStrategy[].base: integer
    spec.targets[].ecsParameters.capacityProviderStrategy[].capacityProvider: string
    spec.targets[].ecsParameters.capacityProviderStrategy[].weight: integer
    spec.targets[].ecsParameters.enableECSManagedTags: boolean
    spec.targets[].ecsParameters.enableExecuteCommand: boolean
    spec.targets[].ecsParameters.group: string
    spec.targets[].ecsParameters.launchType: string
    spec.targets[].ecsParameters.networkConfiguration.awsVPCConfiguration.assignPublicIP: string
    spec.targets[].ecsParameters.networkConfiguration.awsVPCConfiguration.securityGroups[]: string
    spec.targets[].ecsParameters.networkConfiguration.awsVPCConfiguration.subnets[]: string
    spec.targets[].ecsParameters.placementConstraints[].expression: string
    spec.targets[].ecsParameters.placementConstraints[].type_: string
    spec.targets[].ecsParameters.placementStrategy[].field: string
    spec.targets[].ecsParameters.placementStrategy[].type_: string
    spec.targets[].ecsParameters.platformVersion: string
    spec.targets[].ecsParameters.propagateTags: string
    spec.targets[].ecsParameters.referenceID: string
    spec.targets[].ecsParameters.tags[].key: string
    spec.targets[].ecsParameters.tags[].value: string
    spec.targets[].ecsParameters.taskCount: integer
    spec.targets[].ecsParameters.taskDefinitionARN: string
    spec.targets[].httpParameters.headerParameters{}: string
    spec.targets[].httpParameters.pathParameterValues[]: string
    spec.targets[].httpParameters.queryStringParameters{}: string
    spec.targets[].id: string
    spec.targets[].input: string
    spec.targets[].inputPath: string
    spec.targets[].inputTransformer.inputPathsMap{}: string
    spec.targets[].inputTransformer.inputTemplate: string
    spec.targets[].kinesisParameters.partitionKeyPath: string
    spec.targets[].redshiftDataParameters.database: string
    spec.targets[].redshiftDataParameters.dbUser: string
    spec.targets[].redshiftDataParameters.secretManagerARN: string
    spec.targets[].redshiftDataParameters.sql: string
    spec.targets[].redshiftDataParameters.sqls[]: string
    spec.targets[].redshiftDataParameters.statementName: string
    spec.targets[].redshiftDataParameters.withEvent: boolean
    spec.targets[].retryPolicy.maximumEventAgeInSeconds: integer
    spec.targets[].retryPolicy.maximumRetryAttempts: integer
    spec.targets[].roleARN: string
    spec.targets[].runCommandParameters.runCommandTargets[].key: string
    spec.targets[].runCommandParameters.runCommandTargets[].values[]: string
    spec.targets[].sageMakerPipelineParameters.pipelineParameterList[].name: string
    spec.targets[].sageMakerPipelineParameters.pipelineParameterList[].value: string
    spec.targets[].sqsParameters.messageGroupID: string
