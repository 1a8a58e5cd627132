apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: app
  finalizers: [finalizers.sqs.services.k8s.aws/Queue]
spec:
  queueName: app
  delaySeconds: "0"
  maximumMessageSize: "262144"
  messageRetentionPeriod: "345600"
  receiveMessageWaitTimeSeconds: "0"
  visibilityTimeout: "45"
  policy: ""
  tags: {team: checkout}
status:
  ackResourceMetadata: {arn: "$ARN", ownerAccountID: "$ACCOUNT", region: $REGION}
  queueARN: $ARN
  queueURL: $ID
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
    - {type: Ready, status: "True", lastTransitionTime: "2025-03-01T10:00:00Z"}
