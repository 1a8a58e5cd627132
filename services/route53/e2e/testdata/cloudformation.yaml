# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
HealthCheck:
  type: AWS::Route53::HealthCheck
  identifier: [HealthCheckId]
  createOnly: [HealthCheckConfig/Type, HealthCheckConfig/MeasureLatency, HealthCheckConfig/RequestInterval]
  actions: [cloudwatch:DescribeAlarms, route53-recovery-control-config:DescribeRoutingControl,
    route53:ChangeTagsForResource, route53:CreateHealthCheck, route53:DeleteHealthCheck, route53:GetHealthCheck,
    route53:ListTagsForResource, route53:UpdateHealthCheck]
  names:
    HealthCheckId: status.id
  reasons:
    - for: [createOnly spec.healthCheckConfig.routingControlARN]
      because: UpdateHealthCheck has no member for it
HostedZone:
  type: AWS::Route53::HostedZone
  identifier: [Id]
  createOnly: [Name]
  actions: [ec2:DescribeVpcs, route53:AssociateVPCWithHostedZone, route53:ChangeTagsForResource,
    route53:CreateHostedZone, route53:CreateQueryLoggingConfig, route53:DeleteHostedZone,
    route53:DeleteQueryLoggingConfig, route53:DisassociateVPCFromHostedZone, route53:GetChange, route53:GetHostedZone,
    route53:ListQueryLoggingConfigs, route53:ListTagsForResource, route53:UpdateHostedZoneComment,
    route53:UpdateHostedZoneFeatures]
  reasons:
    - for: [createOnly spec.delegationSetID, createOnly spec.hostedZoneConfig.privateZone]
      because: only CreateHostedZone takes them
    - for: [route53:CreateQueryLoggingConfig,
        route53:DeleteQueryLoggingConfig,
        route53:ListQueryLoggingConfigs,
        route53:UpdateHostedZoneFeatures]
      because: a HostedZone has no query logging and no features, as in ACK
RecordSet:
  type: AWS::Route53::RecordSet
  identifier: [Id]
  createOnly: [HostedZoneName, Name, HostedZoneId]
  reasons:
    - for: [identifier Id, createOnly spec.recordType, createOnly spec.setIdentifier]
      because: Route 53 gives a record set no id, and tells one by its zone, name, type and set identifier
    - for: [createOnly HostedZoneName]
      because: the zone is given by its id, as in ACK
