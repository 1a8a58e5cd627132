apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: ConnectionGroup
metadata:
  name: customers
spec:
  name: customers
  enabled: true
  ipv6Enabled: true
