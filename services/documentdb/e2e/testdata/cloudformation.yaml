# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
# The schemas of these three types list no handlers, and so no actions.
DBCluster:
  type: AWS::DocDB::DBCluster
  identifier: [Id]
  createOnly: [AvailabilityZones, DBClusterIdentifier, DBSubnetGroupName, EngineVersion, KmsKeyId, MasterUsername,
    SnapshotIdentifier, SourceDBClusterIdentifier, StorageEncrypted]
  names: {Id: spec.dbClusterIdentifier}
  reasons:
    - for: [createOnly EngineVersion]
      because: ModifyDBCluster upgrades a cluster in place.
    - for: [createOnly SourceDBClusterIdentifier]
      because: A restore to a point in time is not offered.
    - for: [createOnly spec.destinationRegion, createOnly spec.engine, createOnly spec.globalClusterIdentifier,
        createOnly spec.preSignedURL, createOnly spec.sourceRegion]
      because: ModifyDBCluster has no member for these.
    - for: [writeOnly spec.destinationRegion, writeOnly spec.globalClusterIdentifier, writeOnly spec.masterUserPassword,
        writeOnly spec.preSignedURL, writeOnly spec.snapshotIdentifier, writeOnly spec.sourceRegion]
      because: DescribeDBClusters has no member for these.
DBInstance:
  type: AWS::DocDB::DBInstance
  identifier: [DBInstanceIdentifier]
  createOnly: [AvailabilityZone, DBClusterIdentifier, DBInstanceIdentifier]
  reasons:
    - for: [createOnly spec.engine]
      because: ModifyDBInstance has no member for it.
    - for: [writeOnly spec.autoMinorVersionUpgrade]
      because: It has no effect, and DocumentDB refuses to change it on an instance.
DBSubnetGroup:
  type: AWS::DocDB::DBSubnetGroup
  identifier: [DBSubnetGroupName]
  createOnly: [DBSubnetGroupName]
  names: {DBSubnetGroupName: spec.name}
