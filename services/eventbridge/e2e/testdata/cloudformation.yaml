# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Archive:
  type: AWS::Events::Archive
  identifier: [ArchiveName]
  createOnly: [ArchiveName, SourceArn]
  actions: [events:CreateArchive, events:DeleteArchive, events:DescribeArchive, events:UpdateArchive, kms:Decrypt,
    kms:DescribeKey, kms:GenerateDataKey, kms:ReEncryptFrom, kms:ReEncryptTo]
  names: {ArchiveName: spec.name, SourceArn: spec.eventSourceARN}
Endpoint:
  type: AWS::Events::Endpoint
  identifier: [Name]
  createOnly: [Name]
  actions: [events:CreateEndpoint, events:DeleteEndpoint, events:DescribeEndpoint, events:UpdateEndpoint, iam:PassRole,
    route53:GetHealthCheck]
EventBus:
  type: AWS::Events::EventBus
  identifier: [Name]
  createOnly: [Name]
  writeOnly: [EventSourceName]
  actions: [events:CreateEventBus, events:DeleteEventBus, events:DescribeEventBus, events:ListTagsForResource,
    events:PutPermission, events:RemovePermission, events:TagResource, events:UntagResource, events:UpdateEventBus,
    kms:Decrypt, kms:DescribeKey, kms:Encrypt, kms:GenerateDataKey, kms:GenerateDataKeyWithoutPlaintext, kms:ReEncrypt,
    kms:ReEncryptFrom, kms:ReEncryptTo]
  reasons:
    - for: [createOnly spec.eventSourceName]
      because: only CreateEventBus takes it
    - for: [kms:ReEncrypt]
      because: IAM has no such action, only ReEncryptFrom and ReEncryptTo
Rule:
  type: AWS::Events::Rule
  identifier: [Arn]
  createOnly: [Name]
  conditionalCreateOnly: [EventBusName]
  actions: [events:DeleteRule, events:DescribeRule, events:ListTagsForResource, events:ListTargetsByRule,
    events:PutRule, events:PutTargets, events:RemoveTargets, events:TagResource, events:UntagResource, iam:PassRole]
