# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
linkedRoles: [kafka.amazonaws.com]
grants:
  Checks:
    for: [CreateCluster*, CreateVpcConnection, Update*]
    actions: [acm-pca:GetCertificateAuthorityCertificate, ec2:DescribeRouteTables, ec2:DescribeSecurityGroups, ec2:DescribeSubnets,
      ec2:DescribeVpcAttribute, ec2:DescribeVpcEndpointConnections, ec2:DescribeVpcEndpoints, ec2:DescribeVpcs, kms:DescribeKey]
  Encryption:
    for: [BatchAssociateScramSecret, CreateCluster*, CreateVpcConnection]
    actions: [kms:CreateGrant]
    when: {kms:ViaService: [kafka.*.amazonaws.com]}
  SCRAMSecrets:
    for: [BatchAssociateScramSecret]
    actions: [secretsmanager:GetSecretValue]
    resources: ["arn:*:secretsmanager:*:*:secret:AmazonMSK_*"]
  # MSK makes the endpoints of a serverless cluster or a VPC connection in the caller's name.
  CreateEndpoints:
    for: [CreateClusterV2, CreateVpcConnection]
    actions: [ec2:CreateVpcEndpoint]
  AcceptEndpoints:
    for: [CreateVpcConnection]
    actions: [ec2:AcceptVpcEndpointConnections, ec2:RejectVpcEndpointConnections]
  TagEndpoints:
    for: [CreateClusterV2, CreateVpcConnection]
    actions: [ec2:CreateTags]
    when: {ec2:CreateAction: [CreateVpcEndpoint]}
  DeleteEndpoints:
    for: [DeleteCluster, DeleteVpcConnection]
    actions: [ec2:DeleteVpcEndpoints]
    when: {ec2:ResourceTag/AWSMSKManaged: ["true"]}
  BrokerLogs:
    for: [CreateCluster*, UpdateMonitoring]
    actions: [firehose:TagDeliveryStream, logs:CreateLogDelivery, logs:DeleteLogDelivery, logs:DescribeLogGroups,
      logs:DescribeResourcePolicies, logs:GetLogDelivery, logs:ListLogDeliveries, logs:UpdateLogDelivery, s3:GetBucketPolicy]
