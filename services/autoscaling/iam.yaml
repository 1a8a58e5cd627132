# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
passRoleTo: [autoscaling.amazonaws.com, ec2.amazonaws.com]
linkedRoles: [autoscaling.amazonaws.com]
grants:
  # Auto Scaling tries the launch template in the caller's name.
  LaunchTemplates:
    for: [CreateAutoScalingGroup, UpdateAutoScalingGroup]
    actions: [ec2:CreateTags, ec2:DescribeLaunchTemplateVersions, ec2:RunInstances]
