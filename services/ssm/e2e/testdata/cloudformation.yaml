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
  reasons:
    - for: [iam:PassRole, s3:GetObject]
      because: they are for the roles and the attachments that a document names, which docs/iam-policy.md leaves to the user
    - for: [writeOnly UpdateMethod]
      because: every edit is a new version
Parameter:
  type: AWS::SSM::Parameter
  identifier: [Name]
  createOnly: [Name]
  writeOnly: [Description, Tier, AllowedPattern, Policies]
  actions: [ssm:AddTagsToResource, ssm:DeleteParameter, ssm:GetParameters, ssm:ListTagsForResource, ssm:PutParameter,
    ssm:RemoveTagsFromResource]
  reasons:
    - for: [createOnly spec.type]
      because: it is immutable in ACK, and a change could store a SecureString in the clear
    - for: [ssm:GetParameters]
      because: GetParameter reads the value
    - for: [writeOnly AllowedPattern, writeOnly Description, writeOnly Policies, writeOnly Tier]
      because: DescribeParameters shows them
    - for: [writeOnly spec.secretValue]
      because: a value from a Secret is never read back
PatchBaseline:
  type: AWS::SSM::PatchBaseline
  identifier: [Id]
  createOnly: [OperatingSystem]
  actions: [ssm:AddTagsToResource, ssm:CreatePatchBaseline, ssm:DeletePatchBaseline,
    ssm:DeregisterPatchBaselineForPatchGroup, ssm:GetDefaultPatchBaseline, ssm:GetPatchBaseline,
    ssm:ListTagsForResource, ssm:RegisterDefaultPatchBaseline, ssm:RegisterPatchBaselineForPatchGroup,
    ssm:RemoveTagsFromResource, ssm:UpdatePatchBaseline]
  names:
    Id: status.baselineID
  reasons:
    - for: [createOnly spec.clientToken, writeOnly spec.clientToken]
      because: it is the token of the create, which ACK has in spec
    - for: [ssm:DeregisterPatchBaselineForPatchGroup,
        ssm:GetDefaultPatchBaseline,
        ssm:RegisterDefaultPatchBaseline,
        ssm:RegisterPatchBaselineForPatchGroup]
      because: a PatchBaseline registers for no patch group and as no default, as in ACK
ResourceDataSync:
  type: AWS::SSM::ResourceDataSync
  identifier: [SyncName]
  createOnly: [KMSKeyArn, SyncFormat, BucketPrefix, SyncName, BucketRegion, BucketName, S3Destination, SyncType]
  actions: [ssm:CreateResourceDataSync, ssm:DeleteResourceDataSync, ssm:ListResourceDataSync,
    ssm:UpdateResourceDataSync]
  names:
    BucketName: spec.s3Destination.bucketName
    BucketPrefix: spec.s3Destination.prefix
    BucketRegion: spec.s3Destination.region
    KMSKeyArn: spec.s3Destination.awsKMSKeyARN
    SyncFormat: spec.s3Destination.syncFormat
  reasons:
    - for: [createOnly spec.syncSource.awsOrganizationsSource.organizationSourceType,
        createOnly spec.syncSource.sourceType]
      because: the docs of UpdateResourceDataSync say that the account options cannot change
