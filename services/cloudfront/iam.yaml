# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
actions:
  CreateDistribution: [CreateDistributionWithTags]
  CreateDistributionWithTags: [CreateDistributionWithTags]
linkedRoles: [vpcorigin.cloudfront.amazonaws.com, replicator.lambda.amazonaws.com, logger.cloudfront.amazonaws.com]
grants:
  DistributionChecks:
    for: &configure [CreateDistributionWithTags, UpdateDistribution]
    actions: [acm:DescribeCertificate, acm:ListCertificates, wafv2:GetWebACL]
  LambdaAtEdge:
    for: *configure
    actions: [lambda:DisableReplication*, lambda:EnableReplication*, lambda:GetFunction]
  TenantChecks:
    for: [CreateDistributionTenant, UpdateDistributionTenant]
    actions: [acm:DescribeCertificate, acm:RequestCertificate, wafv2:GetWebACL]
  VPCOriginChecks:
    for: [CreateVpcOrigin, UpdateVpcOrigin, DeleteVpcOrigin]
    actions: [ec2:DescribeInstances, ec2:DescribeInternetGateways, elasticloadbalancing:DescribeLoadBalancers]
