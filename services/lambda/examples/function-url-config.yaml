apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: webhook
spec:
  name: webhook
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
  name: webhook
spec:
  name: webhook
  roleRef:
    from: {name: webhook}
  runtime: python3.13
  handler: app.handler
  code:
    # A zip of app.py, in base64. Larger code goes in S3 or in an image.
    zipFile: UEsDBBQAAAAAAAAAIVqDPgQ9MAAAADAAAAAGAAAAYXBwLnB5ZGVmIGhhbmRsZXIoZXZlbnQsIGNvbnRleHQpOgogICAgcmV0dXJuICJoZWxsbyIKUEsBAhQDFAAAAAAAAAAhWoM+BD0wAAAAMAAAAAYAAAAAAAAAAAAAAKQBAAAAAGFwcC5weVBLBQYAAAAAAQABADQAAABUAAAAAAA=
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: FunctionURLConfig
metadata:
  name: webhook
spec:
  functionRef:
    from: {name: webhook}
  authType: AWS_IAM
  cors:
    allowOrigins: ["https://example.com"]
    maxAge: 300
