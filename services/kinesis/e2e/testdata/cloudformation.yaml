# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Stream:
  type: AWS::Kinesis::Stream
  identifier: [Name]
  createOnly: [Name]
  writeOnly: [WarmThroughputMiBps]
  actions: [kinesis:AddTagsToStream, kinesis:CreateStream, kinesis:DecreaseStreamRetentionPeriod, kinesis:DeleteStream,
    kinesis:DescribeStreamSummary, kinesis:DisableEnhancedMonitoring, kinesis:EnableEnhancedMonitoring,
    kinesis:IncreaseStreamRetentionPeriod, kinesis:ListTagsForResource, kinesis:ListTagsForStream,
    kinesis:RemoveTagsFromStream, kinesis:StartStreamEncryption, kinesis:StopStreamEncryption, kinesis:TagResource,
    kinesis:UntagResource, kinesis:UpdateMaxRecordSize, kinesis:UpdateShardCount, kinesis:UpdateStreamMode,
    kinesis:UpdateStreamWarmThroughput]
  reasons:
    - for: [kinesis:ListTagsForResource, kinesis:TagResource, kinesis:UntagResource]
      because: the stream's own operations on tags do the same
