# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
grants:
  CapacityProviders:
    for: &configure [CreateFunction, UpdateFunctionConfiguration]
    actions: [PassCapacityProvider]
    resources: ["arn:*:lambda:*:*:capacity-provider:*"]
  Checks:
    for: *configure
    actions: [ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcs, ec2:GetSecurityGroupsForVpc,
      elasticfilesystem:DescribeMountTargets, s3files:ListMountTargets]
  Decryption:
    for: [GetFunction, GetEventSourceMapping]
    actions: [kms:Decrypt]
    when: &lambda {kms:ViaService: [lambda.*.amazonaws.com]}
  Encryption:
    for: [CreateFunction, UpdateFunctionConfiguration, CreateEventSourceMapping, UpdateEventSourceMapping]
    actions: [kms:CreateGrant, kms:DescribeKey, kms:Encrypt, kms:GenerateDataKey]
    when: *lambda
# An Alias may be of a function that no object owns.
unlimited: [AddPermission, RemovePermission]
subjects: {PutFunctionCodeSigningConfig: ["function:*"]}
