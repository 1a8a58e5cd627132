apiVersion: cloudwatchlogs.services.k8s.aws/v1alpha1
kind: LogGroup
metadata:
  name: orders
spec:
  name: /shop/orders
---
apiVersion: cloudwatchlogs.services.k8s.aws/v1alpha1
kind: MetricFilter
metadata:
  name: order-errors
spec:
  filterName: errors
  logGroupRef: {from: {name: orders}}
  filterPattern: ERROR
  metricTransformations:
    - {metricNamespace: Shop, metricName: OrderErrors, metricValue: "1", defaultValue: 0}
