apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachine
metadata:
  name: orders
spec:
  name: orders
  roleARN: arn:aws:iam::123456789012:role/orders
  definition: '{"Comment": "first", "StartAt": "Done", "States": {"Done": {"Type": "Succeed"}}}'
  tags: {team: orders}
