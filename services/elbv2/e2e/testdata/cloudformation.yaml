# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Listener:
  type: AWS::ElasticLoadBalancingV2::Listener
  identifier: [ListenerArn]
  createOnly: [LoadBalancerArn]
  writeOnly: [DefaultActions/*/AuthenticateOidcConfig/ClientSecret]
  actions: [cognito-idp:DescribeUserPoolClient, elasticloadbalancing:AddTags, elasticloadbalancing:CreateListener,
    elasticloadbalancing:DeleteListener, elasticloadbalancing:DescribeListenerAttributes,
    elasticloadbalancing:DescribeListeners, elasticloadbalancing:DescribeTags, elasticloadbalancing:ModifyListener,
    elasticloadbalancing:ModifyListenerAttributes, elasticloadbalancing:RemoveTags]
  names: {ListenerArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [elasticloadbalancing:DescribeListenerAttributes, elasticloadbalancing:ModifyListenerAttributes]
      because: a Listener has no attributes, as in ACK
    - for: ["writeOnly spec.defaultActions[].authenticateOIDCConfig.useExistingClientSecret"]
      because: it says how to write, and is no setting
LoadBalancer:
  type: AWS::ElasticLoadBalancingV2::LoadBalancer
  identifier: [LoadBalancerArn]
  createOnly: [Name, Type, Scheme]
  writeOnly: [EnableCapacityReservationProvisionStabilize]
  actions: [ec2:DescribeIpamPools, elasticloadbalancing:AddTags, elasticloadbalancing:CreateLoadBalancer,
    elasticloadbalancing:DeleteLoadBalancer, elasticloadbalancing:DescribeCapacityReservation,
    elasticloadbalancing:DescribeLoadBalancerAttributes, elasticloadbalancing:DescribeLoadBalancers,
    elasticloadbalancing:DescribeTags, elasticloadbalancing:ModifyCapacityReservation,
    elasticloadbalancing:ModifyIpPools, elasticloadbalancing:ModifyLoadBalancerAttributes,
    elasticloadbalancing:RemoveTags, elasticloadbalancing:SetIpAddressType, elasticloadbalancing:SetSecurityGroups,
    elasticloadbalancing:SetSubnets]
  names: {LoadBalancerArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [createOnly spec.customerOwnedIPv4Pool]
      because: only CreateLoadBalancer takes it
    - for: [elasticloadbalancing:DescribeCapacityReservation, elasticloadbalancing:ModifyCapacityReservation,
        writeOnly EnableCapacityReservationProvisionStabilize]
      because: a LoadBalancer reserves no capacity, as in ACK
Rule:
  type: AWS::ElasticLoadBalancingV2::ListenerRule
  identifier: [RuleArn]
  createOnly: [ListenerArn]
  writeOnly: [Actions/*/AuthenticateOidcConfig/ClientSecret, ListenerArn]
  actions: [cognito-idp:DescribeUserPoolClient, elasticloadbalancing:AddTags, elasticloadbalancing:CreateRule,
    elasticloadbalancing:DeleteRule, elasticloadbalancing:DescribeRules, elasticloadbalancing:DescribeTags,
    elasticloadbalancing:ModifyRule, elasticloadbalancing:RemoveTags, elasticloadbalancing:SetRulePriorities]
  names: {RuleArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [writeOnly ListenerArn]
      because: the rule's ARN holds it
    - for: ["writeOnly spec.actions[].authenticateOIDCConfig.useExistingClientSecret"]
      because: it says how to write, and is no setting
TargetGroup:
  type: AWS::ElasticLoadBalancingV2::TargetGroup
  identifier: [TargetGroupArn]
  createOnly: [TargetType, ProtocolVersion, Port, Name, VpcId, Protocol, IpAddressType]
  actions: [elasticloadbalancing:AddTags, elasticloadbalancing:CreateTargetGroup,
    elasticloadbalancing:DeleteTargetGroup, elasticloadbalancing:DeregisterTargets, elasticloadbalancing:DescribeTags,
    elasticloadbalancing:DescribeTargetGroupAttributes, elasticloadbalancing:DescribeTargetGroups,
    elasticloadbalancing:DescribeTargetHealth, elasticloadbalancing:ModifyTargetGroup,
    elasticloadbalancing:ModifyTargetGroupAttributes, elasticloadbalancing:RegisterTargets,
    elasticloadbalancing:RemoveTags]
  names: {TargetGroupArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [createOnly spec.quicCidEncryptionEnabled, createOnly spec.targetControlPort]
      because: only CreateTargetGroup takes them
    - for: [writeOnly spec.quicCidEncryptionEnabled]
      because: status.quicCidEncryption shows its effect
