apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: thumbnails
spec:
  name: thumbnails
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
  name: thumbnails
spec:
  name: thumbnails
  roleRef:
    from: {name: thumbnails}
  runtime: python3.13
  handler: app.handler
  code:
    # A zip of app.py, in base64. Larger code goes in S3 or in an image.
    zipFile: UEsDBBQAAAAAAAAAIVqDPgQ9MAAAADAAAAAGAAAAYXBwLnB5ZGVmIGhhbmRsZXIoZXZlbnQsIGNvbnRleHQpOgogICAgcmV0dXJuICJoZWxsbyIKUEsBAhQDFAAAAAAAAAAhWoM+BD0wAAAAMAAAAAYAAAAAAAAAAAAAAKQBAAAAAGFwcC5weVBLBQYAAAAAAQABADQAAABUAAAAAAA=
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: Alias
metadata:
  name: thumbnails-live
spec:
  functionRef:
    from: {name: thumbnails}
  name: live
  # A number in quotes, or functionVersionRef, pins it to a version.
  functionVersion: $LATEST
  description: Takes the uploads
  permissions:
    - statementID: uploads
      action: lambda:InvokeFunction
      principal: s3.amazonaws.com
      sourceARN: arn:aws:s3:::uploads
      sourceAccount: "111122223333"
