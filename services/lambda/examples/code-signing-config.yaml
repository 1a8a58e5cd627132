apiVersion: lambda.services.k8s.aws/v1alpha1
kind: CodeSigningConfig
metadata:
  name: releases
spec:
  description: Signed releases
  allowedPublishers:
    signingProfileVersionARNs:
      - arn:aws:signer:us-west-2:111122223333:/signing-profiles/releases/abcdef1234
  codeSigningPolicies:
    untrustedArtifactOnDeployment: Enforce
  tags:
    team: security
