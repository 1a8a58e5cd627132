apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: OriginAccessControl
metadata:
  name: orders
spec:
  originAccessControlConfig:
    name: orders
    description: first
    originAccessControlOriginType: s3
    signingBehavior: always
    signingProtocol: sigv4
