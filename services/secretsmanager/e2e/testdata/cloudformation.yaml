# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Secret:
  type: AWS::SecretsManager::Secret
  identifier: [Id]
  createOnly: [Name]
  writeOnly: [SecretString, GenerateSecretString]
  # With those of AWS::SecretsManager::ResourcePolicy and RotationSchedule.
  actions: [iam:PassRole, lambda:InvokeFunction, secretsmanager:CancelRotateSecret, secretsmanager:DeleteResourcePolicy,
    secretsmanager:GetResourcePolicy, secretsmanager:PutResourcePolicy, secretsmanager:RotateSecret,
    secretsmanager:CreateSecret, secretsmanager:DeleteSecret, secretsmanager:DescribeSecret,
    secretsmanager:GetRandomPassword, secretsmanager:GetSecretValue, secretsmanager:RemoveRegionsFromReplication,
    secretsmanager:ReplicateSecretToRegions, secretsmanager:TagResource, secretsmanager:UntagResource,
    secretsmanager:UpdateSecret]
  names: {Id: status.ackResourceMetadata.arn}
  reasons:
    - for: [writeOnly GenerateSecretString, secretsmanager:GetRandomPassword]
      because: the value comes from a Kubernetes Secret, and is never generated
    - for: [secretsmanager:GetSecretValue]
      because: the controller never reads a value back
    - for: [writeOnly spec.secretBinary, writeOnly spec.forceOverwriteReplicaSecret]
      because: CloudFormation has neither, and DescribeSecret shows neither
    - for: [writeOnly spec.blockPublicPolicy]
      because: CloudFormation has it on AWS::SecretsManager::ResourcePolicy, where it is write-only too
    - for: [iam:PassRole]
      because: only the rotation of a partner's secret takes a role, and that is not offered
