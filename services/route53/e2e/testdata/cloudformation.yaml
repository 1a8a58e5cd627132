# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
HealthCheck:
  type: AWS::Route53::HealthCheck
  identifier: [HealthCheckId]
  createOnly: [HealthCheckConfig/Type, HealthCheckConfig/MeasureLatency, HealthCheckConfig/RequestInterval]
  actions: [cloudwatch:DescribeAlarms, route53-recovery-control-config:DescribeRoutingControl,
    route53:ChangeTagsForResource, route53:CreateHealthCheck, route53:DeleteHealthCheck, route53:GetHealthCheck,
    route53:ListTagsForResource, route53:UpdateHealthCheck]
HostedZone:
  type: AWS::Route53::HostedZone
  identifier: [Id]
  createOnly: [Name]
  actions: [ec2:DescribeVpcs, route53:AssociateVPCWithHostedZone, route53:ChangeTagsForResource,
    route53:CreateHostedZone, route53:CreateQueryLoggingConfig, route53:DeleteHostedZone,
    route53:DeleteQueryLoggingConfig, route53:DisassociateVPCFromHostedZone, route53:GetChange, route53:GetHostedZone,
    route53:ListQueryLoggingConfigs, route53:ListTagsForResource, route53:UpdateHostedZoneComment,
    route53:UpdateHostedZoneFeatures]
RecordSet:
  type: AWS::Route53::RecordSet
  identifier: [Id]
  createOnly: [HostedZoneName, Name, HostedZoneId]
