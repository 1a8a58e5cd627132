apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricStream
metadata:
  name: shop
spec:
  name: shop
  firehoseARN: arn:$(aws.partition):firehose:$(aws.region):$(aws.account):deliverystream/metrics
  roleARN: arn:$(aws.partition):iam::$(aws.account):role/metric-stream
  outputFormat: json
  includeFilters:
    - namespace: Shop
