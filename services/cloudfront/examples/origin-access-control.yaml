apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: OriginAccessControl
metadata:
  name: assets
spec:
  originAccessControlConfig:
    name: assets
    description: Signs for the bucket
    originAccessControlOriginType: s3
    signingBehavior: always
    signingProtocol: sigv4
