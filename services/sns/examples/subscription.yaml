apiVersion: sns.services.k8s.aws/v1alpha1
kind: Topic
metadata:
  name: orders
spec:
  name: orders
---
# Messages arrive once spec.policy allows sns.amazonaws.com to call sqs:SendMessage for the topic.
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: shipping
spec:
  queueName: shipping
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: Subscription
metadata:
  name: shipping
spec:
  topicRef: {from: {name: orders}}
  protocol: sqs
  queueRef: {from: {name: shipping}}
  rawMessageDelivery: true
  filterPolicy: '{"state": ["paid"]}'
