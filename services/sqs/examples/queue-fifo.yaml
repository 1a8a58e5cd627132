apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: payments
spec:
  # The name of a FIFO queue ends in .fifo.
  queueName: payments.fifo
  fifoQueue: true
  contentBasedDeduplication: true
  delaySeconds: 5
