apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricAlarm
metadata:
  name: order-errors
spec:
  name: order-errors
  namespace: Shop
  metricName: OrderErrors
  statistic: Sum
  period: 60
  evaluationPeriods: 5
  comparisonOperator: GreaterThanThreshold
  threshold: 10
---
apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: CompositeAlarm
metadata:
  name: shop-down
spec:
  name: shop-down
  alarmDescription: The shop is down
  alarmRule: ALARM("$(errors)")
  substitutions:
    errors:
      objectFieldRef: {service: cloudwatch, kind: MetricAlarm, name: order-errors}
