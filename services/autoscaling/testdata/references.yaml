AutoScalingGroup:
  spec.name ec2/Instance: it is the group's own name
  spec.serviceLinkedRoleARN iam/Role: it takes only a service-linked role, to which it has a reference
  spec.vpcZoneIdentifier ec2/Subnet: it is several ids in one string, which substitutions can fill
