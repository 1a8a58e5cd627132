apiVersion: sns.services.k8s.aws/v1alpha1
kind: Topic
metadata:
  name: on-call
spec:
  name: on-call
---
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
  alarmDescription: Orders are failing
  treatMissingData: notBreaching
  alarmTopicRefs:
    - from: {name: on-call}
