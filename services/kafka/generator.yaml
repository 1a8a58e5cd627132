# MSK publishes no rates for its API, so these are cautious guesses.
limits:
  - {operations: [Describe*, Get*, List*], rate: 10, burst: 50, each: true}
  - {operations: ["*"], rate: 5, burst: 20, each: true}

awaits:
  - what: the cluster
    code: BadRequestException
    messages: [Check the current version, CREATING, HEALING, MAINTENANCE, REBOOTING_BROKER, UPDATING]
  - {what: the clusters that use it, code: BadRequestException, messages: [Configuration is in use]}

kinds:
  Cluster:
    doc: Cluster is a provisioned Amazon MSK cluster. Its deletion leaves no way back, so it waits for force-delete.
    inventory:
      list: {output: {spec.name: ClusterName}}
      usual: {spec.brokerNodeGroupInfo.brokerAZDistribution: [DEFAULT], spec.storageMode: [LOCAL]}
    data: unrecoverable
    protects: [spec.clientAuthentication, spec.encryptionInfo, spec.policy]
    connection: &connection
      details:
        name: spec.name
        bootstrapBrokers: status.bootstrapBrokerString
        bootstrapBrokersTLS: status.bootstrapBrokerStringTLS
        bootstrapBrokersSASLIAM: status.bootstrapBrokerStringSASLIAM
        bootstrapBrokersSASLSCRAM: status.bootstrapBrokerStringSASLSCRAM
        bootstrapBrokersPublicTLS: status.bootstrapBrokerStringPublicTLS
        bootstrapBrokersPublicSASLIAM: status.bootstrapBrokerStringPublicSASLIAM
        bootstrapBrokersPublicSASLSCRAM: status.bootstrapBrokerStringPublicSASLSCRAM
        bootstrapBrokersVPCConnectivityTLS: status.bootstrapBrokerStringVPCConnectivityTLS
        bootstrapBrokersVPCConnectivitySASLIAM: status.bootstrapBrokerStringVPCConnectivitySASLIAM
        bootstrapBrokersVPCConnectivitySASLSCRAM: status.bootstrapBrokerStringVPCConnectivitySASLSCRAM
    rename: {ClusterName: name}
    # A name is unique in a region, and the ARN ends in a UUID.
    identity: [spec.name]
    incarnation: arn
    find: ListClusters
    create: {before: startPrivate}
    read: {after: observe, covers: [spec.configurationInfo, spec.kafkaVersion]}
    lifecycle: &lifecycle {cause: status.stateInfo.message, oneAtATime: true}
    task: &task
      read: {operation: DescribeClusterOperation, input: {ClusterOperationArn: status.operation.operationARN}}
      id: status.operation.operationARN
      state: status.operation.operationState
      cause: status.operation.errorInfo
      running: [PENDING, UPDATE_IN_PROGRESS]
      failed: [UPDATE_FAILED]
    immutable: [spec.brokerNodeGroupInfo.brokerAZDistribution, spec.brokerNodeGroupInfo.clientSubnets,
      spec.brokerNodeGroupInfo.securityGroups, spec.encryptionInfo.encryptionAtRest, spec.encryptionInfo.encryptionInTransit.inCluster]
    fields:
      <<: &clusterFields
        spec.associatedSCRAMSecrets:
          from: BatchAssociateScramSecret.SecretArnList
          doc: The ARNs of the secrets that hold SASL/SCRAM users. Any others are taken off.
          reference: {kind: secretsmanager/Secret}
        spec.policy: {from: PutClusterPolicy.Policy, compare: policy, doc: The cluster's resource policy.}
        status.bootstrapBrokerString: {from: GetBootstrapBrokers.BootstrapBrokerString}
        status.bootstrapBrokerStringPublicSASLIAM: {from: GetBootstrapBrokers.BootstrapBrokerStringPublicSaslIam}
        status.bootstrapBrokerStringPublicSASLSCRAM: {from: GetBootstrapBrokers.BootstrapBrokerStringPublicSaslScram}
        status.bootstrapBrokerStringPublicTLS: {from: GetBootstrapBrokers.BootstrapBrokerStringPublicTls}
        status.bootstrapBrokerStringSASLIAM: {from: GetBootstrapBrokers.BootstrapBrokerStringSaslIam}
        status.bootstrapBrokerStringSASLSCRAM: {from: GetBootstrapBrokers.BootstrapBrokerStringSaslScram}
        status.bootstrapBrokerStringTLS: {from: GetBootstrapBrokers.BootstrapBrokerStringTls}
        status.bootstrapBrokerStringVPCConnectivitySASLIAM: {from: GetBootstrapBrokers.BootstrapBrokerStringVpcConnectivitySaslIam}
        status.bootstrapBrokerStringVPCConnectivitySASLSCRAM: {from: GetBootstrapBrokers.BootstrapBrokerStringVpcConnectivitySaslScram}
        status.bootstrapBrokerStringVPCConnectivityTLS: {from: GetBootstrapBrokers.BootstrapBrokerStringVpcConnectivityTls}
        status.bootstrapBrokersVersion: {type: string, doc: The version of the cluster for which the bootstrap brokers were picked.}
        status.operation:
          from: DescribeClusterOperation.ClusterOperationInfo
          doc: The latest operation that the controller started.
        status.policyVersion: {type: string, doc: "The version of the cluster's policy, when it was last read."}
      spec.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.volumeThroughput: &detail {enabledBy: enabled}
      spec.clientAuthentication.tls.certificateAuthorityARNList: *detail
      spec.enhancedMonitoring: &monitoring {default: DEFAULT}
      spec.loggingInfo.*.cloudWatchLogs.logGroup: *detail
      spec.loggingInfo.*.firehose.deliveryStream: *detail
      spec.loggingInfo.*.s3.bucket: *detail
      spec.loggingInfo.*.s3.prefix: &prefix {enabledBy: enabled, default: ""}
    # MSK takes one operation at a time. Change, in pkg/resource/cluster, keeps the same order.
    updates:
      - step: [spec.clientAuthentication, spec.encryptionInfo]
        write: {operation: UpdateSecurity, output: &operation {status.operation.operationARN: ClusterOperationArn}, before: prepareSecurity}
      - {step: [spec.brokerNodeGroupInfo], onlyChanged: true, write: {hook: changeBrokers}}
      - step: [spec.numberOfBrokerNodes]
        write: {operation: UpdateBrokerCount, input: {TargetNumberOfBrokerNodes: spec.numberOfBrokerNodes}, output: *operation}
      - step: [spec.kafkaVersion]
        write:
          operation: UpdateClusterKafkaVersion
          input: {TargetKafkaVersion: spec.kafkaVersion}
          output: *operation
          before: bringConfiguration
      - {step: [spec.configurationInfo], write: {operation: UpdateClusterConfiguration, output: *operation}}
      - {step: [spec.enhancedMonitoring, spec.loggingInfo, spec.openMonitoring], write: {operation: UpdateMonitoring, output: *operation}}
      - {step: [spec.storageMode], write: {operation: UpdateStorage, output: *operation}}
      - {step: [spec.rebalancing], write: {operation: UpdateRebalancing, output: *operation}}
      - &secrets
        collection: spec.associatedSCRAMSecrets
        read: ListScramSecrets
        add: BatchAssociateScramSecret
        remove: BatchDisassociateScramSecret
        grantsAccess: true
        separable: true
      - &policy
        step: [spec.policy]
        read: {operation: GetClusterPolicy, output: {status.policyVersion: CurrentVersion}, notFound: [NotFoundException]}
        write: {operation: PutClusterPolicy, input: {CurrentVersion: status.policyVersion}, before: omitStaleVersion}
        delete: DeleteClusterPolicy
      - &brokers {read: {operation: GetBootstrapBrokers, hook: keepBrokers}}

  ServerlessCluster:
    doc: >-
      ServerlessCluster is an Amazon MSK cluster, serverless or provisioned. Its deletion leaves no way back, so it waits
      for force-delete.
    inventory:
      list: {operation: ListClustersV2, constants: {ClusterTypeFilter: SERVERLESS}, output: {spec.name: ClusterName}}
    noun: Cluster
    data: unrecoverable
    protects: [spec.policy, spec.provisioned.clientAuthentication, spec.provisioned.encryptionInfo]
    connection: *connection
    rename: {ClusterName: name, ClusterType: type}
    identity: [spec.name]
    incarnation: arn
    find: ListClustersV2
    create: {operation: CreateClusterV2, before: startPrivate}
    read: {operation: DescribeClusterV2, after: observe, covers: [spec.provisioned]}
    lifecycle: *lifecycle
    task: *task
    immutable: [spec.serverless, spec.provisioned.brokerNodeGroupInfo.brokerAZDistribution,
      spec.provisioned.brokerNodeGroupInfo.clientSubnets, spec.provisioned.brokerNodeGroupInfo.securityGroups,
      spec.provisioned.encryptionInfo.encryptionAtRest, spec.provisioned.encryptionInfo.encryptionInTransit.inCluster]
    fields:
      <<: *clusterFields
      spec.provisioned.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.volumeThroughput: *detail
      spec.provisioned.clientAuthentication.tls.certificateAuthorityARNList: *detail
      spec.provisioned.enhancedMonitoring: *monitoring
      spec.provisioned.loggingInfo.*.cloudWatchLogs.logGroup: *detail
      spec.provisioned.loggingInfo.*.firehose.deliveryStream: *detail
      spec.provisioned.loggingInfo.*.s3.bucket: *detail
      spec.provisioned.loggingInfo.*.s3.prefix: *prefix
    updates:
      - {step: [spec.provisioned], onlyChanged: true, write: {hook: changeProvisioned}}
      - {<<: *secrets, read: {operation: ListScramSecrets, hook: unlessServerless}}
      - *policy
      - *brokers

  Configuration:
    doc: Configuration holds broker properties for Amazon MSK clusters. Each edit is a new revision, which a cluster must name to use it.
    inventory: {list: {output: {spec.name: Name}}}
    data: none
    protects: []
    connection: {details: {revision: status.latestRevision.revision}}
    identity: [spec.name]
    incarnation: arn
    find: ListConfigurations
    list: ListConfigurations
    read: {operation: DescribeConfiguration, hook: noticeAbsence}
    delete: {operation: DeleteConfiguration, hook: noticeAbsence}
    defaultEmpty: [spec.description]
    fields:
      spec.serverProperties: {doc: "The contents of a server.properties file, in base64."}
    updates:
      - step: &revision [spec.serverProperties, spec.description]
        read: {operation: DescribeConfigurationRevision, input: {Revision: status.latestRevision.revision}, after: ignoreLayout}
        always: *revision

  VPCConnection:
    doc: VPCConnection lets clients in another VPC reach an Amazon MSK cluster. Only its tags can be edited.
    data: none
    protects: []
    find: ListVpcConnections
    read: {output: {spec.clientSubnets: Subnets}}
    tags: {read: ListTagsForResource}
    lifecycle: {ready: [AVAILABLE], failed: [FAILED, INACTIVE, REJECTED]}
    fields:
      spec.clientSubnets: &subnets {reference: {kind: ec2/Subnet, from: status.subnetID}}
      spec.securityGroups: &groups {reference: {kind: ec2/SecurityGroup, from: status.id}}
      spec.targetClusterARN: {reference: {kind: Cluster, or: [{kind: ServerlessCluster, name: targetServerlessClusterRef}]}}
      spec.vpcID: {reference: {kind: ec2/VPC, from: status.vpcID}}

shapes:
  # MSK derives the zones from the subnets.
  BrokerNodeGroupInfo: {omit: [ZoneIds], members: {ClientSubnets: *subnets, SecurityGroups: *groups}}
  CloudWatchLogs: {members: {Enabled: &off {default: false}, LogGroup: {reference: {kind: cloudwatchlogs/LogGroup, from: spec.name}}}}
  # The first two repeat spec.
  ClusterOperationInfo: {omit: [SourceClusterInfo, TargetClusterInfo, BrokerTypeUpgradeInfo, ClientRequestId, ClusterArn, VpcConnectionInfo]}
  ConfigurationInfo: {members: {Arn: {reference: {kind: Configuration, name: configurationRef}}}}
  # Storage cannot shrink, and an autoscaler may grow it.
  EBSStorageInfo: {members: {VolumeSize: {compare: atLeast}}}
  EncryptionAtRest: {members: {DataVolumeKMSKeyId: {compare: key, reference: {kind: kms/Key}}}}
  Firehose: &switch {members: {Enabled: *off}}
  JmxExporterInfo: &exporter {members: {EnabledInBroker: *off}}
  NodeExporterInfo: *exporter
  ProvisionedThroughput: *switch
  PublicAccess: {members: {Type: {name: type, default: DISABLED}}}
  S3: {members: {Enabled: *off, Bucket: {reference: {kind: s3/Bucket, from: spec.name}}}}
  VpcConfig: {members: {SecurityGroupIds: *groups, SubnetIds: *subnets}}
  VpcConnectivityIam: *switch
  VpcConnectivityScram: *switch
  VpcConnectivityTls: *switch
