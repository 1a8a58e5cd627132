apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: orders
spec:
  clusterName: orders
  settings:
    - {name: containerInsights, value: disabled}
  tags: {team: orders}
