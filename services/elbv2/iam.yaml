# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
linkedRoles: [elasticloadbalancing.amazonaws.com]
grants:
  Network:
    for: [CreateLoadBalancer, SetSubnets, SetSecurityGroups, ModifyIpPools, CreateTargetGroup, RegisterTargets]
    actions: [ec2:DescribeAccountAttributes, ec2:DescribeAddresses, ec2:DescribeCoipPools, ec2:DescribeInstances,
      ec2:DescribeInternetGateways, ec2:DescribeIpamPools, ec2:DescribeSecurityGroups, ec2:DescribeSubnets,
      ec2:DescribeVpcs, ec2:GetCoipPoolUsage, ec2:GetSecurityGroupsForVpc]
  Cognito:
    for: [CreateListener, ModifyListener, CreateRule, ModifyRule]
    actions: [cognito-idp:DescribeUserPoolClient]
