# DocumentDB publishes no rates for its API, so these are cautious guesses.
limits:
  - {operations: [Describe*, List*], rate: 10, burst: 50, each: true}
  - {operations: ["*"], rate: 5, burst: 20, each: true}

fields:
  spec.*KMSKeyID: &key {compare: key, reference: {kind: kms/Key}}
  spec.copyTagsToSnapshot: &off {default: false}
  spec.dbClusterIdentifier:
    compare: ignoreCase
    reference: {kind: DBCluster, from: spec.dbClusterIdentifier, name: dbClusterRef}
  spec.engine: &anyCase {compare: ignoreCase}
  spec.preferredMaintenanceWindow: *anyCase

partial: [Modify*]

kinds:
  DBSubnetGroup:
    doc: DBSubnetGroup is the set of subnets in which Amazon DocumentDB may place a cluster's instances.
    inventory: {list: {after: judgeSubnetGroup}}
    data: none
    protects: []
    rename: {DBSubnetGroupName: name, DBSubnetGroupDescription: description}
    tags: &shared {read: {operation: ListTagsForResource, hook: checkService}}
    fields:
      spec.subnetIDs: {reference: {kind: ec2/Subnet, from: status.subnetID}}

  DBCluster:
    doc: DBCluster is an Amazon DocumentDB cluster. It holds the data, and its instances serve it.
    inventory:
      list: {after: judgeCluster}
      usual:
        spec.dbClusterParameterGroupName: [default.*]
        spec.dbSubnetGroupName: [default]
        spec.networkType: [IPV4]
        spec.port: [27017]
      derived: [spec.availabilityZones]
    data: recoverable
    protects: [spec.backupRetentionPeriod, spec.deletionProtection, spec.manageMasterUserPassword]
    tags: *shared
    rename: {IOOptimizedNextAllowedModificationTime: iOOptimizedNextAllowedModificationTime}
    incarnation: status.dbClusterResourceID
    # The state may stay available for a while after a change is accepted.
    consistency: 3m
    normalize: dropInert
    create: {operation: CreateDBCluster, hook: createEmpty, covers: [spec.destinationRegion]}
    alternatives:
      - {when: [spec.snapshotIdentifier], create: {operation: RestoreDBClusterFromSnapshot, hook: restore}}
    read:
      output:
        spec.dbClusterParameterGroupName: DBClusterParameterGroup
        spec.dbSubnetGroupName: DBSubnetGroup
        spec.masterUserSecretKMSKeyID: MasterUserSecret.KmsKeyId
      after: observe
      covers: [spec.manageMasterUserPassword]
    delete: {operation: DeleteDBCluster, hook: deleteAfterMembers}
    lifecycle:
      ready: [available, backing-up]
      failed: [failed, inaccessible-encryption-credentials, inaccessible-encryption-credentials-recoverable,
        migration-failed]
      deleting: [deleting]
      oneAtATime: true
    coarse: [status.earliestRestorableTime, status.latestRestorableTime]
    connection:
      details:
        host: status.endpoint
        readerHost: status.readerEndpoint
        port: spec.port
        username: status.masterUsername
        secretARN: status.masterUserSecret.secretARN
    immutable: [spec.destinationRegion, spec.engine, spec.globalClusterIdentifier, spec.kmsKeyID,
      spec.snapshotIdentifier]
    defaultEmpty: [spec.deletionProtection, spec.enableCloudwatchLogsExports, spec.manageMasterUserPassword]
    fields:
      spec.backupRetentionPeriod: {default: 1} # A cluster cannot go without backups.
      spec.dbClusterParameterGroupName:
        equal: sameGroup
        reference: {kind: rds/DBClusterParameterGroup, from: spec.name, name: dbClusterParameterGroupRef}
      spec.dbSubnetGroupName:
        compare: ignoreCase
        reference: {kind: DBSubnetGroup, from: spec.name, name: dbSubnetGroupRef}
      spec.destinationRegion:
        type: string
        doc: The region of a cluster whose source is in another. If set, it must be the region of this object.
        writeOnly: true
      spec.engineVersion: {compare: version}
      spec.globalClusterIdentifier:
        reference: {kind: rds/GlobalCluster, from: spec.globalClusterIdentifier, name: globalClusterRef}
      spec.kmsKeyID: *key
      spec.networkType: *anyCase
      spec.preSignedURL: {writeOnly: true, sensitive: true, secret: false}
      spec.storageType: {compare: ignoreCase, default: standard}
      spec.vpcSecurityGroupIDs: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      status.masterUsername: {from: "DescribeDBClusters.DBClusters[].MasterUsername"}
    # Each step is a call of its own: an upgrade is refused beside a port or security groups.
    updates:
      - step: [spec.deletionProtection]
        whileDeleting: true
      - step: [spec.masterUserPassword, spec.manageMasterUserPassword, spec.masterUserSecretKMSKeyID]
        write: {<<: &now {operation: Modify<noun>, constants: {ApplyImmediately: true}}, hook: changePassword}
        companions: [{when: [spec.masterUserSecretKMSKeyID], send: [spec.manageMasterUserPassword]}]
      - step: [spec.engineVersion, spec.dbClusterParameterGroupName]
        write: *now
      - step: [spec.enableCloudwatchLogsExports]
        rest: true
        write:
          <<: *now
          input:
            CloudwatchLogsExportConfiguration.DisableLogTypes: removed.enableCloudwatchLogsExports
            CloudwatchLogsExportConfiguration.EnableLogTypes: added.enableCloudwatchLogsExports
        # The windows must not overlap, so one may only fit with the other.
        inseparable: [[spec.preferredBackupWindow, spec.preferredMaintenanceWindow]]

  DBInstance:
    doc: DBInstance is the primary or a replica of an Amazon DocumentDB cluster.
    inventory:
      list: {after: judgeInstance}
      usual: {spec.caCertificateIdentifier: [rds-ca-rsa2048-g1]}
      derived: [spec.autoMinorVersionUpgrade, spec.availabilityZone]
    data: none # The cluster's volume holds it, and outlives the last instance.
    protects: []
    tags: *shared
    rename:
      EnablePerformanceInsights: performanceInsightsEnabled
      PerformanceInsightsEnabled: performanceInsightsEnabled
    incarnation: status.dbiResourceID
    consistency: 3m
    normalize: dropInert
    read: {after: observe}
    pending: status.pendingModifiedValues
    lifecycle:
      ready: [available, backing-up]
      failed: [failed, inaccessible-encryption-credentials, inaccessible-encryption-credentials-recoverable,
        incompatible-network, incompatible-parameters, incompatible-restore, restore-error]
      oneAtATime: true
    coarse: [status.latestRestorableTime]
    connection: {details: {host: status.endpoint.address, port: status.endpoint.port}}
    fields:
      spec.autoMinorVersionUpgrade: {writeOnly: true} # It has no effect, and what is reported may be the cluster's.
      spec.performanceInsightsEnabled: *off
      spec.promotionTier: {default: 1}
    updates:
      - step: [spec.performanceInsightsEnabled, spec.performanceInsightsKMSKeyID]
        write: *now
        companions: [{when: [spec.performanceInsightsKMSKeyID], send: [spec.performanceInsightsEnabled]}]
      - step: [spec.autoMinorVersionUpgrade]
        write: {<<: *now, hook: offerAutomaticUpgrades}
      - step: [spec.dbInstanceClass]
        rest: true
        write: *now

shapes:
  CertificateDetails:
    members: {CAIdentifier: {name: cAIdentifier}}
  PendingModifiedValues:
    members: {MasterUserPassword: {masked: true}}
