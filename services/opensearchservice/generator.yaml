# OpenSearch Service publishes no rates for its API, so these are cautious guesses.
limits:
  - {operations: [Describe*, List*], rate: 5, burst: 50, each: true}
  - {operations: ["*"], rate: 5, burst: 20, each: true}

awaits:
  - {what: the end of a change, code: ValidationException, messages: [A change/update is in progress, is still being deleted]}
  - what: the role
    code: ValidationException
    messages: [enable a service-linked role, role has not propagated yet, Authentication error, must be authorised to describe,
      The passed role must authorize]
  - {what: the log group's policy, code: ValidationException, messages: [The Resource Access Policy specified for the CloudWatch Logs]}
  - {what: a principal that the policy names, code: InvalidTypeException, messages: [Error setting policy]}

kinds:
  Domain:
    doc: Domain is an Amazon OpenSearch Service cluster. Its automated snapshots go with it, so its deletion waits for force-delete.
    inventory:
      list: {operation: ListDomainNames, resource: "DomainNames[]", output: {spec.name: DomainName}}
      usual: {spec.ipAddressType: [ipv4]}
    data: unrecoverable
    protects: [spec.accessPolicies, spec.advancedSecurityOptions, spec.cognitoOptions, spec.domainEndpointOptions.enforceHTTPS,
      spec.domainEndpointOptions.tlsSecurityPolicy, spec.encryptionAtRestOptions, spec.identityCenterOptions,
      spec.nodeToNodeEncryptionOptions, spec.vpcOptions, spec.clusterConfig.coldStorageOptions, spec.clusterConfig.warmEnabled,
      spec.clusterConfig.dedicatedMasterEnabled, spec.clusterConfig.multiAZWithStandbyEnabled, spec.clusterConfig.zoneAwarenessEnabled]
    connection: {details: {name: spec.name, host: status.host}}
    rename: {DomainName: name}
    # The first is no lasting setting, and the second is deprecated.
    omit: [AutomatedSnapshotPauseOptions, SnapshotOptions]
    # Its id is only the account and the name.
    incarnation: none
    create: {before: prepareCreate}
    read: {after: observe}
    normalize: normalize
    lifecycle: {state: status.state, ready: [Active], failed: [Isolated], deleting: [Deleting], oneAtATime: true}
    task:
      read: {operation: DescribeDomain, resource: DomainStatus}
      id: status.changeProgressDetails.changeID
      state: status.changeProgressDetails.configChangeStatus
      cause: status.changeProgressDetails.message
      running: [Pending, Initializing, Validating, ApplyingChanges]
      failed: [ValidationFailed, PendingUserInput, Cancelled]
    immutable: [spec.engineMode]
    defaultEmpty: [spec.accessPolicies, spec.advancedOptions, spec.aimlOptions.s3VectorsEngine.enabled,
      spec.aimlOptions.serverlessVectorAcceleration.enabled, spec.autoTuneOptions.maintenanceSchedules,
      spec.autoTuneOptions.useOffPeakWindow, spec.domainEndpointOptions.customEndpointEnabled, spec.logPublishingOptions,
      spec.softwareUpdateOptions.autoSoftwareUpdateEnabled]
    fields:
      spec.advancedSecurityOptions.jwtOptions.publicKey: {writeOnly: true}
      spec.advancedSecurityOptions.sAMLOptions.idp: &detail {enabledBy: enabled}
      spec.advancedSecurityOptions.sAMLOptions.*Key: *detail
      spec.advancedSecurityOptions.sAMLOptions.sessionTimeoutMinutes: {enabledBy: enabled, default: 60}
      spec.advancedSecurityOptions.iamFederationOptions.*Key: *detail
      spec.advancedSecurityOptions.jwtOptions.jwksURL: *detail
      spec.advancedSecurityOptions.jwtOptions.rolesKey: *detail
      spec.advancedSecurityOptions.jwtOptions.subjectKey: *detail
      spec.clusterConfig.dedicatedMasterCount: &master {enabledBy: dedicatedMasterEnabled}
      spec.clusterConfig.dedicatedMasterType: *master
      spec.clusterConfig.nodeOptions[].nodeConfig.count: *detail
      spec.clusterConfig.nodeOptions[].nodeConfig.type: *detail
      spec.clusterConfig.warmCount: &warm {enabledBy: warmEnabled}
      spec.clusterConfig.warmType: *warm
      spec.clusterConfig.zoneAwarenessConfig: {enabledBy: zoneAwarenessEnabled}
      spec.cognitoOptions.identityPoolID: *detail
      spec.cognitoOptions.roleARN: *detail
      spec.cognitoOptions.userPoolID: *detail
      spec.domainEndpointOptions.customEndpoint: {enabledBy: customEndpointEnabled, compare: dnsName}
      spec.domainEndpointOptions.customEndpointCertificateARN: {enabledBy: customEndpointEnabled}
      spec.encryptionAtRestOptions.kmsKeyID: {enabledBy: enabled, compare: key}
      spec.identityCenterOptions.identityCenterInstance*: &identityCenter {enabledBy: enabledAPIAccess}
      spec.identityCenterOptions.*Key: *identityCenter
      status.host: {type: string, doc: "The host name to connect to, whether the domain is public or in a VPC."}
      status.snapshotOptions: {from: DescribeDomain.DomainStatus.SnapshotOptions}
      status.state:
        type: string
        doc: The same as domainProcessingStatus, but Active while a change that failed its validation waits to be corrected.
    updates:
      # Only this read shows what Auto-Tune was asked for. It must be off before a move to a burstable instance type.
      - step: [spec.autoTuneOptions]
        read: {operation: DescribeDomainConfig, resource: DomainConfig, output: {spec.autoTuneOptions: AutoTuneOptions.Options}}
        write: &update
          operation: UpdateDomainConfig
          output: {status.changeProgressDetails: DomainConfig.ChangeProgressDetails}
      # Each call may start a blue/green deployment, so all the other changes share one.
      - name: configuration
        step: [spec.clusterConfig]
        rest: true
        write: {<<: *update, before: prepareUpdate}
        inseparable:
          - [spec.clusterConfig, spec.ebsOptions, spec.vpcOptions]
          # An open policy is safe only with the access control that comes with it.
          - [spec.accessPolicies, spec.advancedOptions, spec.advancedSecurityOptions, spec.cognitoOptions,
            spec.domainEndpointOptions, spec.encryptionAtRestOptions, spec.nodeToNodeEncryptionOptions, spec.vpcOptions]
      - step: [spec.engineVersion]
        write: {operation: UpgradeDomain, input: {TargetVersion: spec.engineVersion}}

  VPCEndpoint:
    doc: VPCEndpoint lets another VPC reach an Amazon OpenSearch Service domain that is in a VPC.
    data: none
    protects: [spec.vpcOptions]
    connection: {details: {host: status.endpoint}}
    find: {hook: findBySubnet}
    read: {operation: DescribeVpcEndpoints, failures: {reason: "VpcEndpointErrors[].ErrorCode", notFound: ENDPOINT_NOT_FOUND}}
    fields:
      spec.domainARN: {reference: {kind: Domain}}
    updates:
      - {step: [spec.vpcOptions], during: [UPDATE_FAILED]}

shapes:
  AdvancedSecurityOptionsInput: {members: {SAMLOptions: {name: sAMLOptions}}}
  CognitoOptions:
    members:
      RoleArn: {reference: {kind: iam/Role}}
      UserPoolId: {reference: {kind: cognitoidentityprovider/UserPool, from: status.id}}
  DomainEndpointOptions: {members: {CustomEndpointCertificateArn: {reference: {kind: acm/Certificate}}}}
  EncryptionAtRestOptions: {members: {KmsKeyId: {reference: {kind: kms/Key}}}}
  LogPublishingOption: {members: {CloudWatchLogsLogGroupArn: {equal: sameLogGroup, reference: {kind: cloudwatchlogs/LogGroup}}}}
  MasterUserOptions:
    members:
      MasterUserARN: {reference: {kind: iam/Role, name: masterRoleRef, or: [{kind: iam/User, name: masterUserRef}]}}
  SAMLOptionsInput: {members: {MasterBackendRole: {secret: false}}}
  VPCOptions:
    members:
      SecurityGroupIds: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      SubnetIds: {reference: {kind: ec2/Subnet, from: status.subnetID}}
