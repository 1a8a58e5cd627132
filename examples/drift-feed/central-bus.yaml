# Beside feed.yaml, where objects are in other accounts or regions: a bus that takes their events.
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: EventBus
metadata:
  name: ackord-drift
spec:
  name: ackord-drift
  # Put your organization's id here.
  policy: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Sid": "Organization",
        "Effect": "Allow",
        "Principal": "*",
        "Action": "events:PutEvents",
        "Resource": "arn:$(aws.partition):events:$(aws.region):$(aws.account):event-bus/ackord-drift",
        "Condition": {"StringEquals": {"aws:PrincipalOrgID": "o-exampleorgid"}}
      }]
    }
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: ackord-drift-sqs-central
spec:
  name: ackord-drift-sqs
  eventBusRef:
    from:
      name: ackord-drift
  state: ENABLED_WITH_ALL_CLOUDTRAIL_MANAGEMENT_EVENTS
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
