# What AWS's API models don't say about permissions, by SDK package. An entry has the form of the
# key "iam" in generator.yaml, which docs/iam-policy.md describes.
apigatewayv2:
  actions: {GET: [Get*], POST: [Create*, TagResource], PUT: [Import*, Reimport*], PATCH: [Update*], DELETE: [Delete*, UntagResource]}
  # The same verbs reach REST APIs and the values of API keys.
  resources: ["arn:*:apigateway:*::/apis*", "arn:*:apigateway:*::/domainnames*", "arn:*:apigateway:*::/tags/*", "arn:*:apigateway:*::/vpclinks*"]
  passRoleTo: [apigateway.amazonaws.com]
  linkedRoles: [ops.apigateway.amazonaws.com]
  grants:
    AccessLogs:
      for: [CreateStage, UpdateStage]
      actions: [logs:CreateLogDelivery, logs:DeleteLogDelivery, logs:DescribeLogGroups, logs:DescribeResourcePolicies, logs:GetLogDelivery, logs:ListLogDeliveries, logs:UpdateLogDelivery]
    Certificates: {for: [CreateDomainName, UpdateDomainName], actions: [AddCertificateToDomain, RemoveCertificateFromDomain]}
    StageTags: {for: [CreateStage], actions: [TagResource], resources: ["arn:*:apigateway:*::/apis/*/stages"]}
cloudwatch: {prefix: cloudwatch}
cloudwatchlogs: {prefix: logs}
dynamodb:
  actions: {UpdateTable: [UpdateTable], CreateTableReplica: [UpdateTable], DeleteTableReplica: [UpdateTable]}
  linkedRoles: [contributorinsights.dynamodb.amazonaws.com, replication.dynamodb.amazonaws.com]
  grants:
    Encryption: {for: [CreateTable, UpdateTable], actions: [kms:CreateGrant, kms:Decrypt], when: {kms:ViaService: [dynamodb.*.amazonaws.com]}}
