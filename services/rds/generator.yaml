awaits:
  - what: RDS to be able to use the role
    code: InvalidParameterValue
    messages: [IAM role ARN value is invalid or does not include the required permissions]
  - what: RDS's service-linked role
    code: InvalidParameterValue
    messages: [permission to create service linked role, UsingWithRDS.IAM.ServiceLinkedRoles]
  - what: RDS to allow another change to the storage
    code: InvalidParameterCombination
    messages: [modify the storage of this DB instance, modify the storage type of this DB cluster yet]
  - {what: the last change to the group, code: InvalidDBParameterGroupState, messages: [has pending changes]}
  - {what: the replicas to be upgraded, code: DBUpgradeDependencyFailure, messages: [need to be upgraded]}
  - {what: the secondary clusters to be upgraded, code: InvalidParameterValue, messages: [upgrade global replicas first]}

fields:
  spec.*KMSKeyID: &key {compare: key, reference: {kind: kms/Key}}
  spec.allocatedStorage: {compare: atLeast}
  spec.copyTagsToSnapshot: &off {default: false}
  spec.databaseInsightsMode: {default: standard}
  spec.dbClusterIdentifier:
    compare: ignoreCase
    reference: {kind: DBCluster, from: spec.dbClusterIdentifier}
  spec.dbSubnetGroupName:
    compare: ignoreCase
    reference: {kind: DBSubnetGroup, from: spec.name, name: dbSubnetGroupRef}
  spec.deletionProtection: *off
  spec.destinationRegion:
    type: string
    doc: The region of a replica whose source is in another. If set, it must be the region of this object.
    writeOnly: true
  spec.domain: {default: none}
  spec.domainIAMRoleName: {reference: {kind: iam/Role, from: spec.name, name: domainIAMRoleRef}}
  spec.enableCloudwatchLogsExports: {default: []}
  spec.enableIAMDatabaseAuthentication: *off
  spec.engine: &anyCase {compare: ignoreCase}
  spec.engineVersion: {compare: version}
  spec.family: *anyCase
  spec.kmsKeyID: *key
  spec.manageMasterUserPassword: *off
  spec.masterUserPassword: {secret: true}
  spec.monitoringInterval: {default: 0}
  spec.monitoringRoleARN: &role {reference: {kind: iam/Role}}
  spec.networkType: *anyCase
  spec.parameterOverrides:
    type: string
    as: map
    equal: sameValue
    doc: Values by parameter name. A parameter that is left out goes back to its default. A static one takes effect at the next reboot.
  spec.preferredMaintenanceWindow: *anyCase
  spec.promote:
    type: boolean
    doc: If true, a read replica becomes a database of its own, which takes writes. This cannot be undone.
  spec.vpcSecurityGroupIDs: {reference: {kind: ec2/SecurityGroup, from: status.id}}

partial: [Modify*]

