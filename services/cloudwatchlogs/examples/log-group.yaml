# Deleting it waits for the annotation services.k8s.aws/force-delete: "true", since its events cannot be brought back.
apiVersion: cloudwatchlogs.services.k8s.aws/v1alpha1
kind: LogGroup
metadata:
  name: orders
spec:
  name: /shop/orders
  retentionDays: 30
  tags:
    team: shop
