# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Cluster:
  type: AWS::ECS::Cluster
  identifier: [ClusterName]
  createOnly: [ClusterName]
  writeOnly: [ServiceConnectDefaults]
  actions: [ecs:CreateCluster, ecs:DeleteCluster, ecs:DescribeClusters, ecs:ListTagsForResource,
    ecs:PutAccountSetting, ecs:PutAccountSettingDefault, ecs:PutClusterCapacityProviders, ecs:TagResource,
    ecs:UntagResource, ecs:UpdateCluster, ecs:UpdateClusterSettings, iam:CreateServiceLinkedRole, kms:DescribeKey]
  names: {ClusterName: spec.name}
  reasons:
    - for: [ecs:ListTagsForResource]
      because: the read shows the tags
    - for: [ecs:PutAccountSetting, ecs:PutAccountSettingDefault]
      because: no field changes the account's settings
    - for: [ecs:UpdateClusterSettings]
      because: UpdateCluster takes the settings
Service:
  type: AWS::ECS::Service
  identifier: [ServiceArn, Cluster]
  createOnly: [Cluster, Role, SchedulingStrategy, ServiceName]
  conditionalCreateOnly: [LaunchType]
  writeOnly: [ServiceConnectConfiguration, VolumeConfigurations, ForceNewDeployment, Monitoring]
  actions: [ecs:CreateService, ecs:DeleteService, ecs:DescribeServiceDeployments, ecs:DescribeServices,
    ecs:ListServiceDeployments, ecs:ListTagsForResource, ecs:StopServiceDeployment, ecs:TagResource,
    ecs:UntagResource, ecs:UpdateService, iam:PassRole]
  names: {ServiceArn: status.ackResourceMetadata.arn, ServiceName: spec.name}
  reasons:
    - for: [ecs:ListTagsForResource]
      because: the read shows the tags
    - for: [ecs:DescribeServiceDeployments, ecs:ListServiceDeployments, ecs:StopServiceDeployment]
      because: DescribeServices shows the deployments, and a new one replaces one that is under way
    - for: [writeOnly ForceNewDeployment]
      because: it is an action, and no setting
    - for: [writeOnly spec.gatewayConnectors, writeOnly spec.role, writeOnly spec.vpcLatticeConfigurations]
      because: DescribeServices does not show them on the service as they are sent
TaskDefinition:
  type: AWS::ECS::TaskDefinition
  identifier: [TaskDefinitionArn]
  createOnly: [Family, ContainerDefinitions, Cpu, EnableFaultInjection, ExecutionRoleArn, InferenceAccelerators,
    Memory, NetworkMode, PlacementConstraints, ProxyConfiguration, RequiresCompatibilities, RuntimePlatform,
    TaskRoleArn, Volumes, PidMode, IpcMode, EphemeralStorage]
  actions: [ecs:DeregisterTaskDefinition, ecs:DescribeTaskDefinition, ecs:ListTagsForResource,
    ecs:RegisterTaskDefinition, ecs:TagResource, ecs:UntagResource, iam:GetRole, iam:PassRole]
  names: {TaskDefinitionArn: status.ackResourceMetadata.arn}
  reasons:
    - for: [ecs:ListTagsForResource]
      because: the read shows the tags
    - for: [iam:GetRole]
      because: the controller looks up no role
    - for: [createOnly ContainerDefinitions, createOnly Cpu, createOnly EnableFaultInjection, createOnly
        ExecutionRoleArn, createOnly InferenceAccelerators, createOnly Memory, createOnly NetworkMode, createOnly
        PlacementConstraints, createOnly ProxyConfiguration, createOnly RequiresCompatibilities, createOnly
        RuntimePlatform, createOnly TaskRoleArn, createOnly Volumes, createOnly PidMode, createOnly IpcMode, createOnly
        EphemeralStorage]
      because: the object stands for a family, and an edit registers a revision
