apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachine
metadata:
  name: orders
spec:
  name: orders
  roleARN: arn:aws:iam::111122223333:role/orders-workflow
  definition: |
    {"Comment": "Accepts an order", "StartAt": "Accept", "States": {"Accept": {"Type": "Succeed"}}}
  tags:
    team: checkout
