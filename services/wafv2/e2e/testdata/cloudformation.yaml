# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
IPSet:
  type: AWS::WAFv2::IPSet
  identifier: [Name, Id, Scope]
  createOnly: [Name, Scope]
  actions: [wafv2:CreateIPSet, wafv2:DeleteIPSet, wafv2:GetIPSet, wafv2:ListTagsForResource, wafv2:TagResource,
    wafv2:UntagResource, wafv2:UpdateIPSet]
  reasons:
    - for: [createOnly spec.ipAddressVersion]
      because: UpdateIPSet does not take it
RuleGroup:
  type: AWS::WAFv2::RuleGroup
  identifier: [Name, Id, Scope]
  createOnly: [Name, Scope]
  actions: [wafv2:CreateRuleGroup, wafv2:DeleteRuleGroup, wafv2:GetRuleGroup, wafv2:ListTagsForResource,
    wafv2:TagResource, wafv2:UntagResource, wafv2:UpdateRuleGroup]
  reasons:
    - for: [createOnly spec.capacity]
      because: UpdateRuleGroup does not take it
WebACL:
  type: AWS::WAFv2::WebACL
  identifier: [Name, Id, Scope]
  createOnly: [Name, Scope]
  actions: [wafv2:CreateWebACL, wafv2:DeleteWebACL, wafv2:GetWebACL, wafv2:ListTagsForResource, wafv2:TagResource,
    wafv2:UntagResource, wafv2:UpdateWebACL]
  reasons:
    - for: [createOnly spec.applicationConfig]
      because: UpdateWebACL takes only the entries that it has
WebACLAssociation:
  type: AWS::WAFv2::WebACLAssociation
  identifier: [ResourceArn, WebACLArn]
  createOnly: [ResourceArn, WebACLArn]
  actions: [amplify:AssociateWebACL, amplify:DisassociateWebACL, amplify:GetWebACLForResource, apigateway:SetWebACL,
    apprunner:AssociateWebAcl, apprunner:DescribeWebAclForService, apprunner:DisassociateWebAcl,
    appsync:AssociateWebACL, appsync:DisassociateWebACL, appsync:GetWebACLForResource, appsync:SetWebACL,
    bedrock-agentcore:GatewayAssociateWebACL, bedrock-agentcore:GatewayDisassociateWebACL,
    bedrock-agentcore:GatewayGetWebACLForResource, cognito-idp:AssociateWebACL, cognito-idp:DisassociateWebACL,
    cognito-idp:GetWebACLForResource, ec2:AssociateVerifiedAccessInstanceWebAcl,
    ec2:DescribeVerifiedAccessInstanceWebAclAssociations, ec2:DisassociateVerifiedAccessInstanceWebAcl,
    ec2:GetVerifiedAccessInstanceWebAcl, elasticloadbalancing:CreateWebACLAssociation,
    elasticloadbalancing:DeleteWebACLAssociation, elasticloadbalancing:GetLoadBalancerWebACL,
    elasticloadbalancing:SetWebACL, wafv2:AssociateWebACL, wafv2:DisassociateWebACL, wafv2:GetPermissionPolicy,
    wafv2:GetWebACL, wafv2:GetWebACLForResource, wafv2:PutPermissionPolicy]
  reasons:
    - for: [wafv2:GetPermissionPolicy, wafv2:PutPermissionPolicy]
      because: no web ACL is shared with another account
