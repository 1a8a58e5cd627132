# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
linkedRoles: [wafv2.amazonaws.com]
actions:
  GetWebACL: [GetWebACL, GetWebACLForResource]
  GetWebACLForResource: [GetWebACLForResource]
grants:
  Associate:
    for: [AssociateWebACL, DisassociateWebACL]
    actions: [amplify:AssociateWebACL, amplify:DisassociateWebACL, apigateway:SetWebACL, apprunner:AssociateWebAcl,
      apprunner:DisassociateWebAcl, appsync:AssociateWebACL, appsync:DisassociateWebACL, appsync:SetWebACL,
      bedrock-agentcore:GatewayAssociateWebACL, bedrock-agentcore:GatewayDisassociateWebACL,
      cognito-idp:AssociateWebACL, cognito-idp:DisassociateWebACL, ec2:AssociateVerifiedAccessInstanceWebAcl,
      ec2:DisassociateVerifiedAccessInstanceWebAcl, elasticloadbalancing:CreateWebACLAssociation,
      elasticloadbalancing:DeleteWebACLAssociation, elasticloadbalancing:SetWebACL]
  ReadAssociation:
    for: [GetWebACLForResource]
    actions: [amplify:GetWebACLForResource, apprunner:DescribeWebAclForService, appsync:GetWebACLForResource,
      bedrock-agentcore:GatewayGetWebACLForResource, cognito-idp:GetWebACLForResource,
      ec2:DescribeVerifiedAccessInstanceWebAclAssociations, ec2:GetVerifiedAccessInstanceWebAcl,
      elasticloadbalancing:GetLoadBalancerWebACL]
  ListAssociations:
    for: [ListResourcesForWebACL]
    actions: [cognito-idp:ListResourcesForWebACL]
  Logging:
    for: [PutLoggingConfiguration, DeleteLoggingConfiguration]
    actions: [firehose:ListDeliveryStreams, logs:CreateLogDelivery, logs:DeleteLogDelivery, logs:DescribeLogGroups,
      logs:DescribeResourcePolicies]
