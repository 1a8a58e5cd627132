apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Endpoint
metadata:
  name: orders
spec:
  name: orders
  description: Takes orders
  # The buses have one name, in this object's region and in the secondary one.
  eventBuses:
    - eventBusARN: arn:aws:events:us-west-2:111122223333:event-bus/orders
    - eventBusARN: arn:aws:events:us-east-1:111122223333:event-bus/orders
  routingConfig:
    failoverConfig:
      primary:
        healthCheck: arn:aws:route53:::healthcheck/0a1b2c3d-0000-4000-8000-0123456789ab
      secondary:
        route: us-east-1
  roleARN: arn:aws:iam::111122223333:role/replicate-orders
