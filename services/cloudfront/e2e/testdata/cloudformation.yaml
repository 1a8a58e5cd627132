# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
CachePolicy:
  type: AWS::CloudFront::CachePolicy
  identifier: [Id]
  actions: [cloudfront:CreateCachePolicy, cloudfront:DeleteCachePolicy, cloudfront:GetCachePolicy,
    cloudfront:UpdateCachePolicy]
ConnectionGroup:
  type: AWS::CloudFront::ConnectionGroup
  identifier: [Id]
  createOnly: [Name]
  actions: [cloudfront:CreateConnectionGroup, cloudfront:DeleteConnectionGroup, cloudfront:GetConnectionGroup,
    cloudfront:ListTagsForResource, cloudfront:TagResource, cloudfront:UntagResource,
    cloudfront:UpdateConnectionGroup]
Distribution:
  type: AWS::CloudFront::Distribution
  identifier: [Id]
  actions: [cloudfront:CreateConnectionGroup, cloudfront:CreateDistribution, cloudfront:CreateDistributionWithTags,
    cloudfront:DeleteDistribution, cloudfront:GetConnectionGroup, cloudfront:GetDistribution,
    cloudfront:GetDistributionConfig, cloudfront:GetVpcOrigin, cloudfront:ListTagsForResource, cloudfront:TagResource,
    cloudfront:UntagResource, cloudfront:UpdateDistribution, cloudfront:UpdateDistributionWithStagingConfig]
  reasons:
    - for: [cloudfront:GetDistributionConfig]
      because: GetDistribution returns the config too
    - for: [cloudfront:UpdateDistributionWithStagingConfig]
      because: the controller promotes no staging distribution
DistributionTenant:
  type: AWS::CloudFront::DistributionTenant
  identifier: [Id]
  createOnly: [Name]
  writeOnly: [ManagedCertificateRequest]
  actions: [acm:DescribeCertificate, acm:RequestCertificate, cloudfront:CreateDistributionTenant,
    cloudfront:DeleteDistributionTenant, cloudfront:GetDistributionTenant, cloudfront:GetManagedCertificateDetails,
    cloudfront:ListTagsForResource, cloudfront:TagResource, cloudfront:UntagResource,
    cloudfront:UpdateDistributionTenant, cloudfront:VerifyDnsConfiguration, wafv2:GetWebACL]
  reasons:
    - for: [cloudfront:GetManagedCertificateDetails, cloudfront:VerifyDnsConfiguration]
      because: the controller does not follow a managed certificate or check DNS
Function:
  type: AWS::CloudFront::Function
  identifier: [FunctionARN]
  createOnly: [Name]
  writeOnly: [AutoPublish]
  actions: [cloudfront:CreateFunction, cloudfront:DeleteFunction, cloudfront:DescribeFunction, cloudfront:GetFunction,
    cloudfront:ListTagsForResource, cloudfront:PublishFunction, cloudfront:TagResource, cloudfront:UntagResource,
    cloudfront:UpdateFunction]
  names: {FunctionARN: status.ackResourceMetadata.arn}
  reasons:
    - for: [writeOnly AutoPublish]
      because: it is the annotation auto-publish, as in ACK
OriginAccessControl:
  type: AWS::CloudFront::OriginAccessControl
  identifier: [Id]
  actions: [cloudfront:CreateOriginAccessControl, cloudfront:DeleteOriginAccessControl,
    cloudfront:GetOriginAccessControl, cloudfront:UpdateOriginAccessControl]
OriginRequestPolicy:
  type: AWS::CloudFront::OriginRequestPolicy
  identifier: [Id]
  actions: [cloudfront:CreateOriginRequestPolicy, cloudfront:DeleteOriginRequestPolicy,
    cloudfront:GetOriginRequestPolicy, cloudfront:UpdateOriginRequestPolicy]
ResponseHeadersPolicy:
  type: AWS::CloudFront::ResponseHeadersPolicy
  identifier: [Id]
  actions: [cloudfront:CreateResponseHeadersPolicy, cloudfront:DeleteResponseHeadersPolicy,
    cloudfront:GetResponseHeadersPolicy, cloudfront:UpdateResponseHeadersPolicy]
VPCOrigin:
  type: AWS::CloudFront::VpcOrigin
  identifier: [Id]
  actions: [cloudfront:CreateVpcOrigin, cloudfront:DeleteVpcOrigin, cloudfront:GetVpcOrigin,
    cloudfront:ListTagsForResource, cloudfront:TagResource, cloudfront:UntagResource, cloudfront:UpdateVpcOrigin,
    ec2:DescribeInstances, ec2:DescribeInternetGateways, elasticloadbalancing:DescribeLoadBalancers,
    iam:CreateServiceLinkedRole, sts:AssumeRole]
  reasons:
    - for: [sts:AssumeRole]
      because: it would let the controller take any role; CloudFront works through its service-linked role
