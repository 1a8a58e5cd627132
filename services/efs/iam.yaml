# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
passRoleTo: [elasticfilesystem.amazonaws.com]
linkedRoles: [backup.amazonaws.com, elasticfilesystem.amazonaws.com]
grants:
  Encryption:
    for: [CreateFileSystem, CreateReplicationConfiguration, PutLifecycleConfiguration]
    actions: [kms:CreateGrant, kms:DescribeKey, kms:GenerateDataKeyWithoutPlaintext]
    when: {kms:ViaService: [elasticfilesystem.*.amazonaws.com]}
  NetworkInterfaces:
    for: [CreateMountTarget, DeleteMountTarget, ModifyMountTargetSecurityGroups]
    actions: [ec2:CreateNetworkInterface, ec2:DeleteNetworkInterface, ec2:DescribeNetworkInterfaces, ec2:DescribeSubnets,
      ec2:ModifyNetworkInterfaceAttribute]
  # DescribeMountTargetSecurityGroups reads them from the network interface.
  SecurityGroups: {for: [DescribeMountTargetSecurityGroups], actions: [ec2:DescribeNetworkInterfaceAttribute]}
