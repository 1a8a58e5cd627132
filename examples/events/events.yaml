apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: EventBus
metadata:
  name: shop
spec:
  name: shop
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: order-placed
spec:
  name: order-placed
  eventBusRef: {from: {name: shop}}
  eventPattern: '{"source": ["shop.orders"], "detail-type": ["Order placed"]}'
  targets:
    - id: workflow
      stateMachineRef: {from: {name: accept-order}}
      roleRef: {from: {name: order-placed-rule}}
      inputPath: $.detail
      deadLetterConfig:
        queueRef: {from: {name: undelivered-orders}}
    - id: history
      streamRef: {from: {name: order-history}}
      roleRef: {from: {name: order-placed-rule}}
      kinesisParameters:
        partitionKeyPath: $.detail.customer
      deadLetterConfig:
        queueRef: {from: {name: undelivered-orders}}
---
apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachine
metadata:
  name: accept-order
spec:
  name: accept-order
  roleRef: {from: {name: accept-order-workflow}}
  definition: |
    {
      "StartAt": "Queue for packing",
      "States": {
        "Queue for packing": {
          "Type": "Task",
          "Resource": "arn:$(aws.partition):states:::sqs:sendMessage",
          "Parameters": {"QueueUrl": "$(queue)", "MessageBody.$": "$"},
          "End": true
        }
      }
    }
  substitutions:
    queue:
      objectFieldRef: {service: sqs, kind: Queue, name: orders-to-pack, fieldPath: status.queueURL}
---
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: orders-to-pack
spec:
  queueName: orders-to-pack
---
# What the rule cannot deliver goes here. The rule names this queue, and the queue's policy names the rule.
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: undelivered-orders
spec:
  queueName: undelivered-orders
  policy: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"Service": "events.amazonaws.com"},
        "Action": "sqs:SendMessage",
        "Resource": "$(queue)",
        "Condition": {"ArnEquals": {"aws:SourceArn": "$(rule)"}}
      }]
    }
  substitutions:
    queue:
      objectFieldRef: {service: sqs, kind: Queue, name: undelivered-orders}
    rule:
      objectFieldRef: {service: eventbridge, kind: Rule, name: order-placed}
---
apiVersion: kinesis.services.k8s.aws/v1alpha1
kind: Stream
metadata:
  name: order-history
  annotations:
    # A stream has no snapshot, so its deletion waits for this. Leave it out for records that matter.
    services.k8s.aws/force-delete: "true"
spec:
  name: order-history
  shardCount: 1
  keyID: alias/aws/kinesis
---
# EventBridge delivers as this role.
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: order-placed-rule
spec:
  name: order-placed-rule
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "events.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  inlinePolicies:
    deliver: |
      {
        "Version": "2012-10-17",
        "Statement": [
          {"Effect": "Allow", "Action": "states:StartExecution", "Resource": "$(workflow)"},
          {"Effect": "Allow", "Action": ["kinesis:PutRecord", "kinesis:PutRecords"], "Resource": "$(stream)"}
        ]
      }
  substitutions:
    workflow:
      objectFieldRef: {service: sfn, kind: StateMachine, name: accept-order}
    stream:
      objectFieldRef: {service: kinesis, kind: Stream, name: order-history}
---
# The state machine runs as this role.
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: accept-order-workflow
spec:
  name: accept-order-workflow
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "states.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  inlinePolicies:
    send: |
      {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sqs:SendMessage", "Resource": "$(queue)"}]}
  substitutions:
    queue:
      objectFieldRef: {service: sqs, kind: Queue, name: orders-to-pack}
