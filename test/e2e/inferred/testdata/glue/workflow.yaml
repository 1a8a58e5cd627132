apiVersion: glue.services.k8s.aws/v1alpha1
kind: Workflow
metadata:
  name: orders
spec:
  name: orders
  description: first
