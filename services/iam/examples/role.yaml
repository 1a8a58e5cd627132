apiVersion: iam.services.k8s.aws/v1alpha1
kind: Policy
metadata:
  name: worker-reads-reports
spec:
  name: worker-reads-reports
  description: Read the reports
  policyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Action": ["s3:GetObject"], "Resource": "arn:aws:s3:::reports/*"}]
    }
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: worker
spec:
  name: worker
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  description: Builds the reports
  maxSessionDuration: 7200
  policies:
    - arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess
  policyRefs:
    - from: {name: worker-reads-reports}
  inlinePolicies:
    list-buckets: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:ListAllMyBuckets", "Resource": "*"}]
      }
  tags:
    team: finance
