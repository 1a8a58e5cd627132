apiVersion: iam.services.k8s.aws/v1alpha1
kind: Policy
metadata:
  name: read-reports
spec:
  name: read-reports
  description: Read the reports
  policyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Action": ["s3:GetObject"], "Resource": "arn:aws:s3:::reports/*"}]
    }
  path: /reports/
  tags:
    team: finance
