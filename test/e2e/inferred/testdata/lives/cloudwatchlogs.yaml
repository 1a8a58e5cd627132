moto: logs
kinds:
  Delivery:
    spec:
      deliverySourceName: ${DeliverySource.spec.name}
      deliveryDestinationARN: ${DeliveryDestination.arn}
      tags: {team: first}
    edit: {tags: {team: second}}
    before: '"first"'
    correction: readShowsTags
  DeliveryDestination:
    spec: {name: orders, deliveryDestinationConfiguration: {destinationResourceARN: "arn:aws:s3:::first"}}
    edit: {deliveryDestinationConfiguration: {destinationResourceARN: "arn:aws:s3:::second"}}
    correction: readShowsTags
  DeliveryDestinationPolicy:
    spec:
      deliveryDestinationName: ${DeliveryDestination.spec.name}
      deliveryDestinationPolicy: '{"Id": "first"}'
    notMade: the read of a missing policy succeeds with an empty reply, so only a hook could make one
  DeliverySource:
    spec:
      name: orders
      logType: ACCESS_LOGS
      resourceARN: arn:aws:cloudfront::${account}:distribution/E1
      tags: {team: first}
    edit: {tags: {team: second}}
    correction: readShowsTags
  Destination:
    spec: {name: orders, roleARN: "${role}", targetARN: "arn:aws:kinesis:us-west-2:${account}:stream/first"}
    edit: {targetARN: "arn:aws:kinesis:us-west-2:${account}:stream/second"}
  LogGroup:
    spec: {name: orders, retentionDays: 7}
    edit: {retentionDays: 14}
    before: 'retentionInDays": 7'
    after: 'retentionInDays": 14'
  LogStream:
    spec: {name: lines, logGroupName: "${LogGroup.spec.name}"}
  MetricFilter:
    spec:
      filterName: errors
      logGroupName: ${LogGroup.spec.name}
      filterPattern: first
      metricTransformations: [{metricName: errors, metricNamespace: orders, metricValue: "1"}]
    edit: {filterPattern: second}
    correction: putReplaces
  ResourcePolicy:
    spec: {policyName: orders, policyDocument: '{"Id": "first"}'}
    edit: {policyDocument: '{"Id": "second"}'}
  SubscriptionFilter:
    spec:
      filterName: errors
      logGroupName: ${LogGroup.spec.name}
      filterPattern: first
      destinationARN: ${kinesis/Stream.arn}
      roleARN: ${role}
    edit: {filterPattern: second}
lacks:
  AccountPolicy: PutAccountPolicy
  DataProtectionPolicy: PutDataProtectionPolicy
  IndexPolicy: PutIndexPolicy
  Integration: PutIntegration
  LogAnomalyDetector: CreateLogAnomalyDetector
  LookupTable: CreateLookupTable
  QueryDefinition: PutQueryDefinition
  ScheduledQuery: CreateScheduledQuery
  SyslogConfiguration: PutSyslogConfiguration
  Transformer: PutTransformer
