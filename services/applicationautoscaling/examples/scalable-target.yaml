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
