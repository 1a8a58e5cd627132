# API reference, "Request throttling for the Amazon ECS API".
limits:
  - {operations: [CreateCluster, DeleteCluster, PutClusterCapacityProviders, UpdateCluster], rate: 1, burst: 20}
  - {operations: [DescribeClusters], rate: 20, burst: 50}
  - {operations: [RegisterTaskDefinition, DeregisterTaskDefinition], rate: 1, burst: 20}
  - {operations: [DescribeTaskDefinition, ListTaskDefinitions], rate: 20, burst: 50}
  - {operations: [CreateService, DeleteService, UpdateService], rate: 5, burst: 50}
  - {operations: [DescribeServices], rate: 20, burst: 100}
  - {operations: [TagResource, UntagResource], rate: 10, burst: 20}

awaits:
  - what: a role that ECS can assume
    code: InvalidParameterException
    messages: [Unable to assume the service linked role, Unable to assume role]
  - what: the service to have a load balancer
    code: InvalidParameterException
    messages: [Health check grace period is only valid]

kinds:
  Cluster:
    doc: Cluster is an Amazon ECS cluster. AWS deletes it only once it has no services, tasks or container instances.
    inventory:
      usual: {spec.configuration.executeCommandConfiguration.logging: [DEFAULT]}
    data: none
    protects:
      - spec.configuration.executeCommandConfiguration.kmsKeyID
      - spec.configuration.executeCommandConfiguration.logConfiguration.cloudWatchEncryptionEnabled
      - spec.configuration.executeCommandConfiguration.logConfiguration.s3EncryptionEnabled
      - spec.configuration.managedStorageConfiguration
    connection: {details: {name: spec.name}}
    rename: {Cluster: name, ClusterName: name}
    read:
      failures: &failures {reason: "Failures[].Reason", notFound: MISSING}
      after: compareNamespace
    tags: {}
    busy:
      - {what: its capacity providers' update, state: status.attachmentsStatus, states: [UPDATE_IN_PROGRESS]}
    defaultEmpty: [spec.capacityProviders, spec.defaultCapacityProviderStrategy]
    fields:
      # Without one, AWS would take the account's default cluster.
      spec.name: {required: true, doc: The name of the cluster.}
      spec.configuration.executeCommandConfiguration.kmsKeyID: &key {compare: key}
      spec.configuration.managedStorageConfiguration.fargateEphemeralStorageKMSKeyID: *key
      spec.configuration.managedStorageConfiguration.kmsKeyID: *key
      # AWS takes a namespace's name, and reports its ARN, which does not hold the name.
      spec.serviceConnectDefaults: {writeOnly: true, atomic: true, default: {namespace: ""}}
      spec.settings: {default: [{name: containerInsights, value: disabled}]}
    updates:
      - step: [spec.settings, spec.serviceConnectDefaults]
        separable: true
      - step: [spec.configuration]
        write: {sendEmpty: [Configuration]}
        replaces: true
        together: true
      - step: [spec.capacityProviders, spec.defaultCapacityProviderStrategy]
        write: {operation: PutClusterCapacityProviders, sendEmpty: [CapacityProviders, DefaultCapacityProviderStrategy]}

  TaskDefinition:
    doc: >-
      TaskDefinition is a family of Amazon ECS task definitions. Each edit registers a revision, and the object's ARN is
      that of its newest. Deleting it deregisters the revisions that it owns.
    inventory:
      list:
        operation: ListTaskDefinitionFamilies
        constants: {Status: ACTIVE}
        resource: Families[]
        output: {spec.family: .}
    data: none
    protects: []
    connection: {details: {family: spec.family}}
    identity: [spec.family]
    create: {operation: RegisterTaskDefinition, hook: keepValues}
    read:
      operation: DescribeTaskDefinition
      input: {TaskDefinition: spec.family}
      hook: readOwnRevision
    delete: {operation: DeregisterTaskDefinition, input: {TaskDefinition: arn}, hook: deregisterOwnRevisions}
    normalize: spellAsAWS
    tags: {}
    # A new revision takes the tags of the last, so those are written first.
    lifecycle: {oneAtATime: true}
    fields:
      spec.containerDefinitions[].dnsSearchDomains: {ordered: true}
      spec.containerDefinitions[].dnsServers: {ordered: true}
      spec.containerDefinitions[].environment[].value: {sensitive: true}
      spec.containerDefinitions[].environmentFiles: {ordered: true}
      spec.containerDefinitions[].essential: {default: true}
      spec.containerDefinitions[].healthCheck.interval: {default: 30}
      spec.containerDefinitions[].healthCheck.retries: {default: 3}
      spec.containerDefinitions[].healthCheck.timeout: {default: 5}
      spec.containerDefinitions[].portMappings[].protocol: {default: tcp}
      spec.containerDefinitions[].versionConsistency: {default: enabled}
      spec.executionRoleARN: &role {compare: nameOrARN, reference: {kind: iam/Role}}
      spec.proxyConfiguration: {switch: true}
      spec.taskRoleARN: *role
      spec.volumes[].efsVolumeConfiguration.rootDirectory: {default: /}
    updates:
      - name: revision
        step: [spec.containerDefinitions]
        rest: true
        write: {operation: RegisterTaskDefinition, before: carryTags, hook: keepValues}
        replaces: true

  Service:
    doc: Service keeps tasks running in an Amazon ECS cluster. Deleting it stops them.
    inventory:
      usual:
        spec.availabilityZoneRebalancing: [ENABLED]
        spec.deploymentController.type: [ECS]
        spec.platformVersion: [LATEST]
        spec.schedulingStrategy: [REPLICA]
    data: none
    # Without its own groups, a task gets the VPC's default one.
    protects: [spec.networkConfiguration.awsVPCConfiguration.securityGroups]
    connection: {details: {name: spec.name}}
    rename: {Service: name, ServiceName: name}
    create: {operation: CreateService, before: chooseCount, hook: awaitLoadBalancer}
    read: {operation: DescribeServices, failures: *failures, hook: observe, covers: [spec.cluster]}
    delete: {constants: {Force: true}}
    normalize: spellAsAWS
    tags: {}
    pending: status.rollout
    lifecycle:
      state: status.phase
      cause: status.deploymentFailure
      ready: [ACTIVE]
      failed: [DEPLOYMENT_FAILED]
      deleting: [DRAINING]
      gone: [INACTIVE]
    immutable: [spec.role, spec.schedulingStrategy]
    defaultEmpty:
      - spec.capacityProviderStrategy
      - spec.deploymentConfiguration.alarms.enable
      - spec.deploymentConfiguration.alarms.rollback
      - spec.deploymentConfiguration.alarms.alarmNames
      - spec.deploymentConfiguration.deploymentCircuitBreaker.enable
      - spec.deploymentConfiguration.deploymentCircuitBreaker.rollback
      - spec.deploymentConfiguration.lifecycleHooks
      - spec.enableECSManagedTags
      - spec.enableExecuteCommand
      - spec.healthCheckGracePeriodSeconds
      - spec.loadBalancers
      - spec.placementConstraints
      - spec.serviceRegistries
    fields:
      spec.cluster: {reference: {kind: Cluster, from: spec.name}}
      spec.deploymentConfiguration.maximumPercent: {default: 200}
      spec.deploymentConfiguration.minimumHealthyPercent: {default: 100}
      spec.deploymentConfiguration.strategy: {default: ROLLING}
      spec.desiredCount:
        doc: >-
          How many tasks to run; a new service starts with 1 if this is not set. While Application Auto Scaling has the
          service as a target, it is sent only when it is edited.
      spec.gatewayConnectors: &unreadList {writeOnly: true, default: []}
      spec.monitoring: {writeOnly: true}
      spec.networkConfiguration.awsVPCConfiguration.assignPublicIP: {default: DISABLED}
      spec.placementStrategy: {ordered: true, default: []}
      spec.placementStrategy[].field: {compare: ignoreCase}
      spec.platformVersion: {equal: samePlatform, default: LATEST}
      spec.propagateTags: {default: NONE}
      spec.role: {writeOnly: true, reference: {kind: iam/Role}}
      spec.serviceConnectConfiguration: {writeOnly: true, atomic: true, default: {enabled: false}}
      # Until it is Ready, its ARN may be that of an earlier revision, or of someone's copy.
      spec.taskDefinition: {equal: sameTaskDefinition, reference: {kind: TaskDefinition, needsReady: true}}
      spec.volumeConfigurations: *unreadList
      spec.vpcLatticeConfigurations: *unreadList
      status.appliedDesiredCount:
        type: integer
        doc: The value of spec.desiredCount that was last applied. It tells an edit from an autoscaler's change.
      status.deploymentFailure: {type: string, doc: "Why the last deployment failed, while AWS still says."}
      status.deployments: {from: CreateService.Service.Deployments}
      status.phase: {type: string, doc: "AWS's status, or DEPLOYING or DEPLOYMENT_FAILED in place of ACTIVE."}
      status.rollout:
        from: CreateService.Service.Deployments[]
        doc: What the deployment under way is to change.
      status.unconfirmedDeployment:
        type: string
        doc: The id of the deployment that carries an edit of a write-only field, until it has completed.
    # The settings go first, since they steer the deployment. An edit may have to mend one that is stuck.
    updates:
      - name: settings
        step:
          - spec.availabilityZoneRebalancing
          - spec.deploymentConfiguration
          - spec.deploymentController
          - spec.enableECSManagedTags
          - spec.enableExecuteCommand
          - spec.healthCheckGracePeriodSeconds
          - spec.monitoring
          - spec.placementConstraints
          - spec.placementStrategy
          - spec.propagateTags
        write: {operation: UpdateService, before: prepareSettings}
        separable: true
        inseparable: [[spec.availabilityZoneRebalancing, spec.deploymentConfiguration, spec.deploymentController]]
        during: &deploying [DEPLOYING, DEPLOYMENT_FAILED]
      - name: deployment
        step:
          - spec.capacityProviderStrategy
          - spec.gatewayConnectors
          - spec.launchType
          - spec.loadBalancers
          - spec.networkConfiguration
          - spec.platformVersion
          - spec.serviceConnectConfiguration
          - spec.serviceRegistries
          - spec.taskDefinition
          - spec.volumeConfigurations
          - spec.vpcLatticeConfigurations
        write:
          operation: UpdateService
          before: changeCapacity
          output: {status.deployments: Service.Deployments}
          hook: deploy
          covers: [spec.launchType]
        during: *deploying
      - step: [spec.desiredCount]
        during: *deploying

shapes:
  AdvancedConfiguration:
    members:
      AlternateTargetGroupArn: {reference: {kind: elbv2/TargetGroup}}
      ProductionListenerRule: {reference: {kind: elbv2/Rule, or: [{kind: elbv2/Listener, name: productionListenerRef}]}}
      RoleArn: &roleRef {reference: {kind: iam/Role}}
      TestListenerRule: {reference: {kind: elbv2/Rule, or: [{kind: elbv2/Listener, name: testListenerRef}]}}
  DeploymentLifecycleHook:
    members:
      HookTargetArn: {reference: {kind: lambda/Function, name: functionRef}}
      RoleArn: *roleRef
  DeploymentAlarms:
    members:
      AlarmNames: {reference: {kind: cloudwatch/MetricAlarm, from: spec.name, name: alarmRefs}}
  EFSAuthorizationConfig:
    members:
      AccessPointId: {reference: {kind: efs/AccessPoint, from: status.accessPointID}}
  EFSVolumeConfiguration:
    members:
      FileSystemId: {reference: {kind: efs/FileSystem, from: status.fileSystemID}}
  ExecuteCommandConfiguration:
    members:
      KmsKeyId: &keyRef {reference: {kind: kms/Key}}
  ExecuteCommandLogConfiguration:
    members:
      CloudWatchLogGroupName: {reference: {kind: cloudwatchlogs/LogGroup, from: spec.name, name: logGroupRef}}
      S3BucketName: {reference: {kind: s3/Bucket, from: spec.name, name: s3BucketRef}}
  ManagedStorageConfiguration:
    members: {FargateEphemeralStorageKmsKeyId: *keyRef, KmsKeyId: *keyRef}
  RepositoryCredentials:
    members:
      CredentialsParameter: {reference: {kind: secretsmanager/Secret, name: secretRef}}
  ServiceConnectTlsConfiguration: {members: {KmsKey: *keyRef, RoleArn: *roleRef}}
  ServiceManagedEBSVolumeConfiguration: {members: {KmsKeyId: *keyRef, RoleArn: *roleRef}}
  VpcLatticeConfiguration: {members: {RoleArn: *roleRef}}
  ServiceConnectTlsCertificateAuthority:
    members:
      AwsPcaAuthorityArn: {name: awsPCAAuthorityARN}
  Secret:
    members:
      ValueFrom:
        reference: {kind: ssm/Parameter, name: parameterRef, or: [{kind: secretsmanager/Secret, name: secretRef}]}
  NetworkConfiguration:
    members:
      AwsvpcConfiguration: {name: awsVPCConfiguration}
  AwsVpcConfiguration:
    members:
      SecurityGroups: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      Subnets: {reference: {kind: ec2/Subnet, from: status.subnetID}}
  LoadBalancer:
    members:
      LoadBalancerName: {reference: {kind: elbv2/LoadBalancer, from: spec.name, name: loadBalancerRef}}
      TargetGroupArn: {reference: {kind: elbv2/TargetGroup}}
