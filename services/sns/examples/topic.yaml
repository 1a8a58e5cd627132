apiVersion: sns.services.k8s.aws/v1alpha1
kind: Topic
metadata:
  name: orders
spec:
  name: orders
  displayName: Orders
  tracingConfig: Active
  tags:
    team: shop
