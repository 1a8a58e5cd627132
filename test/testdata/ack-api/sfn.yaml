Activity:
  plural: activities
  immutable:
    - spec.name
  fields:
    spec.name: string
    spec.tags[].key: string
    spec.tags[].value: string
    status.creationDate: string
StateMachineAlias:
  plural: statemachinealiases
  immutable:
    - spec.name
  fields:
    spec.description: string
    spec.name: string
    spec.routingConfiguration[].stateMachineVersionARN: string
    spec.routingConfiguration[].weight: integer
    status.creationDate: string
StateMachine:
  plural: statemachines
  immutable:
    - spec.name
  fields:
    spec.definition: string
    spec.loggingConfiguration.destinations[].cloudWatchLogsLogGroup.logGroupARN: string
    spec.loggingConfiguration.includeExecutionData: boolean
    spec.loggingConfiguration.level: string
    spec.name: string
    spec.roleARN: string
    spec.roleRef: ref
    spec.tags[].key: string
    spec.tags[].value: string
    spec.tracingConfiguration.enabled: boolean
    spec.type_: string
    status.creationDate: string
