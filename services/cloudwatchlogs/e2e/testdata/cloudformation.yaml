# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
LogGroup:
  type: AWS::Logs::LogGroup
  identifier: [LogGroupName]
  createOnly: [LogGroupName]
  actions: [firehose:TagDeliveryStream, logs:AssociateKmsKey, logs:CreateLogDelivery, logs:CreateLogGroup,
    logs:DeleteDataProtectionPolicy, logs:DeleteLogGroup, logs:DeleteRetentionPolicy, logs:DescribeLogGroups,
    logs:DescribeResourcePolicies, logs:DisassociateKmsKey, logs:GetDataProtectionPolicy, logs:ListTagsForResource,
    logs:PutDataProtectionPolicy, logs:PutResourcePolicy, logs:PutRetentionPolicy, logs:TagResource, logs:UntagResource,
    s3:REST.PUT.OBJECT]
  names: {LogGroupName: spec.name}
  reasons:
    - for: [createOnly spec.logGroupClass]
      because: The API reference says that the class cannot be changed, and no operation takes it.
    - for: [firehose:TagDeliveryStream, logs:CreateLogDelivery, logs:DescribeResourcePolicies, logs:PutResourcePolicy,
        s3:REST.PUT.OBJECT]
      because: Only a data protection policy that sends its findings somewhere needs them. The service's page says to add them.
MetricFilter:
  type: AWS::Logs::MetricFilter
  identifier: [LogGroupName, FilterName]
  createOnly: [FilterName, LogGroupName]
  actions: [logs:DeleteMetricFilter, logs:DescribeMetricFilters, logs:PutMetricFilter]
