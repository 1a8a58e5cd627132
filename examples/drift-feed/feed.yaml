# The feed of the SQS controller, in its own account and region. For another controller, change sqs in the name
# ackord-drift-sqs, and the first eventSource.
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: ackord-drift-sqs
spec:
  queueName: ackord-drift-sqs
  # A controller that starts checks everything, so older events are of no use.
  messageRetentionPeriod: 3600
  sqsManagedSSEEnabled: true
  # The second rule is in central-bus.yaml.
  policy: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"Service": "events.amazonaws.com"},
        "Action": "sqs:SendMessage",
        "Resource": "arn:$(aws.partition):sqs:$(aws.region):$(aws.account):ackord-drift-sqs",
        "Condition": {"ArnEquals": {"aws:SourceArn": [
          "arn:$(aws.partition):events:$(aws.region):$(aws.account):rule/ackord-drift-sqs",
          "arn:$(aws.partition):events:$(aws.region):$(aws.account):rule/ackord-drift/ackord-drift-sqs"
        ]}}
      }]
    }
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: ackord-drift-sqs
spec:
  name: ackord-drift-sqs
  # The controller's probe is a read, which a rule that is only ENABLED never sees.
  state: ENABLED_WITH_ALL_CLOUDTRAIL_MANAGEMENT_EVENTS
  # Keep both halves in one rule: the probe shows only that its own rule works.
  eventPattern: |
    {
      "detail-type": ["AWS API Call via CloudTrail", "AWS Service Event via CloudTrail"],
      "detail": {
        "eventCategory": ["Management"],
        "$or": [
          {"eventSource": ["sqs.amazonaws.com", "tagging.amazonaws.com"], "readOnly": [false, {"exists": false}]},
          {"eventSource": ["sts.amazonaws.com"], "userAgent": [{"suffix": "/ackord-drift-sqs"}]}
        ]
      }
    }
  targets:
    - id: queue
      queueRef:
        from:
          name: ackord-drift-sqs
