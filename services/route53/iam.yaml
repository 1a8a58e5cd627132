# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
grants:
  VPCs: {for: [AssociateVPCWithHostedZone, CreateHostedZone, DisassociateVPCFromHostedZone], actions: [ec2:DescribeVpcs]}
  Watched:
    for: [CreateHealthCheck, UpdateHealthCheck]
    actions: [cloudwatch:DescribeAlarms, route53-recovery-control-config:DescribeRoutingControl]
