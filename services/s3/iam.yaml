# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
# S3 heeds a bucket's tags only while ABAC is enabled on it.
unlimited: ["*"]
actions:
  DeleteObject: [DeleteObject, DeleteObjects]
  DeleteObjectVersion: [DeleteObject, DeleteObjects]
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
  s3express:ListAllMyDirectoryBuckets: [ListDirectoryBuckets]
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
  # S3 checks actions of another prefix for a directory bucket. Its session allows reading or deleting objects.
  ReadDirectoryBuckets:
    for: [HeadBucket]
    actions: [s3express:GetBucketPolicy, s3express:GetEncryptionConfiguration, s3express:GetInventoryConfiguration,
      s3express:GetLifecycleConfiguration, s3express:GetMetricsConfiguration, s3express:ListTagsForResource]
    resources: &directoryBuckets ["arn:*:s3express:*:*:bucket/*"]
  FindDirectoryBuckets:
    for: [HeadBucket]
    actions: [s3express:CreateSession]
    resources: *directoryBuckets
    when: {s3express:SessionMode: [ReadOnly]}
  WriteDirectoryBuckets:
    for: [CreateBucket]
    actions: [s3express:CreateBucket, s3express:CreateSession, s3express:DeleteBucket, s3express:DeleteBucketPolicy,
      s3express:PutBucketPolicy, s3express:PutEncryptionConfiguration, s3express:PutInventoryConfiguration,
      s3express:PutLifecycleConfiguration, s3express:PutMetricsConfiguration, s3express:TagResource,
      s3express:UntagResource]
    resources: *directoryBuckets
