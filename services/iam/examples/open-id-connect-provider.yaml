apiVersion: iam.services.k8s.aws/v1alpha1
kind: OpenIDConnectProvider
metadata:
  name: login
spec:
  url: https://login.example.com/tenant
  clientIDs: [sts.amazonaws.com]
  thumbprints: [0123456789abcdef0123456789abcdef01234567]
  tags:
    team: platform
