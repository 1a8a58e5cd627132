apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: EventBus
metadata:
  name: orders
spec:
  name: orders
  description: Carries orders
  tags:
    team: checkout
