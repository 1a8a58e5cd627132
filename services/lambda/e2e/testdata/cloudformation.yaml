# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Alias:
  type: AWS::Lambda::Alias
  identifier: [AliasArn]
  createOnly: [Name, FunctionName]
  actions: [codedeploy:CreateDeployment, codedeploy:GetDeployment, codedeploy:GetDeploymentConfig,
    codedeploy:GetDeploymentGroup, codedeploy:StopDeployment, lambda:CreateAlias, lambda:DeleteAlias,
    lambda:DeleteProvisionedConcurrencyConfig, lambda:GetAlias, lambda:GetProvisionedConcurrencyConfig,
    lambda:PutProvisionedConcurrencyConfig, lambda:UpdateAlias]
  names: {AliasArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [codedeploy:CreateDeployment, codedeploy:GetDeployment, codedeploy:GetDeploymentConfig,
        codedeploy:GetDeploymentGroup, codedeploy:StopDeployment]
      because: CloudFormation can shift traffic with CodeDeploy. An Alias sets its weights itself.
CodeSigningConfig:
  type: AWS::Lambda::CodeSigningConfig
  identifier: [CodeSigningConfigArn]
  actions: [lambda:CreateCodeSigningConfig, lambda:DeleteCodeSigningConfig, lambda:GetCodeSigningConfig,
    lambda:ListTags, lambda:TagResource, lambda:UntagResource, lambda:UpdateCodeSigningConfig]
  names: {CodeSigningConfigArn: status.ackResourceMetadata.arn}
EventSourceMapping:
  type: AWS::Lambda::EventSourceMapping
  identifier: [Id]
  createOnly: [EventSourceArn, StartingPosition, StartingPositionTimestamp, SelfManagedEventSource]
  actions: [kms:Decrypt, kms:DescribeKey, kms:GenerateDataKey, lambda:CreateEventSourceMapping,
    lambda:DeleteEventSourceMapping, lambda:GetEventSourceMapping, lambda:ListTags, lambda:TagResource,
    lambda:UntagResource, lambda:UpdateEventSourceMapping]
  names: {Id: status.uuid}
  reasons:
    - for: [createOnly spec.queues, createOnly spec.topics]
      because: UpdateEventSourceMapping has no member for them. CloudFormation accepts an edit of the topic and
        changes nothing (aws-cloudformation/cloudformation-coverage-roadmap#2140).
    - for: [createOnly spec.amazonManagedKafkaEventSourceConfig.consumerGroupID,
        createOnly spec.selfManagedKafkaEventSourceConfig.consumerGroupID,
        createOnly spec.selfManagedKafkaEventSourceConfig.consumptionMode]
      because: The API reference says that they cannot change once the mapping exists.
Function:
  type: AWS::Lambda::Function
  identifier: [FunctionName]
  createOnly: [FunctionName, PackageType, TenancyConfig]
  conditionalCreateOnly: [DurableConfig]
  writeOnly: [SnapStart, SnapStart/ApplyOn, Code/ImageUri, Code/S3Bucket, Code/S3Key, Code/S3ObjectVersion,
    Code/ZipFile, Code/SourceKMSKeyArn, Code/S3ObjectStorageMode, PublishToLatestPublished]
  # With those of AWS::Lambda::Permission.
  actions: [ec2:DescribeNetworkInterfaces, ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcs,
    lambda:AddPermission, lambda:GetPolicy, lambda:RemovePermission,
    elasticfilesystem:DescribeMountTargets, iam:PassRole, kms:CreateGrant, kms:Decrypt, kms:Encrypt,
    kms:GenerateDataKey, lambda:CreateFunction, lambda:DeleteFunction, lambda:DeleteFunctionCodeSigningConfig,
    lambda:DeleteFunctionConcurrency, lambda:GetCodeSigningConfig, lambda:GetFunction,
    lambda:GetFunctionCodeSigningConfig, lambda:GetFunctionRecursionConfig, lambda:GetFunctionScalingConfig,
    lambda:GetLayerVersion, lambda:GetRuntimeManagementConfig, lambda:PassCapacityProvider, lambda:PublishVersion,
    lambda:PutFunctionCodeSigningConfig, lambda:PutFunctionConcurrency, lambda:PutFunctionRecursionConfig,
    lambda:PutFunctionScalingConfig, lambda:PutRuntimeManagementConfig, lambda:TagResource, lambda:UntagResource,
    lambda:UpdateFunctionCode, lambda:UpdateFunctionConfiguration, s3:GetObject, s3:GetObjectVersion,
    s3files:ListMountTargets]
  names: {FunctionName: spec.name}
  reasons:
    - for: [ec2:DescribeNetworkInterfaces]
      because: Only the delete handler lists it. DeleteFunction leaves network interfaces to Lambda, and the
        controller does not wait for them.
    - for: [lambda:GetFunctionRecursionConfig, lambda:GetFunctionScalingConfig, lambda:GetRuntimeManagementConfig,
        lambda:PutFunctionRecursionConfig, lambda:PutFunctionScalingConfig, lambda:PutRuntimeManagementConfig,
        writeOnly PublishToLatestPublished]
      because: Recursion, scaling, runtime management and $LATEST.PUBLISHED are not offered.
    - for: [s3:GetObject, s3:GetObjectVersion]
      because: They read your data, so docs/iam-policy.md has you grant them on the buckets that hold packages.
    - for: [writeOnly SnapStart, writeOnly SnapStart/ApplyOn]
      because: GetFunction reports it. CloudFormation shows that reply under another name, SnapStartResponse.
    - for: [writeOnly spec.code]
      because: CloudFormation lists each of its members instead.
    - for: [writeOnly spec.publish]
      because: It is an option of the call that sends the code, and CloudFormation does not offer it.
FunctionURLConfig:
  type: AWS::Lambda::Url
  identifier: [FunctionArn]
  createOnly: [TargetFunctionArn, Qualifier]
  actions: [lambda:CreateFunctionUrlConfig, lambda:DeleteFunctionUrlConfig, lambda:GetFunctionUrlConfig,
    lambda:UpdateFunctionUrlConfig]
  names: {TargetFunctionArn: spec.functionName}
  reasons:
    - for: [identifier FunctionArn]
      because: That is the function's ARN with the qualifier, which spec has as two fields.
LayerVersion:
  type: AWS::Lambda::LayerVersion
  identifier: [LayerVersionArn]
  createOnly: [CompatibleRuntimes, LicenseInfo, CompatibleArchitectures, LayerName, Description, Content]
  writeOnly: [Content]
  actions: [lambda:DeleteLayerVersion, lambda:GetLayerVersion, lambda:PublishLayerVersion, s3:GetObject,
    s3:GetObjectVersion]
  names: {LayerVersionArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [s3:GetObject, s3:GetObjectVersion]
      because: They read your data, so docs/iam-policy.md has you grant them on the buckets that hold packages.
Version:
  type: AWS::Lambda::Version
  identifier: [FunctionArn]
  createOnly: [FunctionName, Description, CodeSha256, ProvisionedConcurrencyConfig, RuntimePolicy]
  actions: [lambda:DeleteFunction, lambda:GetFunctionConfiguration, lambda:GetFunctionScalingConfig,
    lambda:GetProvisionedConcurrencyConfig, lambda:GetRuntimeManagementConfig, lambda:ListVersionsByFunction,
    lambda:PublishVersion, lambda:PutFunctionScalingConfig, lambda:PutProvisionedConcurrencyConfig,
    lambda:PutRuntimeManagementConfig]
  names: {FunctionArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [createOnly ProvisionedConcurrencyConfig]
      because: PutProvisionedConcurrencyConfig changes it on a version that exists.
    - for: [createOnly RuntimePolicy, lambda:GetFunctionScalingConfig, lambda:GetRuntimeManagementConfig,
        lambda:PutFunctionScalingConfig, lambda:PutRuntimeManagementConfig]
      because: Scaling and runtime management are not offered.
    - for: [createOnly spec.revisionID, writeOnly spec.revisionID]
      because: It is a precondition of PublishVersion, and CloudFormation does not offer it.
