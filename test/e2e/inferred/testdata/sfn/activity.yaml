apiVersion: sfn.services.k8s.aws/v1alpha1
kind: Activity
metadata:
  name: orders
spec:
  name: orders
  tags: {team: orders}
