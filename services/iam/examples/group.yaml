apiVersion: iam.services.k8s.aws/v1alpha1
kind: Group
metadata:
  name: auditors
spec:
  name: auditors
  path: /people/
  policies:
    - arn:aws:iam::aws:policy/SecurityAudit
  inlinePolicies:
    list-buckets: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:ListAllMyBuckets", "Resource": "*"}]
      }
