# A private authority issues it with no validation.
apiVersion: acm.services.k8s.aws/v1alpha1
kind: Certificate
metadata:
  name: internal
spec:
  domainName: orders.internal.example.com
  keyAlgorithm: EC_prime256v1
  certificateAuthorityARN: arn:aws:acm-pca:us-west-2:111122223333:certificate-authority/12345678-1234-1234-1234-123456789012
