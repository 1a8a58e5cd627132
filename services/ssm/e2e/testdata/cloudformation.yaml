# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Document:
  type: AWS::SSM::Document
  identifier: [Name]
  createOnly: [Name, DocumentType]
  conditionalCreateOnly: [Content, Attachments, VersionName, DocumentFormat, TargetType, Requires]
  writeOnly: [UpdateMethod, Attachments]
  actions: [iam:PassRole, s3:GetObject, ssm:AddTagsToResource, ssm:CreateDocument, ssm:DeleteDocument,
    ssm:DescribeDocument, ssm:GetDocument, ssm:ListTagsForResource, ssm:RemoveTagsFromResource, ssm:UpdateDocument,
    ssm:UpdateDocumentDefaultVersion]
Parameter:
  type: AWS::SSM::Parameter
  identifier: [Name]
  createOnly: [Name]
  writeOnly: [Description, Tier, AllowedPattern, Policies]
  actions: [ssm:AddTagsToResource, ssm:DeleteParameter, ssm:GetParameters, ssm:ListTagsForResource, ssm:PutParameter,
    ssm:RemoveTagsFromResource]
PatchBaseline:
  type: AWS::SSM::PatchBaseline
  identifier: [Id]
  createOnly: [OperatingSystem]
  actions: [ssm:AddTagsToResource, ssm:CreatePatchBaseline, ssm:DeletePatchBaseline,
    ssm:DeregisterPatchBaselineForPatchGroup, ssm:GetDefaultPatchBaseline, ssm:GetPatchBaseline,
    ssm:ListTagsForResource, ssm:RegisterDefaultPatchBaseline, ssm:RegisterPatchBaselineForPatchGroup,
    ssm:RemoveTagsFromResource, ssm:UpdatePatchBaseline]
ResourceDataSync:
  type: AWS::SSM::ResourceDataSync
  identifier: [SyncName]
  createOnly: [KMSKeyArn, SyncFormat, BucketPrefix, SyncName, BucketRegion, BucketName, S3Destination, SyncType]
  actions: [ssm:CreateResourceDataSync, ssm:DeleteResourceDataSync, ssm:ListResourceDataSync,
    ssm:UpdateResourceDataSync]