kinds:
  DBSubnetGroup:
    doc: DBSubnetGroup is the set of subnets in which Amazon RDS may place a database.
    inventory: {list: {after: judgeSubnetGroup}}
    data: none
    protects: []
    rename: {DBSubnetGroupName: name, DBSubnetGroupDescription: description}
    tags: {read: {operation: ListTagsForResource, hook: checkService}}
    fields:
      spec.subnetIDs: {reference: {kind: ec2/Subnet, from: status.subnetID}}

  DBCluster:
    doc: DBCluster is an Amazon Aurora cluster, or a Multi-AZ cluster of Amazon RDS.
    inventory:
      list: {after: judgeCluster}
      usual:
        spec.dbClusterParameterGroupName: [default.*]
        spec.dbSubnetGroupName: [default]
        spec.engineLifecycleSupport: [open-source-rds-extended-support]
        spec.engineMode: [provisioned]
        spec.networkType: [IPV4]
        spec.storageType: [aurora]
      derived: [spec.availabilityZones]
    tags: {} # The read shows them.
    data: recoverable
    protects: [spec.backtrackWindow, spec.backupRetentionPeriod, spec.databaseInsightsMode, spec.deletionProtection,
      spec.domain, spec.enableIAMDatabaseAuthentication, spec.manageMasterUserPassword]
    # Limitless, RDS Custom, and clusters outside a VPC are not offered. AssociatedRoles is only in status.
    omit: [AssociatedRoles, CACertificateIdentifier, ClusterScalabilityType, EnableInternetAccessGateway, EnableLimitlessDatabase,
      EnableLocalWriteForwarding, EnableVPCNetworking, MasterUserAuthenticationType, RdsCustomClusterConfiguration, TagSpecifications,
      WithExpressConfiguration]
    rename: {IAMDatabaseAuthenticationEnabled: enableIAMDatabaseAuthentication}
    incarnation: status.dbClusterResourceID
    # The state may stay available for a while after a change is accepted.
    consistency: 3m
    normalize: dropInert
    create: {operation: CreateDBCluster, hook: createEmpty, covers: [spec.destinationRegion]}
    alternatives:
      - {when: [spec.snapshotIdentifier], create: {operation: RestoreDBClusterFromSnapshot, hook: restore}}
      - {when: [spec.sourceDBClusterIdentifier], create: {operation: RestoreDBClusterToPointInTime, hook: create}}
    read:
      output:
        spec.dbClusterParameterGroupName: DBClusterParameterGroup
        spec.dbSubnetGroupName: DBSubnetGroup
        spec.domain: DomainMemberships[0].Domain
        spec.domainIAMRoleName: DomainMemberships[0].IAMRoleName
        spec.enableGlobalWriteForwarding: GlobalWriteForwardingRequested
        spec.masterUserSecretKMSKeyID: MasterUserSecret.KmsKeyId
        spec.scalingConfiguration: ScalingConfigurationInfo
      after: observe
      covers: [spec.manageMasterUserPassword, spec.promote]
    delete: {operation: DeleteDBCluster, input: &backups {DeleteAutomatedBackups: annotation.delete-automated-backups}, hook: deleteAfterMembers}
    annotations: &deletion {delete-automated-backups: boolean}
    pending: status.pendingModifiedValues
    lifecycle:
      ready: [available, backing-up, storage-optimization]
      failed: [failed, cloning-failed, migration-failed, inaccessible-encryption-credentials,
        inaccessible-encryption-credentials-recoverable, upgrade-failed, upgrade_failed]
      oneAtATime: true
    coarse: [status.earliestBacktrackTime, status.earliestRestorableTime, status.latestRestorableTime]
    connection:
      details:
        host: status.endpoint
        readerHost: status.readerEndpoint
        port: spec.port
        username: status.masterUsername
        database: status.databaseName
        secretARN: status.masterUserSecret.secretARN
    immutable: [spec.destinationRegion, spec.engine, spec.engineMode, spec.globalClusterIdentifier, spec.kmsKeyID, spec.snapshotIdentifier]
    fields:
      spec.autoMinorVersionUpgrade: {writeOnly: true} # The read's hook compares it.
      spec.backupRetentionPeriod: {default: 1} # A cluster cannot go without backups.
      spec.dbClusterParameterGroupName:
        equal: sameGroup
        reference: {kind: DBClusterParameterGroup, from: spec.name, name: dbClusterParameterGroupRef}
      spec.dbInstanceParameterGroupName:
        doc: >-
          The parameter group that the cluster's instances get in a major upgrade. Without it they get the new version's
          default one, until their own objects set another.
        writeOnly: true
        reference: {kind: DBParameterGroup, from: spec.name, name: dbInstanceParameterGroupRef}
      spec.enableHTTPEndpoint: *off
      spec.globalClusterIdentifier:
        compare: ignoreCase
        reference: {kind: GlobalCluster, from: spec.globalClusterIdentifier, name: globalClusterRef}
      spec.optionGroupName: {writeOnly: true}
      spec.preSignedURL: {writeOnly: true, sensitive: true}
      # Promotion clears it.
      spec.replicationSourceIdentifier:
        writeOnly: true
        reference:
          kind: DBCluster
          name: replicationSourceDBClusterRef
          or: [{kind: DBInstance, name: replicationSourceDBInstanceRef}]
      spec.restoreToTime: {from: RestoreDBClusterToPointInTime.RestoreToTime, writeOnly: true}
      spec.restoreType: {from: RestoreDBClusterToPointInTime.RestoreType, writeOnly: true}
      spec.snapshotIdentifier:
        reference: {kind: DBClusterSnapshot, name: snapshotRef, or: [{kind: DBSnapshot, name: dbSnapshotRef}]}
      spec.sourceDBClusterIdentifier:
        reference: {kind: DBCluster, from: spec.dbClusterIdentifier, name: sourceDBClusterRef}
      spec.useLatestRestorableTime: {from: RestoreDBClusterToPointInTime.UseLatestRestorableTime, writeOnly: true}
      status.associatedRoles: {from: "DescribeDBClusters.DBClusters[].AssociatedRoles"}
      status.databaseName: {from: "DescribeDBClusters.DBClusters[].DatabaseName"}
      status.iamDatabaseAuthenticationEnabled: {from: "DescribeDBClusters.DBClusters[].IAMDatabaseAuthenticationEnabled"}
      status.masterUsername: {from: "DescribeDBClusters.DBClusters[].MasterUsername"}
      status.tagList: {from: "DescribeDBClusters.DBClusters[].TagList"}
    # Each step is a call of its own, so that a refused upgrade holds up no new password.
    updates:
      - step: [spec.deletionProtection]
        whileDeleting: true
      - step: [spec.promote]
        write: {operation: PromoteReadReplicaDBCluster, before: checkPromotion, covers: [spec.promote]}
      - step: [spec.masterUserPassword, spec.manageMasterUserPassword, spec.masterUserSecretKMSKeyID]
        write: {<<: &now {operation: Modify<noun>, constants: {ApplyImmediately: true}}, hook: changePassword}
        companions: &managedPassword [{when: [spec.masterUserSecretKMSKeyID], send: [spec.manageMasterUserPassword]}]
      - step: [spec.allocatedStorage, spec.iops, spec.storageType]
        write: {<<: *now, hook: changeStorage}
        during: [storage-full]
      - step:
          - spec.engineVersion
          - spec.dbClusterParameterGroupName
          - spec.dbInstanceParameterGroupName
          - spec.optionGroupName
          - spec.dbClusterInstanceClass
        write: {<<: *now, hook: changeEngine}
        separable: true
        inseparable: [[spec.engineVersion, spec.dbClusterParameterGroupName, spec.dbInstanceParameterGroupName]]
      - step: [spec.vpcSecurityGroupIDs, spec.dbSubnetGroupName, spec.networkType, spec.port]
        write: *now
        separable: true
        # A move resets those that it does not state.
        companions: [{when: [spec.dbSubnetGroupName], send: [spec.vpcSecurityGroupIDs, spec.networkType]}]
      - step: [spec.autoMinorVersionUpgrade]
        write: {<<: *now, hook: switchAutomaticUpgrades}
      - step: [spec.enableHTTPEndpoint]
        write: {hook: switchHTTPEndpoint}
      - step:
          - spec.enablePerformanceInsights
          - spec.databaseInsightsMode
          - spec.performanceInsightsKMSKeyID
          - spec.performanceInsightsRetentionPeriod
        write: {<<: *now, hook: changeInsights}
      - step: [spec.enableCloudwatchLogsExports]
        rest: true
        write:
          <<: *now
          hook: changeOthers
          input: &logs
            CloudwatchLogsExportConfiguration.DisableLogTypes: removed.enableCloudwatchLogsExports
            CloudwatchLogsExportConfiguration.EnableLogTypes: added.enableCloudwatchLogsExports
        companions:
          - &monitoring
            when: [spec.monitoringInterval, spec.monitoringRoleARN]
            send: [spec.monitoringInterval, spec.monitoringRoleARN]
          - &domain {when: [spec.domain, spec.domainIAMRoleName], send: [spec.domain, spec.domainIAMRoleName]}

  DBInstance:
    doc: DBInstance is an Amazon RDS database, a read replica of one, or a member of an Aurora cluster.
    inventory:
      list: {after: judgeInstance}
      usual:
        spec.autoMinorVersionUpgrade: [true]
        spec.backupRetentionPeriod: [1]
        spec.backupTarget: [region]
        spec.caCertificateIdentifier: [rds-ca-rsa2048-g1]
        spec.dbParameterGroupName: [default.*]
        spec.dbSubnetGroupName: [default]
        spec.engineLifecycleSupport: [open-source-rds-extended-support]
        spec.iops: [0, 3000]
        spec.licenseModel: [general-public-license, postgresql-license]
        spec.networkType: [IPV4]
        spec.optionGroupName: ["default:*"]
        spec.promotionTier: [1]
        spec.publiclyAccessible: [] # It depends on the VPC.
        spec.storageThroughput: [0, 125]
      derived: [spec.availabilityZone]
    tags: {} # The read shows them.
    data: recoverable
    protects: [spec.backupRetentionPeriod, spec.databaseInsightsMode, spec.deletionProtection, spec.domain,
      spec.enableIAMDatabaseAuthentication, spec.manageMasterUserPassword, spec.maxAllocatedStorage, spec.multiAZ]
    # Extra volumes, reservations, self-managed Active Directory and Oracle's tenants are not offered.
    omit: [AdditionalStorageVolumes, DBCapacityReservationIdentifier, DBSecurityGroups, DBSystemId, DomainAuthSecretArn, DomainDnsIps,
      DomainFqdn, DomainOu, MasterUserAuthenticationType, MultiTenant, TagSpecifications]
    rename:
      DBPortNumber: port
      EnablePerformanceInsights: performanceInsightsEnabled
      IAMDatabaseAuthenticationEnabled: enableIAMDatabaseAuthentication
      PerformanceInsightsEnabled: performanceInsightsEnabled
    incarnation: status.dbiResourceID
    consistency: 3m
    normalize: dropInert
    create: {operation: CreateDBInstance, hook: create, covers: [spec.destinationRegion]}
    alternatives:
      - when: [spec.dbSnapshotIdentifier, spec.dbClusterSnapshotIdentifier]
        create: {operation: RestoreDBInstanceFromDBSnapshot, hook: restore}
      - when: [spec.sourceDBInstanceIdentifier]
        create: {operation: CreateDBInstanceReadReplica, hook: replicate}
    read:
      output:
        spec.dbParameterGroupName: DBParameterGroups[0].DBParameterGroupName
        spec.domain: DomainMemberships[0].Domain
        spec.domainIAMRoleName: DomainMemberships[0].IAMRoleName
        spec.masterUserSecretKMSKeyID: MasterUserSecret.KmsKeyId
        spec.port: Endpoint.Port
        # The reads of their steps only correct these.
        spec.databaseInsightsMode: DatabaseInsightsMode
        spec.monitoringInterval: MonitoringInterval
        spec.monitoringRoleARN: MonitoringRoleArn
        spec.performanceInsightsEnabled: PerformanceInsightsEnabled
        spec.performanceInsightsKMSKeyID: PerformanceInsightsKMSKeyId
        spec.performanceInsightsRetentionPeriod: PerformanceInsightsRetentionPeriod
      after: observe
      covers: [spec.manageMasterUserPassword, spec.optionGroupName, spec.promote]
    delete: {input: *backups, before: prepareDelete}
    annotations: *deletion
    pending: status.pendingModifiedValues
    lifecycle:
      ready: [available, backing-up, storage-optimization, storage-initialization]
      failed: [failed, inaccessible-encryption-credentials, inaccessible-encryption-credentials-recoverable, incompatible-create,
        incompatible-network, incompatible-option-group, incompatible-parameters, incompatible-restore,
        insufficient-capacity, restore-error, upgrade_failed]
      deleting: [deleting, delete-precheck]
      oneAtATime: true
    coarse: [status.latestRestorableTime]
    connection:
      details:
        host: status.endpoint.address
        port: status.endpoint.port
        username: status.masterUsername
        database: status.dbName
        secretARN: status.masterUserSecret.secretARN
    immutable: [spec.dbClusterIdentifier, spec.dbName, spec.dbSnapshotIdentifier, spec.destinationRegion, spec.engine, spec.kmsKeyID,
      spec.preSignedURL]
    fields:
      spec.dbClusterSnapshotIdentifier:
        reference: {kind: DBClusterSnapshot, from: spec.dbClusterSnapshotIdentifier, name: dbClusterSnapshotRef}
      spec.dbName: *anyCase
      spec.dbParameterGroupName:
        equal: sameGroup
        reference: {kind: DBParameterGroup, from: spec.name, name: dbParameterGroupRef}
      spec.dbSnapshotIdentifier: {reference: {kind: DBSnapshot, from: spec.dbSnapshotIdentifier, name: dbSnapshotRef}}
      spec.maxAllocatedStorage: {default: 0}
      spec.optionGroupName: {equal: sameGroup}
      spec.preSignedURL: {from: CreateDBInstanceReadReplica.PreSignedUrl, writeOnly: true, sensitive: true, secret: false}
      spec.replicaMode: {from: CreateDBInstanceReadReplica.ReplicaMode}
      spec.sourceDBInstanceIdentifier:
        writeOnly: true
        # Only the ARN names a source in another region.
        reference: {kind: DBInstance, name: sourceDBInstanceRef}
      spec.sourceRegion: {from: CreateDBInstanceReadReplica.SourceRegion, writeOnly: true}
      spec.tdeCredentialPassword: {writeOnly: true, sensitive: true, secret: false}
      spec.useDefaultProcessorFeatures: {from: ModifyDBInstance.UseDefaultProcessorFeatures, writeOnly: true}
      status.dbName: {from: "DescribeDBInstances.DBInstances[].DBName"}
      status.dbSystemID: {from: "DescribeDBInstances.DBInstances[].DBSystemId"}
      status.iamDatabaseAuthenticationEnabled: {from: "DescribeDBInstances.DBInstances[].IAMDatabaseAuthenticationEnabled"}
      status.masterUsername: {from: "DescribeDBInstances.DBInstances[].MasterUsername"}
    updates:
      - step: [spec.deletionProtection]
        whileDeleting: true
      # Early, since a replica refuses some of what follows.
      - step: [spec.promote]
        write: {operation: PromoteReadReplica, before: preparePromotion, covers: [spec.promote]}
      - step: [spec.masterUserPassword, spec.manageMasterUserPassword, spec.masterUserSecretKMSKeyID]
        write: {<<: *now, hook: changePassword}
        companions: *managedPassword
      - step: [spec.allocatedStorage, spec.maxAllocatedStorage, spec.iops, spec.storageThroughput, spec.storageType, spec.dedicatedLogVolume]
        write: {<<: *now, hook: changeStorage}
        during: [storage-full]
      # A major upgrade needs its groups, and may need another class, in the same call.
      - step:
          - spec.engineVersion
          - spec.dbParameterGroupName
          - spec.optionGroupName
          - spec.dbInstanceClass
          - spec.licenseModel
          - spec.processorFeatures
          - spec.useDefaultProcessorFeatures
        write: {<<: *now, hook: changeEngine}
        during: [incompatible-parameters, incompatible-option-group]
        # A class that only the new version has is refused beside the upgrade, and follows it.
        separable: true
        inseparable:
          - [spec.engineVersion, spec.dbParameterGroupName, spec.optionGroupName]
          - [spec.dbInstanceClass, spec.processorFeatures, spec.useDefaultProcessorFeatures]
      - step:
          - spec.vpcSecurityGroupIDs
          - spec.dbSubnetGroupName
          - spec.networkType
          - spec.port
          - spec.publiclyAccessible
          - spec.enableCustomerOwnedIP
        write: {<<: *now, hook: changeNetwork}
        separable: true
        inseparable: [[spec.vpcSecurityGroupIDs, spec.dbSubnetGroupName, spec.publiclyAccessible]]
      - step:
          - spec.performanceInsightsEnabled
          - spec.databaseInsightsMode
          - spec.performanceInsightsKMSKeyID
          - spec.performanceInsightsRetentionPeriod
        read: {hook: followClusterInsights}
        write: {<<: *now, hook: changeInsights}
      - step: [spec.monitoringInterval, spec.monitoringRoleARN]
        read: {hook: followClusterMonitoring}
        write: *now
        companions: [*monitoring]
      - step: [spec.enableCloudwatchLogsExports]
        rest: true
        write: {<<: *now, input: *logs, before: changeDomain}
        companions: [*domain]
        inseparable: [[spec.tdeCredentialARN, spec.tdeCredentialPassword]]
      - read: {hook: fillDefaultProcessor}
      - read: {hook: observeClusterSecret}
      - read: {hook: checkClusterGuards}

  DBParameterGroup:
    doc: DBParameterGroup is a set of engine settings for Amazon RDS instances.
    inventory: {list: {after: judgeParameterGroup}}
    data: none
    protects: []
    rename: {DBParameterGroupName: name, DBParameterGroupFamily: family}
    read: &groupNotFound {notFound: [DBParameterGroupNotFound]}
    immutable: [spec.description, spec.family]
    fields:
      status.parameterOverrideStatuses: {from: DescribeDBParameters.Parameters, doc: What RDS reports of each parameter that is set.}
    updates:
      - collection: spec.parameterOverrides
        batch: 1000 # The hook makes calls of 20, and keeps related parameters in one.
        read: {operation: DescribeDBParameters, resource: ., output: {status.parameterOverrideStatuses: Parameters}, after: observeParameters}
        add: &setParameters {operation: ModifyDBParameterGroup, hook: inCalls, before: setParameters}
        change: *setParameters
        remove: {operation: ResetDBParameterGroup, constants: {ResetAllParameters: false}, hook: inCalls, before: resetParameters}

  DBClusterParameterGroup:
    doc: DBClusterParameterGroup is a set of engine settings for all the instances of a cluster.
    inventory: {list: {after: judgeClusterParameterGroup}}
    data: none
    protects: []
    rename: {DBClusterParameterGroupName: name, DBParameterGroupFamily: family}
    read: *groupNotFound
    normalize: foldParameters
    immutable: [spec.description, spec.family]
    fields:
      spec.parameters:
        from: ModifyDBClusterParameterGroup.Parameters
        doc: An older form of parameterOverrides, and merged with it. Only parameterName, parameterValue and applyMethod count.
        writeOnly: true
        default: []
      status.parameterOverrideStatuses: {from: DescribeDBClusterParameters.Parameters, doc: What RDS reports of each parameter that is set.}
    updates:
      - step: [spec.parameters]
        write: {hook: refuseUnfolded}
      - collection: spec.parameterOverrides
        batch: 1000
        read: {operation: DescribeDBClusterParameters, resource: ., output: {status.parameterOverrideStatuses: Parameters}, after: observeParameters}
        add: &setClusterParameters {operation: ModifyDBClusterParameterGroup, hook: inCalls, before: setParameters}
        change: *setClusterParameters
        remove: {operation: ResetDBClusterParameterGroup, constants: {ResetAllParameters: false}, hook: inCalls, before: resetParameters}

  DBSnapshot:
    doc: DBSnapshot is a manual snapshot of an Amazon RDS instance.
    inventory: {list: {after: judgeSnapshot}}
    data: unrecoverable
    protects: []
    tags: {copied: true} # copyTagsToSnapshot gives it the database's owner tag.
    immutable: [spec.dbInstanceIdentifier]
    fields:
      spec.dbInstanceIdentifier: {compare: ignoreCase, reference: {kind: DBInstance, from: spec.dbInstanceIdentifier}}
      status.tagList: {from: "DescribeDBSnapshots.DBSnapshots[].TagList"}

  DBClusterSnapshot:
    doc: DBClusterSnapshot is a manual snapshot of a cluster.
    inventory: {list: {after: judgeClusterSnapshot}}
    data: unrecoverable
    protects: []
    tags: {copied: true}
    fields:
      status.tagList: {from: "DescribeDBClusterSnapshots.DBClusterSnapshots[].TagList"}

  DBProxy:
    doc: DBProxy is an Amazon RDS Proxy, which pools connections to a database.
    data: none
    protects: [spec.requireTLS]
    rename: {DBProxyName: name, SecurityGroups: vpcSecurityGroupIDs}
    read: {operation: DescribeDBProxies, hook: nameFromARN, after: observe}
    lifecycle: {ready: [available], failed: [incompatible-network, insufficient-resource-limits]}
    connection: {details: {host: status.endpoint}}
    defaultEmpty: [spec.debugLogging, spec.requireTLS]
    fields:
      spec.connectionPoolConfig: {from: ModifyDBProxyTargetGroup.ConnectionPoolConfig, atomic: true}
      spec.dbClusterIdentifiers:
        doc: The cluster behind the proxy. A proxy has one target, a cluster or an instance.
        compare: ignoreCase
        reference: {kind: DBCluster, from: spec.dbClusterIdentifier, name: dbClusterRefs}
      spec.dbInstanceIdentifiers:
        doc: The instance behind the proxy. A proxy has one target, a cluster or an instance.
        compare: ignoreCase
        reference: {kind: DBInstance, from: spec.dbInstanceIdentifier, name: dbInstanceRefs}
      spec.idleClientTimeout: {default: 1800}
      spec.roleARN: *role
      spec.vpcSubnetIDs: {reference: {kind: ec2/Subnet, from: status.subnetID}}
      status.refusedTarget:
        type: string
        doc: The target that RDS has refused. It is tried again once spec has named another.
      status.targetRefusal: {type: string, doc: Why RDS refused refusedTarget.}
      status.targets: {from: DescribeDBProxyTargets.Targets, doc: "The databases behind the proxy and their health, while spec names a target."}
    updates:
      - step: [spec.auth]
        rest: true
        inseparable: [[spec.auth, spec.defaultAuthScheme, spec.requireTLS, spec.roleARN, spec.vpcSecurityGroupIDs]]
      - step: [spec.connectionPoolConfig]
        read:
          operation: DescribeDBProxyTargetGroups
          constants: &defaultGroup {TargetGroupName: default}
          resource: TargetGroups[]
          after: hideDefaultPool
        write: {operation: ModifyDBProxyTargetGroup, constants: *defaultGroup, before: completePool}
        delete: {operation: ModifyDBProxyTargetGroup, constants: *defaultGroup, before: completePool}
      - step: &targets [spec.dbInstanceIdentifiers, spec.dbClusterIdentifiers]
        replaces: true
        together: true
        read:
          operation: DescribeDBProxyTargets
          resource: .
          output: {status.targets: Targets}
          after: observeTargets
          covers: *targets
        write: {operation: RegisterDBProxyTargets, hook: replaceTarget}
        delete:
          operation: DeregisterDBProxyTargets
          input: {DBClusterIdentifiers: observed.dbClusterIdentifiers, DBInstanceIdentifiers: observed.dbInstanceIdentifiers}

  GlobalCluster:
    doc: GlobalCluster is an Aurora global database, which clusters in several regions join.
    inventory: {list: {after: judgeGlobalCluster}}
    tags: {} # The read shows them.
    data: none # Its clusters hold the data, and RDS refuses the delete while it has one.
    protects: [spec.deletionProtection]
    omit: [EngineLifecycleSupport]
    incarnation: status.globalClusterResourceID
    create: {before: prepareCreate}
    consistency: 3m
    lifecycle: {state: status.status, ready: [available], deleting: [deleting], oneAtATime: true}
    connection: {details: {host: status.endpoint}}
    immutable: [spec.databaseName, spec.engine, spec.sourceDBClusterIdentifier, spec.storageEncrypted]
    fields:
      status.engineLifecycleSupport: {from: "DescribeGlobalClusters.GlobalClusters[].EngineLifecycleSupport"}
    updates:
      - step: [spec.deletionProtection]
        whileDeleting: true
      - step: [spec.engineVersion]
        write: {operation: ModifyGlobalCluster, hook: upgrade}

  DBClusterEndpoint:
    doc: DBClusterEndpoint is a custom endpoint for some instances of an Aurora cluster.
    inventory: {list: {after: ignoreBuiltIn}}
    data: none
    protects: []
    omit: [CustomEndpointType]
    normalize: dropInert
    # EndpointType is always CUSTOM in a reply.
    read: {output: {spec.endpointType: CustomEndpointType}, notFound: [DBClusterEndpointNotFoundFault]}
    incarnation: status.dbClusterEndpointResourceIdentifier
    # One that its cluster cannot serve now, such as a secondary's writer, is inactive until a failover.
    lifecycle: {state: status.status, ready: [available, inactive], deleting: [deleting]}
    connection: {details: {host: status.endpoint}}
    fields:
      spec.endpointType: *anyCase
      spec.*Members: {compare: ignoreCase, default: [], reference: {kind: DBInstance, from: spec.dbInstanceIdentifier}}
    updates:
      - step: [spec.endpointType, spec.excludedMembers, spec.staticMembers]
        write: {operation: ModifyDBClusterEndpoint, hook: sendOneList}
        replaces: true

shapes:
  ClusterPendingModifiedValues: &maskedPassword
    members: {MasterUserPassword: {masked: true}}
  PendingModifiedValues: *maskedPassword
  CertificateDetails:
    members: {CAIdentifier: {name: cAIdentifier}}
  ConnectionPoolConfiguration:
    members: {InitQuery: {secret: false}} # RDS shows it to anyone who can see the proxy.
  DomainMembership:
    members: {FQDN: {name: fQDN}}
  UserAuthConfig:
    members:
      SecretArn:
        reference:
          kind: secretsmanager/Secret
          # The secret in which RDS keeps the password that it manages.
          or:
            - {kind: DBCluster, from: status.masterUserSecret.secretARN, name: dbClusterRef}
            - {kind: DBInstance, from: status.masterUserSecret.secretARN, name: dbInstanceRef}
