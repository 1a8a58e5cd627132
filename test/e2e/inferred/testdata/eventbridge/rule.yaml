apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: orders
spec:
  name: orders
  description: first
  scheduleExpression: rate(1 hour)
  tags: {team: orders}
