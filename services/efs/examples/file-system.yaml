apiVersion: efs.services.k8s.aws/v1alpha1
kind: FileSystem
metadata:
  name: uploads
spec:
  encrypted: true
  throughputMode: elastic
  backupPolicy: {status: ENABLED}
  lifecyclePolicies:
    - transitionToIA: AFTER_30_DAYS
  policy: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"AWS": "*"},
        "Action": ["elasticfilesystem:ClientMount", "elasticfilesystem:ClientWrite"],
        "Condition": {"Bool": {"aws:SecureTransport": "true", "elasticfilesystem:AccessedViaMountTarget": "true"}}
      }]
    }
  tags:
    Name: uploads