ec2:
  passRoleTo: [ec2.amazonaws.com, vpc-flow-logs.amazonaws.com]
  linkedRoles: [spot.amazonaws.com, transitgateway.amazonaws.com]
  createKey: ec2:CreateAction
  grants:
    Encryption:
      for: [RunInstances]
      actions: [kms:CreateGrant, kms:Decrypt, kms:DescribeKey, kms:GenerateDataKeyWithoutPlaintext, kms:ReEncryptFrom, kms:ReEncryptTo]
      when: {kms:ViaService: [ec2.*.amazonaws.com]}
    FlowLogs: {for: [CreateFlowLogs], actions: [logs:CreateLogDelivery, logs:DeleteLogDelivery]}
    PrivateDNS: {for: [CreateVpcEndpoint], actions: [route53:AssociateVPCWithHostedZone]}
    PublicImages: {for: [CreateLaunchTemplate*, RunInstances], actions: [ssm:GetParameters], resources: ["arn:*:ssm:*::parameter/aws/service/*"]}
  subjects:
    "*ssociateNatGatewayAddress": [natgateway/*]
    "*ssociateRouteTable": &associated [internet-gateway/*, subnet/*]
    "*tachInternetGateway": [internet-gateway/*]
    AcceptVpcPeeringConnection: [vpc-peering-connection/*]
    AssociateDhcpOptions: [vpc/*]
    AssociateSubnetCidrBlock: [subnet/*]
    AssociateVpcCidrBlock: [vpc/*]
    AuthorizeSecurityGroup*: [security-group/*]
    ModifyInstanceAttribute: [instance/*]
    ModifyInstanceCapacityReservationAttributes: [instance/*]
    ModifyInstancePlacement: [instance/*]
    ModifyTransitGateway: [transit-gateway/*]
    ModifyTransitGatewayVpcAttachment: [transit-gateway-attachment/*]
    ModifyVpcEndpoint: [vpc-endpoint/*]
    ReplaceNetworkAclAssociation: [subnet/*]
    ReplaceRouteTableAssociation: *associated
ecr:
  passRoleTo: [ecr.amazonaws.com, pullthroughcache.ecr.amazonaws.com]
  linkedRoles: [ecr.amazonaws.com, pullthroughcache.ecr.amazonaws.com]
  grants:
    Encryption: {for: [CreateRepository], actions: [kms:CreateGrant, kms:DescribeKey, kms:RetireGrant], when: {kms:ViaService: [ecr.*.amazonaws.com]}}
eks:
  passRoleTo: [capabilities.eks.amazonaws.com, ec2.amazonaws.com, eks-fargate-pods.amazonaws.com, eks.amazonaws.com, pods.eks.amazonaws.com]
  linkedRoles: [eks-fargate.amazonaws.com, eks-nodegroup.amazonaws.com, eks.amazonaws.com]
  grants:
    Checks: {for: [Create*], actions: [ec2:DescribeLaunchTemplateVersions, ec2:DescribeSubnets, iam:GetRole, iam:ListAttachedRolePolicies, kms:DescribeKey]}
  subjects: {DeleteAddon: [addon/*], UpdateAddon: [addon/*]}
elasticache:
  linkedRoles: [elasticache.amazonaws.com]
  grants:
    Checks: {for: [Create*], actions: [ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeTags, ec2:DescribeVpcEndpoints, ec2:DescribeVpcs]}
    Encryption: {for: [Create*], actions: [kms:CreateGrant, kms:Decrypt, kms:DescribeKey, kms:GenerateDataKey], when: {kms:ViaService: [elasticache.*.amazonaws.com]}}
    Endpoint:
      for: &serverless [CreateServerlessCache]
      actions: [ec2:CreateVpcEndpoint]
      resources: ["arn:*:ec2:*:*:vpc-endpoint/*"]
      when: {ec2:VpceServiceName: [com.amazonaws.elasticache.serverless.*]}
    EndpointNetwork: {for: *serverless, actions: [ec2:CreateVpcEndpoint], resources: ["arn:*:ec2:*:*:security-group/*", "arn:*:ec2:*:*:subnet/*", "arn:*:ec2:*:*:vpc/*"]}
    EndpointTags: {for: *serverless, actions: [ec2:CreateTags], when: {ec2:CreateAction: [CreateVpcEndpoint]}}
  subjects:
    DeleteCacheCluster: ["cluster:*"]
    DeleteReplicationGroup: ["replicationgroup:*"]
    DeleteServerlessCache: ["serverlesscache:*"]
    ModifyCacheCluster: ["cluster:*"]
    ModifyReplicationGroup: ["replicationgroup:*"]
    ModifyServerlessCache: ["serverlesscache:*"]
    ModifyUserGroup: ["usergroup:*"]
iam: {passRoleTo: [ec2.amazonaws.com]}
kms: {linkedRoles: [mrk.kms.amazonaws.com]}
lambda:
  actions: {GetLayerVersion: [GetLayerVersionByArn]}
  grants:
    Checks:
      for: &configure [CreateFunction, UpdateFunctionConfiguration]
      actions: [ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcs, ec2:GetSecurityGroupsForVpc, elasticfilesystem:DescribeMountTargets]
    Decryption: {for: [GetFunction], actions: [kms:Decrypt], when: &lambda {kms:ViaService: [lambda.*.amazonaws.com]}}
    Encryption: {for: *configure, actions: [kms:CreateGrant, kms:DescribeKey, kms:Encrypt, kms:GenerateDataKey], when: *lambda}
  subjects: {PutFunctionCodeSigningConfig: ["function:*"]}
rds:
  actions: {DeleteDBInstance: [DeleteDBInstance], DeleteTenantDatabase: [DeleteDBInstance]}
  passRoleTo: [directoryservice.rds.amazonaws.com, monitoring.rds.amazonaws.com, rds.amazonaws.com]
  linkedRoles: [rds.amazonaws.com]
  grants:
    Checks: {for: &databases [CreateDBCluster, CreateDBInstance], actions: [kms:DescribeKey]}
    Encryption:
      for: *databases
      actions: [kms:CreateGrant, kms:Decrypt, kms:GenerateDataKey]
      when: {kms:ViaService: [rds.*.amazonaws.com, secretsmanager.*.amazonaws.com]}
    FinalSnapshots: {for: &deletes [DeleteDBCluster, DeleteDBInstance], actions: [CreateDBClusterSnapshot, CreateDBSnapshot]}
    FinalSnapshotTags: {for: *deletes, actions: [AddTagsToResource], resources: ["arn:*:rds:*:*:cluster-snapshot:*", "arn:*:rds:*:*:snapshot:*"]}
    ManagedPasswords:
      for: *databases
      actions: [secretsmanager:CreateSecret, secretsmanager:RotateSecret, secretsmanager:TagResource]
      resources: ["arn:*:secretsmanager:*:*:secret:rds!*"]
    Tenants: {for: [CreateDBInstance], actions: [CreateTenantDatabase]}
  subjects:
    DeleteDBCluster: ["cluster:*"]
    ModifyDBCluster: ["cluster:*"]
    ModifyDBInstance: ["db:*"]
    RemoveFromGlobalCluster: ["cluster:*"]
resourcegroupstaggingapi: {prefix: tag}
s3:
  # S3 heeds a bucket's tags only while ABAC is enabled on it.
  unlimited: ["*"]
  actions:
    DeleteObject: [DeleteObjects]
    DeleteObjectVersion: [DeleteObjects]
    GetAccelerateConfiguration: [GetBucketAccelerateConfiguration]
    GetAnalyticsConfiguration: [GetBucketAnalytics*, ListBucketAnalytics*]
    GetBucketCORS: [GetBucketCors]
    GetBucketNotification: [GetBucketNotificationConfiguration]
    GetBucketObjectLockConfiguration: [GetObjectLockConfiguration]
    GetBucketPublicAccessBlock: [GetPublicAccessBlock]
    GetEncryptionConfiguration: [GetBucketEncryption]
    GetIntelligentTieringConfiguration: [GetBucketIntelligentTiering*, ListBucketIntelligentTiering*]
    GetInventoryConfiguration: [GetBucketInventory*, ListBucketInventory*]
    GetLifecycleConfiguration: [GetBucketLifecycleConfiguration]
    GetMetricsConfiguration: [GetBucketMetrics*, ListBucketMetrics*]
    GetReplicationConfiguration: [GetBucketReplication]
    ListAllMyBuckets: [ListBuckets]
    ListBucket: [HeadBucket, ListObjects, ListObjectsV2]
    ListBucketMultipartUploads: [ListMultipartUploads]
    ListBucketVersions: [ListObjectVersions]
    PutAccelerateConfiguration: [PutBucketAccelerateConfiguration]
    PutAnalyticsConfiguration: [PutBucketAnalytics*, DeleteBucketAnalytics*]
    PutBucketCORS: [PutBucketCors, DeleteBucketCors]
    PutBucketNotification: [PutBucketNotificationConfiguration]
    PutBucketObjectLockConfiguration: [PutObjectLockConfiguration]
    PutBucketOwnershipControls: [PutBucketOwnershipControls, DeleteBucketOwnershipControls]
    PutBucketPublicAccessBlock: [PutPublicAccessBlock, DeletePublicAccessBlock]
    PutBucketTagging: [PutBucketTagging, DeleteBucketTagging]
    PutEncryptionConfiguration: [PutBucketEncryption, DeleteBucketEncryption]
    PutIntelligentTieringConfiguration: [PutBucketIntelligentTiering*, DeleteBucketIntelligentTiering*]
    PutInventoryConfiguration: [PutBucketInventory*, DeleteBucketInventory*]
    PutLifecycleConfiguration: [PutBucketLifecycleConfiguration, DeleteBucketLifecycle]
    PutMetricsConfiguration: [PutBucketMetrics*, DeleteBucketMetrics*]
    PutReplicationConfiguration: [PutBucketReplication, DeleteBucketReplication]
  grants:
    CreateWithTags: {for: [CreateBucket], actions: [TagResource]}
s3control: {prefix: s3}
secretsmanager:
  grants:
    Encryption: {for: [CreateSecret], actions: [kms:Decrypt, kms:Encrypt, kms:GenerateDataKey], when: {kms:ViaService: [secretsmanager.*.amazonaws.com]}}
