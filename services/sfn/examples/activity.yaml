apiVersion: sfn.services.k8s.aws/v1alpha1
kind: Activity
metadata:
  name: pack-order
spec:
  name: pack-order
  tags:
    team: checkout
