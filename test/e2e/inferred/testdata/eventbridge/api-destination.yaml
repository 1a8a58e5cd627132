apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: APIDestination
metadata:
  name: orders
spec:
  name: orders
  description: first
  connectionARN: arn:aws:events:us-west-2:123456789012:connection/orders/0
  httpMethod: POST
  invocationEndpoint: https://example.com/orders
