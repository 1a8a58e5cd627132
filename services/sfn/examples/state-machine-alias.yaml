apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachine
metadata:
  name: refunds
spec:
  name: refunds
  roleARN: arn:aws:iam::111122223333:role/refunds-workflow
  definition: '{"StartAt": "Refund", "States": {"Refund": {"Type": "Succeed"}}}'
  publish: true
---
apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachineAlias
metadata:
  name: refunds-live
spec:
  name: live
  description: Takes the traffic
  routingConfiguration:
    # The alias follows the version that the state machine last published.
    - stateMachineRef:
        from:
          name: refunds
      weight: 100
