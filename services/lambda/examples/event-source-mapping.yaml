apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: order-worker
spec:
  name: order-worker
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  policies:
    - arn:aws:iam::aws:policy/service-role/AWSLambdaSQSQueueExecutionRole
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: Function
metadata:
  name: order-worker
spec:
  name: order-worker
  roleRef:
    from: {name: order-worker}
  runtime: python3.13
  handler: app.handler
  code:
    # A zip of app.py, in base64. Larger code goes in S3 or in an image.
    zipFile: UEsDBBQAAAAAAAAAIVqDPgQ9MAAAADAAAAAGAAAAYXBwLnB5ZGVmIGhhbmRsZXIoZXZlbnQsIGNvbnRleHQpOgogICAgcmV0dXJuICJoZWxsbyIKUEsBAhQDFAAAAAAAAAAhWoM+BD0wAAAAMAAAAAYAAAAAAAAAAAAAAKQBAAAAAGFwcC5weVBLBQYAAAAAAQABADQAAABUAAAAAAA=
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: EventSourceMapping
metadata:
  name: orders
spec:
  functionRef:
    from: {name: order-worker}
  # Your queue's ARN.
  eventSourceARN: arn:aws:sqs:us-west-2:111122223333:orders
  batchSize: 5
  functionResponseTypes: [ReportBatchItemFailures]
  filterCriteria:
    filters:
      - pattern: '{"body": {"type": ["order"]}}'
  scalingConfig:
    maximumConcurrency: 10
  tags:
    team: orders
