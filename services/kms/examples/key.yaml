apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata:
  name: orders
spec:
  description: Encrypts orders
  enableKeyRotation: true
  tags:
    team: checkout
