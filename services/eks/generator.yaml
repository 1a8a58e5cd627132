awaits:
  - what: the role
    code: InvalidParameterException
    messages: [could not be assumed, Error in role params, Amazon EKS Managed Policies, The role with name, were not found in the trust relationships,
      Misconfigured PodExecutionRole, invalid principal, Role provided in the request does not exist,
      The trust policy for the provided role is invalid, Trust policy of the role provided is invalid]
  - {what: the cluster, code: InvalidRequestException, messages: [is not in ACTIVE status, authentication mode must be set to one of]}
  - {what: another Fargate profile, code: ResourceInUseException, messages: [currently has Fargate profile]}


fields:
  spec.clientRequestToken: {from: CreateCluster.ClientRequestToken, writeOnly: true}
  spec.clusterName: {reference: {kind: Cluster, from: spec.name, name: clusterRef}}
  spec.roleARN: &role {reference: {kind: iam/Role}}
  spec.subnets: &subnets {reference: {kind: ec2/Subnet, from: status.subnetID}}

kinds:
  Cluster:
    doc: Cluster is the control plane of an Amazon EKS cluster.
    inventory:
      usual: {spec.kubernetesNetworkConfig.ipFamily: [ipv4], spec.resourcesVPCConfig.controlPlaneEgressMode: [AWS_MANAGED]}
    data: unrecoverable # Every Kubernetes object in it.
    protects: [spec.deletionProtection, spec.resourcesVPCConfig.endpointPrivateAccess,
      spec.resourcesVPCConfig.endpointPublicAccess, spec.resourcesVPCConfig.publicAccessCIDRs,
      spec.zonalShiftConfig.enabled]
    create: {before: prepareCreate}
    read: {after: observe}
    normalize: keepEnabledLogs
    annotations: {force-upgrade: boolean}
    lifecycle: {cause: status.health.issues}
    task: &clusterTask
      read: {operation: DescribeUpdate, input: {UpdateId: status.update.id}}
      id: status.update.id
      state: status.update.status
      cause: status.update.errors
      running: [InProgress]
      failed: [Failed, Cancelled]
    connection: {details: {name: spec.name, endpoint: status.endpoint, certificateAuthority: status.certificateAuthority.data}}
    immutable: [spec.accessConfig.bootstrapClusterCreatorAdminPermissions, spec.clientRequestToken, spec.kubernetesNetworkConfig.ipFamily,
      spec.kubernetesNetworkConfig.serviceIPv4CIDR, spec.roleARN]
    defaultEmpty: [spec.computeConfig.enabled, spec.deletionProtection, spec.kubernetesNetworkConfig.elasticLoadBalancing.enabled,
      spec.logging.clusterLogging, spec.remoteNetworkConfig.remoteNodeNetworks, spec.remoteNetworkConfig.remotePodNetworks,
      spec.resourcesVPCConfig.endpointPrivateAccess, spec.resourcesVPCConfig.securityGroupIDs, spec.storageConfig.blockStorage.enabled,
      spec.zonalShiftConfig.enabled]
    fields:
      spec.computeConfig.nodePools: {default: [], enabledBy: enabled}
      spec.computeConfig.nodeRoleARN: {enabledBy: enabled}
      spec.controlPlaneScalingConfig.tier: {default: standard}
      spec.resourcesVPCConfig.endpointPublicAccess: {default: true}
      spec.resourcesVPCConfig.publicAccessCIDRs: {default: [0.0.0.0/0]}
      spec.upgradePolicy.supportType: {default: EXTENDED}
      status.clusterSecurityGroupID: {from: DescribeCluster.Cluster.ResourcesVpcConfig.ClusterSecurityGroupId}
      status.update: &update {from: DescribeUpdate.Update, doc: The latest update that the controller started.}
    # UpdateClusterConfig takes one type of update in each call.
    updates:
      - {step: [spec.deletionProtection], write: UpdateClusterConfig, whileDeleting: true}
      - {step: [spec.resourcesVPCConfig], write: {operation: UpdateClusterConfig, before: pickNetworkChange}}
      - {step: [spec.accessConfig], write: {operation: UpdateClusterConfig, before: stepAuthentication}}
      - {step: [spec.logging], write: {operation: UpdateClusterConfig, before: disableOtherLogs}}
      - {step: [spec.encryptionConfig], write: {operation: AssociateEncryptionConfig, input: {ClusterName: spec.name}}}
      - step: &autoMode [spec.computeConfig, spec.kubernetesNetworkConfig, spec.storageConfig]
        write:
          operation: UpdateClusterConfig
          omit: [KubernetesNetworkConfig.IpFamily, KubernetesNetworkConfig.ServiceIpv4Cidr]
          before: prepareAutoMode
        always: *autoMode
      - {step: [spec.remoteNetworkConfig], write: {operation: UpdateClusterConfig, before: nameBothNetworks}}
      - {step: [spec.zonalShiftConfig, spec.controlPlaneScalingConfig], each: true, write: UpdateClusterConfig}
      - {step: [spec.version], write: {operation: UpdateClusterVersion, before: stepVersion, hook: awaitNodegroups}}
      # What these may be depends on the version.
      - {step: [spec.upgradePolicy], write: UpdateClusterConfig}
      - {step: [spec.kubeAPIServerConfig, spec.kubeControllerManagerConfig, spec.kubeSchedulerConfig], write: UpdateClusterConfig}

  Nodegroup:
    doc: Nodegroup is a managed group of EC2 nodes in an Amazon EKS cluster.
    inventory:
      usual: {spec.capacityType: [ON_DEMAND], spec.diskSize: [20]}
      derived: [spec.releaseVersion]
    data: none # EKS replaces nodes at will, so nothing lasts on one.
    protects: []
    rename: {NodegroupName: name}
    create: {operation: CreateNodegroup, before: prepareCreate, hook: awaitClusterVersion}
    read: {after: observe}
    annotations: {desired-size-managed-by: string, force-update-version: boolean}
    lifecycle: &lifecycle {failed: [CREATE_FAILED, DELETE_FAILED], cause: status.health.issues}
    task: &task
      <<: *clusterTask
      read: {operation: DescribeUpdate, input: {Name: spec.clusterName, UpdateId: status.update.id}}
    # EKS moves it with each check of the nodes.
    coarse: [status.modifiedAt]
    immutable: [spec.clientRequestToken, spec.launchTemplate.id, spec.launchTemplate.name]
    defaultEmpty: [spec.labels, spec.taints, spec.warmPoolConfig.enabled]
    fields:
      # In these two a count and a percentage exclude each other, so AWS's values are not sent back.
      spec.nodeRepairConfig: {atomic: true, default: {enabled: false}}
      spec.updateConfig: {atomic: true, default: {maxUnavailable: 1}}
      spec.nodeRole: *role
      spec.taints[].value: {omittedIsNone: true}
      status.desiredSize: {from: DescribeNodegroup.Nodegroup.ScalingConfig.DesiredSize}
      status.launchTemplateUpdateID: {type: string, doc: The id of the last update that carried the launch template.}
      status.launchTemplateVersion:
        type: string
        doc: The version of the launch template as the nodes were given it, which may be $Latest or $Default.
      status.update: *update
    # The settings go first, since they steer the rollout of a version.
    updates:
      - step: [spec.scalingConfig, spec.labels, spec.taints, spec.updateConfig, spec.nodeRepairConfig, spec.warmPoolConfig]
        write: {operation: UpdateNodegroupConfig, before: prepareConfig}
        separable: true
        # Pods that select a new label must not reach the nodes without their taint.
        inseparable: [[spec.labels, spec.taints]]
        during: [DEGRADED]
      - step: [spec.version, spec.releaseVersion, spec.launchTemplate]
        write: {operation: UpdateNodegroupVersion, before: prepareRollout, hook: rollOut}
        during: [DEGRADED]

  FargateProfile:
    doc: FargateProfile says which pods of an Amazon EKS cluster run on AWS Fargate. Only its tags can be edited.
    data: none
    protects: []
    rename: {FargateProfileName: name}
    lifecycle: *lifecycle
    immutable: [spec.clientRequestToken, spec.podExecutionRoleARN, spec.selectors, spec.subnets]
    fields:
      spec.podExecutionRoleARN: *role

  Addon:
    doc: Addon is software that Amazon EKS installs and runs in a cluster.
    data: none
    protects: []
    rename: {AddonName: name}
    create: {before: preserveFromTheStart}
    lifecycle: {failed: [CREATE_FAILED, DELETE_FAILED, UPDATE_FAILED], cause: status.health.issues}
    task: *task
    immutable: [spec.clientRequestToken, spec.namespaceConfig]
    fields:
      spec.configurationValues: {compare: yaml, default: "{}"}
      spec.podIdentityAssociations: &none {default: []}
      spec.resolveConflicts: {writeOnly: true, default: NONE}
      spec.serviceAccountRoleARN: &optionalRole {default: "", reference: {kind: iam/Role}}
      status.podIdentityAssociationARNs: {from: DescribeAddon.Addon.PodIdentityAssociations}
      status.update: *update
    updates:
      - step: [spec.addonVersion, spec.configurationValues, spec.resolveConflicts, spec.serviceAccountRoleARN]
        write: &updateAddon {operation: UpdateAddon, omitEmpty: [ServiceAccountRoleArn], hook: awaitCluster}
        # An update without the role takes it off. An empty one is refused.
        always: &resent [spec.configurationValues, spec.resolveConflicts, spec.serviceAccountRoleARN]
        # A creation that failed over a conflict is mended by another resolveConflicts.
        during: &unwell [CREATE_FAILED, DEGRADED, UPDATE_FAILED]
      - step: [spec.podIdentityAssociations]
        read: {hook: readAssociations}
        write: *updateAddon
        always: *resent
        during: *unwell

  AccessEntry:
    doc: AccessEntry lets an IAM principal use the Kubernetes API of an Amazon EKS cluster.
    inventory:
      list: {after: judgeAccessEntry, notFound: [InvalidRequestException, ResourceNotFoundException]}
      usual: {spec.type: [STANDARD]}
    data: none
    protects: []
    create: {before: omitNodeSubject}
    read: {operation: DescribeAccessEntry, after: observe, hook: findNoneWithoutAPI}
    normalize: mergeScopes
    immutable: [spec.type]
    fields:
      spec.accessPolicies: {from: AssociateAccessPolicy, as: list, doc: The access policies of the principal. Any others are taken off.}
      spec.accessPolicies[].accessScope.namespaces: {omittedIsNone: true}
      spec.kubernetesGroups: *none
      spec.principalARN: {reference: {kind: iam/Role, or: [{kind: iam/User, name: userRef}]}}
    updates:
      - {step: &subject [spec.kubernetesGroups, spec.username], write: UpdateAccessEntry, always: *subject}
      - collection: spec.accessPolicies
        key: [policyARN]
        grantsAccess: true
        read:
          operation: ListAssociatedAccessPolicies
          output: {spec.accessPolicies: AssociatedAccessPolicies}
          hook: findNoneForNodes
        add: AssociateAccessPolicy
        change: AssociateAccessPolicy
        remove: DisassociateAccessPolicy
      - read: {hook: checkRole}

  PodIdentityAssociation:
    doc: PodIdentityAssociation gives an IAM role to the pods of one service account in an Amazon EKS cluster.
    inventory: {list: {after: judgeAssociation}}
    data: none
    # The policy limits the role, and needs session tags off.
    protects: [spec.disableSessionTags, spec.policy]
    # A service account has at most one.
    identity: [spec.clusterName, spec.namespace, spec.serviceAccount]
    incarnation: status.associationID
    find: ListPodIdentityAssociations
    read: {output: {arn: AssociationArn}}
    immutable: [spec.clientRequestToken]
    defaultEmpty: [spec.disableSessionTags, spec.workloadIdentityConfig.enabled]
    fields:
      spec.policy: {compare: policy, default: ""}
      spec.targetRoleARN: *optionalRole
    updates:
      - step: [spec.disableSessionTags, spec.policy, spec.roleARN, spec.targetRoleARN, spec.workloadIdentityConfig]
        # A policy is taken only with session tags off.
        always: [spec.disableSessionTags]

  IdentityProviderConfig:
    doc: IdentityProviderConfig lets the users of an OpenID Connect provider into an Amazon EKS cluster. Only its tags can be edited.
    inventory: {list: {output: {spec.oidc.identityProviderConfigName: Name}}}
    data: none
    protects: []
    identity: [spec.clusterName, spec.oidc.identityProviderConfigName]
    # They are read into spec.oidc.
    omit: [ClientId, GroupsClaim, GroupsPrefix, IdentityProviderConfigName, IssuerUrl, RequiredClaims, UsernameClaim, UsernamePrefix]
    create: AssociateIdentityProviderConfig
    read:
      input: &provider {IdentityProviderConfig.Name: spec.oidc.identityProviderConfigName}
      constants: &oidc {IdentityProviderConfig.Type: oidc}
      resource: IdentityProviderConfig.Oidc
      output: {spec.oidc: .}
    delete: {operation: DisassociateIdentityProviderConfig, input: *provider, constants: *oidc}
    task: *task
    fields:
      status.update: *update

  Capability:
    doc: Capability is a platform feature, such as Argo CD, that AWS runs for an Amazon EKS cluster.
    data: none # What it manages stays.
    protects: [spec.configuration.argoCD.networkAccess.vpceIDs]
    rename: {CapabilityName: name}
    read: {notFound: [NotFoundException, ResourceNotFoundException], after: observe}
    lifecycle: *lifecycle
    task: *task
    immutable: [spec.configuration.argoCD.awsIDC, spec.configuration.argoCD.endpointPrefix, spec.configuration.argoCD.namespace, spec.type]
    defaultEmpty: [spec.configuration.ack.disabledServices, spec.configuration.argoCD.networkAccess.vpceIDs,
      spec.configuration.argoCD.rbacRoleMappings]
    fields:
      status.serverURL: {from: DescribeCapability.Capability.Configuration.ArgoCd.ServerUrl}
      status.update: *update
    updates:
      - step: [spec.configuration, spec.deletePropagationPolicy, spec.roleARN]
        write: {operation: UpdateCapability, before: changeRoleMappings}
        during: [DEGRADED]

shapes:
  AddonPodIdentityAssociations: {members: {RoleArn: *role}}
  ArgoCdNetworkAccessConfigRequest:
    members: {VpceIds: {reference: {kind: ec2/VPCEndpoint, from: status.vpcEndpointID, name: vpcEndpointRefs}}}
  AssociateAccessPolicyInput: {name: AccessPolicyAssociation, omit: [ClusterName, PrincipalArn]}
  ComputeConfigRequest: {members: {NodeRoleArn: *role}}
  LaunchTemplateSpecification:
    members: {Id: {reference: {kind: ec2/LaunchTemplate, from: status.id, name: launchTemplateRef}}}
  Provider: {members: {KeyArn: {compare: key, reference: {kind: kms/Key}}}}
  RemoteAccessConfig: {members: {SourceSecurityGroups: &groups {reference: {kind: ec2/SecurityGroup, from: status.id}}}}
  # Params repeats spec.
  Update: {omit: [Params]}
  VpcConfigRequest: {members: {SecurityGroupIds: *groups, SubnetIds: *subnets}}
