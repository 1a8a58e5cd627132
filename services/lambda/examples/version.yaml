apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: checkout
spec:
  name: checkout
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
  name: checkout
spec:
  name: checkout
  roleRef:
    from: {name: checkout}
  runtime: python3.13
  handler: app.handler
  code:
    # A zip of app.py, in base64. Larger code goes in S3 or in an image.
    zipFile: UEsDBBQAAAAAAAAAIVqDPgQ9MAAAADAAAAAGAAAAYXBwLnB5ZGVmIGhhbmRsZXIoZXZlbnQsIGNvbnRleHQpOgogICAgcmV0dXJuICJoZWxsbyIKUEsBAhQDFAAAAAAAAAAhWoM+BD0wAAAAMAAAAAYAAAAAAAAAAAAAAKQBAAAAAGFwcC5weVBLBQYAAAAAAQABADQAAABUAAAAAAA=
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: Version
metadata:
  name: checkout-first
spec:
  functionRef:
    from: {name: checkout}
  description: The first release
