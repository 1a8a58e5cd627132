# In each other account and region, and in us-east-1 for a global service: a rule that sends events to the bus of
# central-bus.yaml. Put that bus's ARN in both places.
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: ackord-drift-forward
spec:
  name: ackord-drift-forward-$(aws.region)
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"Service": "events.amazonaws.com"},
        "Action": "sts:AssumeRole",
        "Condition": {"StringEquals": {"aws:SourceAccount": "$(aws.account)"}}
      }]
    }
  inlinePolicies:
    forward: |
      {
        "Version": "2012-10-17",
        "Statement": [{
          "Effect": "Allow",
          "Action": "events:PutEvents",
          "Resource": "arn:aws:events:us-west-2:111122223333:event-bus/ackord-drift"
        }]
      }
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: ackord-drift-forward-sqs
spec:
  name: ackord-drift-forward-sqs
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
    - id: central-bus
      arn: arn:aws:events:us-west-2:111122223333:event-bus/ackord-drift
      roleRef:
        from:
          name: ackord-drift-forward
