# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Cluster:
  type: AWS::MSK::Cluster
  identifier: [Arn]
  createOnly: [BrokerNodeGroupInfo/BrokerAZDistribution, BrokerNodeGroupInfo/ClientSubnets,
    BrokerNodeGroupInfo/SecurityGroups, EncryptionInfo/EncryptionAtRest, EncryptionInfo/EncryptionInTransit/InCluster,
    ClusterName]
  writeOnly: [ZookeeperAccess]
  actions: [acm-pca:GetCertificateAuthorityCertificate, ec2:CreateTags, ec2:DescribeRouteTables,
    ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcs, firehose:TagDeliveryStream, iam:AttachRolePolicy,
    iam:CreateServiceLinkedRole, iam:PutRolePolicy, kafka:CreateCluster, kafka:DeleteCluster, kafka:DescribeCluster,
    kafka:DescribeClusterOperation, kafka:TagResource, kafka:UntagResource, kafka:UpdateBrokerCount,
    kafka:UpdateBrokerStorage, kafka:UpdateBrokerType, kafka:UpdateClusterConfiguration,
    kafka:UpdateClusterKafkaVersion, kafka:UpdateConnectivity, kafka:UpdateMonitoring, kafka:UpdateRebalancing,
    kafka:UpdateSecurity, kafka:UpdateStorage, kms:CreateGrant, kms:DescribeKey, logs:CreateLogDelivery,
    logs:DeleteLogDelivery, logs:DescribeLogGroups, logs:DescribeResourcePolicies, logs:GetLogDelivery,
    logs:ListLogDeliveries, logs:PutResourcePolicy, logs:UpdateLogDelivery, s3:GetBucketPolicy, s3:PutBucketPolicy]
  names: {ClusterName: spec.name}
  reasons:
    - &role
      for: [iam:AttachRolePolicy, iam:PutRolePolicy]
      because: the service-linked role comes with its policy, and these would let the controller change any role
    - for: [logs:PutResourcePolicy, s3:PutBucketPolicy]
      because: they open a log group or a bucket to others, so users grant them on the one concerned
    - for: [writeOnly ZookeeperAccess]
      because: no read shows it, and ACK has no such field
Configuration:
  type: AWS::MSK::Configuration
  identifier: [Arn]
  createOnly: [KafkaVersionsList, Name]
  writeOnly: [ServerProperties]
  actions: [kafka:CreateConfiguration, kafka:DeleteConfiguration, kafka:DescribeConfiguration,
    kafka:UpdateConfiguration]
  names: {KafkaVersionsList: spec.kafkaVersions}
  reasons:
    - for: [writeOnly ServerProperties]
      because: DescribeConfigurationRevision shows them
ServerlessCluster:
  type: AWS::MSK::ServerlessCluster
  identifier: [Arn]
  createOnly: [ClusterName, VpcConfigs, ClientAuthentication, Tags]
  actions: [ec2:CreateTags, ec2:CreateVpcEndpoint, ec2:DeleteVpcEndpoints, ec2:DescribeSecurityGroups,
    ec2:DescribeSubnets, ec2:DescribeVpcAttribute, ec2:DescribeVpcEndpoints, ec2:DescribeVpcs, kafka:CreateClusterV2,
    kafka:DeleteCluster, kafka:DescribeClusterV2, kafka:TagResource]
  names:
    ClientAuthentication: spec.serverless
    ClusterName: spec.name
    VpcConfigs: spec.serverless
  reasons:
    - for: [createOnly Tags]
      because: TagResource takes a serverless cluster too
    - for: [createOnly spec.provisioned.brokerNodeGroupInfo.brokerAZDistribution,
        createOnly spec.provisioned.brokerNodeGroupInfo.clientSubnets,
        createOnly spec.provisioned.brokerNodeGroupInfo.securityGroups,
        createOnly spec.provisioned.encryptionInfo.encryptionAtRest,
        createOnly spec.provisioned.encryptionInfo.encryptionInTransit.inCluster]
      because: the kind can be a provisioned cluster, as in ACK, and these are create-only in that type
VPCConnection:
  type: AWS::MSK::VpcConnection
  identifier: [Arn]
  createOnly: [ClientSubnets, Authentication, SecurityGroups, TargetClusterArn, VpcId]
  actions: [ec2:AcceptVpcEndpointConnections, ec2:CreateTags, ec2:CreateVpcEndpoint, ec2:DeleteVpcEndpoint,
    ec2:DeleteVpcEndpoints, ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcAttribute,
    ec2:DescribeVpcEndpointConnections, ec2:DescribeVpcEndpoints, ec2:DescribeVpcs, ec2:RejectVpcEndpointConnections,
    iam:AttachRolePolicy, iam:CreateServiceLinkedRole, iam:PutRolePolicy, kafka:CreateVpcConnection,
    kafka:DeleteVpcConnection, kafka:DescribeVpcConnection, kafka:TagResource, kafka:UntagResource, kms:CreateGrant,
    kms:DescribeKey]
  reasons:
    - *role
    - for: [ec2:DeleteVpcEndpoint]
      because: EC2 has no such action; it is DeleteVpcEndpoints
