# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
CompositeAlarm:
  type: AWS::CloudWatch::CompositeAlarm
  identifier: [AlarmName]
  createOnly: [AlarmName]
  actions: [cloudwatch:DeleteAlarms, cloudwatch:DescribeAlarms, cloudwatch:ListTagsForResource,
    cloudwatch:PutCompositeAlarm, cloudwatch:TagResource, cloudwatch:UntagResource]
  names: {AlarmName: spec.name}
Dashboard:
  type: AWS::CloudWatch::Dashboard
  identifier: [DashboardName]
  createOnly: [DashboardName]
  actions: [cloudwatch:DeleteDashboards, cloudwatch:GetDashboard, cloudwatch:ListTagsForResource,
    cloudwatch:PutDashboard, cloudwatch:TagResource, cloudwatch:UntagResource]
MetricAlarm:
  type: AWS::CloudWatch::Alarm
  identifier: [AlarmName]
  createOnly: [AlarmName]
  actions: [cloudwatch:DeleteAlarms, cloudwatch:DescribeAlarms, cloudwatch:ListTagsForResource,
    cloudwatch:PutMetricAlarm, cloudwatch:TagResource, cloudwatch:UntagResource]
  names: {AlarmName: spec.name}
MetricStream:
  type: AWS::CloudWatch::MetricStream
  identifier: [Name]
  createOnly: [Name]
  actions: [cloudwatch:DeleteMetricStream, cloudwatch:GetMetricStream, cloudwatch:ListTagsForResource,
    cloudwatch:PutMetricStream, cloudwatch:TagResource, cloudwatch:UntagResource, iam:PassRole]
