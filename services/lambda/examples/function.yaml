apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: greeter
spec:
  name: greeter
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  policies:
    - arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: Function
metadata:
  name: greeter
spec:
  name: greeter
  roleRef:
    from: {name: greeter}
  runtime: python3.13
  handler: app.handler
  code:
    # A zip of app.py, in base64. Larger code goes in S3 or in an image.
    zipFile: UEsDBBQAAAAAAAAAIVqDPgQ9MAAAADAAAAAGAAAAYXBwLnB5ZGVmIGhhbmRsZXIoZXZlbnQsIGNvbnRleHQpOgogICAgcmV0dXJuICJoZWxsbyIKUEsBAhQDFAAAAAAAAAAhWoM+BD0wAAAAMAAAAAYAAAAAAAAAAAAAAKQBAAAAAGFwcC5weVBLBQYAAAAAAQABADQAAABUAAAAAAA=
  memorySize: 256
  timeout: 10
  environment:
    variables: {GREETING: good-morning}
  reservedConcurrentExecutions: 5
  functionEventInvokeConfig:
    maximumRetryAttempts: 0
  permissions:
    - statementID: uploads
      action: lambda:InvokeFunction
      principal: s3.amazonaws.com
      # Or bucketRef. A bucket's ARN names no account, and someone else may take its name once it is deleted.
      sourceARN: arn:aws:s3:::uploads
      sourceAccount: "111122223333"
  tags:
    team: web
