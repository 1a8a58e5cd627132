apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: shop
spec:
  name: shop
  capacityProviders: [FARGATE, FARGATE_SPOT]
  defaultCapacityProviderStrategy:
    - {capacityProvider: FARGATE, weight: 1}
  settings:
    - {name: containerInsights, value: enabled}
  tags:
    team: shop
