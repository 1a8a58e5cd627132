# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
ScalableTarget:
  type: AWS::ApplicationAutoScaling::ScalableTarget
  identifier: [ResourceId, ScalableDimension, ServiceNamespace]
  createOnly: [ResourceId, ScalableDimension, ServiceNamespace]
  writeOnly: [RoleARN]
  actions: [application-autoscaling:DeleteScheduledAction, application-autoscaling:DeregisterScalableTarget,
    application-autoscaling:DescribeScalableTargets, application-autoscaling:DescribeScheduledActions,
    application-autoscaling:PutScheduledAction, application-autoscaling:RegisterScalableTarget, cloudwatch:DeleteAlarms,
    cloudwatch:DescribeAlarms, cloudwatch:PutMetricAlarm, iam:CreateServiceLinkedRole, iam:PassRole,
    lambda:DeleteProvisionedConcurrencyConfig, lambda:GetProvisionedConcurrencyConfig,
    lambda:PutProvisionedConcurrencyConfig]
  reasons:
    - for: [writeOnly RoleARN]
      because: AWS reports the role in use. A service-linked one counts as equal to any.
    - for: [application-autoscaling:DeleteScheduledAction, application-autoscaling:PutScheduledAction]
      because: The kind has no scheduled actions.
ScalingPolicy:
  type: AWS::ApplicationAutoScaling::ScalingPolicy
  identifier: [Arn, ScalableDimension]
  createOnly: [PolicyName, ServiceNamespace, ResourceId, ScalableDimension, ScalingTargetId]
  writeOnly: [TargetTrackingScalingPolicyConfiguration/PredefinedMetricSpecification/ResourceLabel, ScalingTargetId]
  actions: [application-autoscaling:DeleteScalingPolicy, application-autoscaling:DescribeScalingPolicies,
    application-autoscaling:PutScalingPolicy, cloudwatch:GetMetricData]
  reasons:
    - for: [createOnly ScalingTargetId, writeOnly ScalingTargetId]
      because: It is CloudFormation's own way to name the target, as scalableTargetRef is here.
    - for: [writeOnly TargetTrackingScalingPolicyConfiguration/PredefinedMetricSpecification/ResourceLabel]
      because: DescribeScalingPolicies returns it.
