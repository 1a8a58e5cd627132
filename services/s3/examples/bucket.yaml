apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: invoices
spec:
  # All AWS accounts share bucket names, so choose your own.
  name: example-storefront-invoices
  versioning:
    status: Enabled
  encryption:
    rules:
      - applyServerSideEncryptionByDefault:
          sseAlgorithm: AES256
  lifecycle:
    rules:
      - id: expire-old-versions
        status: Enabled
        noncurrentVersionExpiration:
          noncurrentDays: 30
  tags:
    team: checkout
