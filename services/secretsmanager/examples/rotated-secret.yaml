apiVersion: v1
kind: Secret
metadata:
  name: reports
stringData:
  password: replace-this-first-value
---
apiVersion: secretsmanager.services.k8s.aws/v1alpha1
kind: Secret
metadata:
  name: reports
spec:
  name: storefront/reports
  # The first value. Those that rotation stores are left alone.
  secretString: {name: reports, key: password}
  # Or rotationLambdaRef. The function needs a permission for secretsmanager.amazonaws.com.
  rotationLambdaARN: arn:aws:lambda:us-west-2:111122223333:function:rotate-reports
  rotationRules:
    scheduleExpression: rate(30 days)
  resourcePolicy: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"AWS": "arn:aws:iam::444455556666:root"},
        "Action": "secretsmanager:GetSecretValue",
        "Resource": "*"
      }]
    }
