# On the Table, set services.k8s.aws/ignore-field-drift: spec.provisionedThroughput.
apiVersion: applicationautoscaling.services.k8s.aws/v1alpha1
kind: ScalableTarget
metadata:
  name: orders-reads
spec:
  serviceNamespace: dynamodb
  resourceID: table/orders
  scalableDimension: dynamodb:table:ReadCapacityUnits
  minCapacity: 5
  maxCapacity: 100
---
apiVersion: applicationautoscaling.services.k8s.aws/v1alpha1
kind: ScalingPolicy
metadata:
  name: orders-reads
spec:
  policyName: orders-reads
  serviceNamespace: dynamodb
  scalableTargetRef: {from: {name: orders-reads}}
  scalableDimension: dynamodb:table:ReadCapacityUnits
  policyType: TargetTrackingScaling
  targetTrackingScalingPolicyConfiguration:
    targetValue: 70
    predefinedMetricSpecification: {predefinedMetricType: DynamoDBReadCapacityUtilization}
