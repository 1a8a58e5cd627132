apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: EventBus
metadata:
  name: payments
spec:
  name: payments
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: refunds
spec:
  name: refunds
  description: Queues refunds
  eventBusRef:
    from:
      name: payments
  eventPattern: '{"source": ["shop.payments"], "detail-type": ["Refund requested"]}'
  targets:
    - id: queue
      # Or queueRef, functionRef, stateMachineRef and others. The queue's policy must let EventBridge send.
      arn: arn:aws:sqs:us-west-2:111122223333:refunds
      inputPath: $.detail
  tags:
    team: checkout
