# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Backup: {}
GlobalTable: {} # AWS::DynamoDB::GlobalTable is of the later version, 2019.11.21.
Table:
  type: AWS::DynamoDB::Table
  identifier: [TableName]
  createOnly: [TableName, ImportSourceSpecification]
  conditionalCreateOnly: [KeySchema]
  writeOnly: [ImportSourceSpecification]
  # With those of AWS::DynamoDB::GlobalTable, which is a table with tableReplicas.
  actions: [application-autoscaling:DeleteScalingPolicy, application-autoscaling:DeleteScheduledAction,
    application-autoscaling:DeregisterScalableTarget, application-autoscaling:Describe*,
    application-autoscaling:PutScalingPolicy, application-autoscaling:PutScheduledAction,
    application-autoscaling:RegisterScalableTarget, cloudwatch:PutMetricData, dynamodb:AssociateTableReplica,
    dynamodb:BatchWriteItem, dynamodb:CreateTable, dynamodb:CreateTableReplica, dynamodb:DeleteItem,
    dynamodb:DeleteResourcePolicy, dynamodb:DeleteTable, dynamodb:DeleteTableReplica, dynamodb:Describe*,
    dynamodb:DescribeContinuousBackups, dynamodb:DescribeContributorInsights, dynamodb:DescribeImport,
    dynamodb:DescribeKinesisStreamingDestination, dynamodb:DescribeTable, dynamodb:DescribeTimeToLive,
    dynamodb:DisableKinesisStreamingDestination, dynamodb:EnableKinesisStreamingDestination, dynamodb:GetItem,
    dynamodb:GetResourcePolicy, dynamodb:ImportTable, dynamodb:ListTagsOfResource, dynamodb:PutItem,
    dynamodb:PutResourcePolicy, dynamodb:Query, dynamodb:Scan, dynamodb:TagResource, dynamodb:UntagResource,
    dynamodb:UpdateContinuousBackups, dynamodb:UpdateContributorInsights, dynamodb:UpdateItem,
    dynamodb:UpdateKinesisStreamingDestination, dynamodb:UpdateTable, dynamodb:UpdateTableReplicaAutoScaling,
    dynamodb:UpdateTimeToLive, iam:CreateServiceLinkedRole, kinesis:DescribeStream, kinesis:ListStreams,
    kinesis:PutRecords, kms:CreateGrant, kms:Decrypt, kms:DescribeKey, kms:Encrypt, kms:ListAliases, kms:RevokeGrant,
    logs:CreateLogGroup, logs:CreateLogStream, logs:DescribeLogGroups, logs:DescribeLogStreams, logs:PutLogEvents,
    logs:PutRetentionPolicy, s3:GetObject, s3:GetObjectMetadata, s3:ListBucket]
  reasons:
    - for: [createOnly ImportSourceSpecification, writeOnly ImportSourceSpecification, dynamodb:DescribeImport,
        dynamodb:ImportTable, logs:CreateLogGroup, logs:CreateLogStream, logs:DescribeLogGroups, logs:DescribeLogStreams,
        logs:PutLogEvents, logs:PutRetentionPolicy, s3:GetObject, s3:GetObjectMetadata, s3:ListBucket]
      because: An import from S3, which logs to CloudWatch, is not offered.
    - for: [createOnly spec.localSecondaryIndexes]
      because: Only CreateTable takes local indexes. UpdateTable has no member for them.
    - for: [dynamodb:DescribeKinesisStreamingDestination, dynamodb:DisableKinesisStreamingDestination,
        dynamodb:EnableKinesisStreamingDestination, dynamodb:UpdateKinesisStreamingDestination, kinesis:DescribeStream,
        kinesis:ListStreams, kinesis:PutRecords]
      because: Kinesis destinations are not offered.
    - for: [dynamodb:BatchWriteItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query,
        dynamodb:Scan, dynamodb:UpdateItem]
      because: Adding a replica needs them. They reach the data, so docs/iam-policy.md has users grant them by table.
    - for: [dynamodb:AssociateTableReplica]
      because: A replica of another account's table (GlobalTableSourceArn) is not offered.
    - for: [kms:ListAliases, kms:RevokeGrant]
      because: The controller looks an alias up with kms:DescribeKey, and revokes no grant itself.
    - for: [application-autoscaling:DeleteScalingPolicy, application-autoscaling:DeleteScheduledAction,
        application-autoscaling:DeregisterScalableTarget, application-autoscaling:Describe*,
        application-autoscaling:PutScalingPolicy, application-autoscaling:PutScheduledAction,
        application-autoscaling:RegisterScalableTarget, cloudwatch:PutMetricData,
        dynamodb:UpdateTableReplicaAutoScaling]
      because: A Table sets no auto scaling and publishes no metric. A ScalableTarget and a ScalingPolicy scale it.
    - for: [dynamodb:Describe*]
      because: The policy names each operation that the controller calls, and DescribeLimits.
