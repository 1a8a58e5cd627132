apiVersion: kinesis.services.k8s.aws/v1alpha1
kind: Stream
metadata:
  name: clicks
spec:
  name: clicks
  shardCount: 2
  streamModeDetails:
    streamMode: PROVISIONED
  retentionPeriodHours: 48
  keyID: alias/aws/kinesis
  tags:
    team: analytics
