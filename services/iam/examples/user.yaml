apiVersion: iam.services.k8s.aws/v1alpha1
kind: User
metadata:
  name: auditor
spec:
  name: auditor
  path: /people/
  permissionsBoundary: arn:aws:iam::aws:policy/ReadOnlyAccess
  policies:
    - arn:aws:iam::aws:policy/SecurityAudit
  inlinePolicies:
    list-buckets: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:ListAllMyBuckets", "Resource": "*"}]
      }
  tags:
    team: finance
