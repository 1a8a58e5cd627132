# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
Instance:
  spec.launchTemplate.version ec2/LaunchTemplate: It cannot change, and a template's versions move on. $Latest and $Default need no reference.
LaunchTemplate:
  spec.data.iamInstanceProfile.name iam/InstanceProfile: instanceProfileRef fills the arn beside it, and EC2 takes only one of the two.
VPCEndpoint:
  spec.securityGroupIDs ec2/VPC: It stands for the VPC's default group, which an endpoint gets when this is left out.
