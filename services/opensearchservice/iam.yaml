# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
passRoleTo: [es.amazonaws.com, opensearchservice.amazonaws.com]
linkedRoles: [opensearchservice.amazonaws.com]
grants:
  Checks:
    for: [Create*, Update*]
    actions: [acm:DescribeCertificate, ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcs, iam:GetRole,
      kms:DescribeKey]
  Encryption:
    for: [CreateDomain, UpdateDomainConfig]
    actions: [kms:CreateGrant]
    when: {kms:ViaService: [es.*.amazonaws.com]}
