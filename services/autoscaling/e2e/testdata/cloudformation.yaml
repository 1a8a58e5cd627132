# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
AutoScalingGroup:
  type: AWS::AutoScaling::AutoScalingGroup
  identifier: [AutoScalingGroupName]
  createOnly: [InstanceId, AutoScalingGroupName]
  conditionalCreateOnly: [LaunchConfigurationName, VPCZoneIdentifier, LaunchTemplate, MixedInstancesPolicy]
  writeOnly: [SkipZonalShiftValidation, InstanceId]
  actions: [autoscaling:AttachLoadBalancerTargetGroups, autoscaling:AttachLoadBalancers,
    autoscaling:AttachTrafficSources, autoscaling:CancelInstanceRefresh, autoscaling:CreateAutoScalingGroup,
    autoscaling:CreateOrUpdateTags, autoscaling:DeleteAutoScalingGroup, autoscaling:DeleteLifecycleHook,
    autoscaling:DeleteNotificationConfiguration, autoscaling:DeleteTags, autoscaling:Describe*,
    autoscaling:DetachLoadBalancerTargetGroups, autoscaling:DetachLoadBalancers, autoscaling:DetachTrafficSources,
    autoscaling:DisableMetricsCollection, autoscaling:EnableMetricsCollection, autoscaling:PutLifecycleHook,
    autoscaling:PutNotificationConfiguration, autoscaling:StartInstanceRefresh, autoscaling:UpdateAutoScalingGroup,
    cloudwatch:PutMetricAlarm, ec2:Describe*, ec2:Get*, ec2:RunInstances, elasticloadbalancing:Describe*,
    iam:CreateServiceLinkedRole, iam:PassRole, managed-fleets:CreateAutoScalingGroup,
    managed-fleets:DeleteAutoScalingGroup, managed-fleets:DeregisterAutoScalingGroup, managed-fleets:Get*,
    managed-fleets:RegisterAutoScalingGroup, managed-fleets:UpdateAutoScalingGroup, ssm:Get*,
    vpc-lattice:DeregisterTargets, vpc-lattice:GetTargetGroup, vpc-lattice:ListTargets, vpc-lattice:RegisterTargets]
  names: {AutoScalingGroupName: spec.name}
  reasons:
    - for: [autoscaling:Describe*, ec2:Describe*]
      because: the policy names each read that it needs
    - for: [autoscaling:CancelInstanceRefresh, autoscaling:DeleteNotificationConfiguration,
        autoscaling:DisableMetricsCollection, autoscaling:EnableMetricsCollection,
        autoscaling:PutNotificationConfiguration, autoscaling:StartInstanceRefresh, cloudwatch:PutMetricAlarm]
      because: spec has no instance refresh, notifications, metrics or alarms, as in ACK
    - for: [managed-fleets:CreateAutoScalingGroup, managed-fleets:DeleteAutoScalingGroup,
        managed-fleets:DeregisterAutoScalingGroup, managed-fleets:Get*, managed-fleets:RegisterAutoScalingGroup,
        managed-fleets:UpdateAutoScalingGroup]
      because: they are for AWS's own fleets
    - for: [ec2:Get*, elasticloadbalancing:Describe*, ssm:Get*, vpc-lattice:DeregisterTargets,
        vpc-lattice:GetTargetGroup, vpc-lattice:ListTargets, vpc-lattice:RegisterTargets]
      because: the controller makes no such call, and Auto Scaling registers targets under its service-linked role
