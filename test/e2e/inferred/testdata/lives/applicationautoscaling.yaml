moto: applicationautoscaling
# moto's second Put gives a policy another ARN and creation time.
amend: {'"CreationTime": [0-9.]+': '"CreationTime": 1', 'scalingPolicy:[0-9a-f-]+': 'scalingPolicy:1'}
kinds:
  ScalingPolicy:
    spec:
      policyName: orders
      serviceNamespace: dynamodb
      resourceID: table/orders
      scalableDimension: dynamodb:table:ReadCapacityUnits
      policyType: TargetTrackingScaling
      targetTrackingScalingPolicyConfiguration:
        targetValue: 50
        predefinedMetricSpecification: {predefinedMetricType: DynamoDBReadCapacityUtilization}
    edit: {targetTrackingScalingPolicyConfiguration: {targetValue: 60}}
    before: 'TargetValue": 50'
    after: 'TargetValue": 60'
  ScheduledAction:
    spec:
      name: orders
      serviceNamespace: dynamodb
      resourceID: table/orders
      scalableDimension: dynamodb:table:ReadCapacityUnits
      schedule: rate(2 hours)
      scalableTargetAction: {minCapacity: 1, maxCapacity: 2}
    edit: {schedule: rate(3 hours)}
    before: 2 hours
    after: 3 hours
lacks:
  ScalableTarget: ListTagsForResource
