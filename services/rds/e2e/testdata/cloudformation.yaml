# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
DBCluster:
  type: AWS::RDS::DBCluster
  identifier: [DBClusterIdentifier]
  createOnly: [AvailabilityZones, ClusterScalabilityType, DBClusterIdentifier, DBSubnetGroupName, DBSystemId,
    DatabaseName, EngineMode, KmsKeyId, PubliclyAccessible, RestoreToTime, RestoreType, SnapshotIdentifier,
    SourceDBClusterIdentifier, SourceDbClusterResourceId, SourceRegion, StorageEncrypted, UseLatestRestorableTime]
  conditionalCreateOnly: [Engine, GlobalClusterIdentifier, MasterUsername]
  writeOnly: [ClusterScalabilityType, DBInstanceParameterGroupName, DeleteAutomatedBackups,
    MasterUserAuthenticationType, MasterUserPassword, RestoreToTime, RestoreType, SnapshotIdentifier,
    SourceDBClusterIdentifier, SourceDbClusterResourceId, SourceRegion, UseLatestRestorableTime]
  actions: [ec2:DescribeSecurityGroups, iam:CreateServiceLinkedRole, iam:PassRole, rds:AddRoleToDBCluster,
    rds:AddTagsToResource, rds:CreateDBCluster, rds:CreateDBClusterSnapshot, rds:CreateDBInstance, rds:DeleteDBCluster,
    rds:DeleteDBInstance, rds:DescribeDBClusterAutomatedBackups, rds:DescribeDBClusterSnapshots, rds:DescribeDBClusters,
    rds:DescribeDBSnapshots, rds:DescribeDBSubnetGroups, rds:DescribeEvents, rds:DescribeGlobalClusters,
    rds:DisableHttpEndpoint, rds:EnableHttpEndpoint, rds:ModifyDBCluster, rds:ModifyDBInstance,
    rds:RemoveFromGlobalCluster, rds:RemoveRoleFromDBCluster, rds:RemoveTagsFromResource,
    rds:RestoreDBClusterFromSnapshot, rds:RestoreDBClusterToPointInTime, secretsmanager:CreateSecret,
    secretsmanager:TagResource]
  reasons:
    - for: [createOnly ClusterScalabilityType, writeOnly ClusterScalabilityType, createOnly SourceDbClusterResourceId,
        writeOnly SourceDbClusterResourceId, writeOnly MasterUserAuthenticationType,
        rds:DescribeDBClusterAutomatedBackups, rds:AddRoleToDBCluster, rds:RemoveRoleFromDBCluster]
      because: >-
        Limitless, restoring a deleted cluster, IAM authentication of the master user and a cluster's roles are not
        offered.
    - for: [createOnly DBSubnetGroupName]
      because: ModifyDBCluster moves an Aurora cluster to another subnet group.
    - for: [createOnly spec.characterSetName, createOnly spec.replicationSourceIdentifier,
        writeOnly spec.replicationSourceIdentifier]
      because: ModifyDBCluster takes neither. A promotion clears the source, so it is not compared.
    - for: [createOnly spec.destinationRegion, writeOnly spec.destinationRegion, createOnly spec.preSignedURL,
        writeOnly spec.preSignedURL]
      because: ACK has these for a replica from another region. Only the create uses them, and no read shows them.
    - for: [writeOnly DeleteAutomatedBackups]
      because: It is the annotation delete-automated-backups, as in ACK.
    - for: [writeOnly spec.autoMinorVersionUpgrade]
      because: Aurora reports what its instances have, so a hook decides when a difference is the cluster's to mend.
    - for: [writeOnly spec.optionGroupName]
      because: A cluster has a default option group that cannot be changed, so the reply's is not compared.
    - for: [ec2:DescribeSecurityGroups]
      because: CloudFormation looks up the VPC's default group for a removed list. Here the list keeps its value.
    - for: [rds:DescribeEvents]
      because: CloudFormation reads events to learn that a change failed. The controller sees the pending value go.
DBClusterEndpoint: {}
DBClusterParameterGroup:
  type: AWS::RDS::DBClusterParameterGroup
  identifier: [DBClusterParameterGroupName]
  createOnly: [DBClusterParameterGroupName, Description, Family]
  actions: [iam:CreateServiceLinkedRole, rds:AddTagsToResource, rds:CreateDBClusterParameterGroup,
    rds:DeleteDBClusterParameterGroup, rds:DescribeDBClusterParameterGroups, rds:DescribeDBClusterParameters,
    rds:DescribeDBClusters, rds:DescribeEngineDefaultClusterParameters, rds:ListTagsForResource,
    rds:ModifyDBClusterParameterGroup, rds:RemoveTagsFromResource, rds:ResetDBClusterParameterGroup]
  names: {DBClusterParameterGroupName: spec.name}
  reasons:
    - for: [rds:DescribeEngineDefaultClusterParameters]
      because: The group's own parameters show each default, and how it applies.
    - for: [writeOnly spec.parameters]
      because: Its entries are merged into parameterOverrides, which is read back.
DBClusterSnapshot: {}
DBInstance:
  type: AWS::RDS::DBInstance
  identifier: [DBInstanceIdentifier]
  createOnly: [BackupTarget, CharacterSetName, CustomIAMInstanceProfile, DBClusterIdentifier, DBInstanceIdentifier,
    DBName, DBSubnetGroupName, DBSystemId, KmsKeyId, MasterUsername, NcharCharacterSetName, SourceRegion,
    StorageEncrypted, Timezone]
  conditionalCreateOnly: [AutoMinorVersionUpgrade, AvailabilityZone, BackupRetentionPeriod, DBClusterSnapshotIdentifier,
    DBParameterGroupName, DBSnapshotIdentifier, Engine, MultiAZ, PerformanceInsightsKMSKeyId,
    PreferredMaintenanceWindow, RestoreTime, SourceDBClusterIdentifier, SourceDBInstanceAutomatedBackupsArn,
    SourceDBInstanceIdentifier, SourceDbiResourceId, StorageType, UseLatestRestorableTime]
  writeOnly: [AllowMajorVersionUpgrade, AutomaticBackupReplicationKmsKeyId, CertificateRotationRestart,
    DBSnapshotIdentifier, DeleteAutomatedBackups, MasterUserAuthenticationType, MasterUserPassword, RestoreTime,
    SourceDBInstanceAutomatedBackupsArn, SourceDBInstanceIdentifier, SourceDbiResourceId, SourceRegion,
    TdeCredentialPassword, UseDefaultProcessorFeatures, UseLatestRestorableTime, ApplyImmediately]
  actions: [ec2:DescribeAccountAttributes, ec2:DescribeAvailabilityZones, ec2:DescribeInternetGateways,
    ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcAttribute, ec2:DescribeVpcs,
    iam:CreateServiceLinkedRole, iam:GetRole, iam:ListRoles, iam:PassRole, kms:CreateGrant, kms:DescribeKey,
    rds:AddRoleToDBInstance, rds:AddTagsToResource, rds:CreateDBInstance, rds:CreateDBInstanceReadReplica,
    rds:CreateDBSnapshot, rds:DeleteDBInstance, rds:DescribeDBClusterSnapshots, rds:DescribeDBClusters,
    rds:DescribeDBEngineVersions, rds:DescribeDBInstanceAutomatedBackups, rds:DescribeDBInstances,
    rds:DescribeDBParameterGroups, rds:DescribeDBSnapshots, rds:DescribeEvents, rds:ModifyDBInstance,
    rds:PromoteReadReplica, rds:RebootDBInstance, rds:RemoveRoleFromDBInstance, rds:RemoveTagsFromResource,
    rds:RestoreDBInstanceFromDBSnapshot, rds:RestoreDBInstanceToPointInTime,
    rds:StartDBInstanceAutomatedBackupsReplication, rds:StopDBInstanceAutomatedBackupsReplication,
    secretsmanager:CreateSecret, secretsmanager:TagResource]
  reasons:
    - for: [createOnly DBSubnetGroupName]
      because: ModifyDBInstance moves an instance to a subnet group of another VPC.
    - for: [createOnly DBSystemId, writeOnly MasterUserAuthenticationType,
        writeOnly AutomaticBackupReplicationKmsKeyId, writeOnly RestoreTime,
        writeOnly SourceDBInstanceAutomatedBackupsArn, writeOnly SourceDbiResourceId,
        writeOnly UseLatestRestorableTime, rds:AddRoleToDBInstance, rds:RemoveRoleFromDBInstance,
        rds:DescribeDBInstanceAutomatedBackups, rds:RestoreDBInstanceToPointInTime,
        rds:StartDBInstanceAutomatedBackupsReplication, rds:StopDBInstanceAutomatedBackupsReplication]
      because: >-
        Oracle's tenants, IAM authentication of the master user, an instance's roles, replicated backups
        and restoring to a point in time are not offered.
    - for: [createOnly spec.destinationRegion, writeOnly spec.destinationRegion, createOnly spec.preSignedURL,
        writeOnly spec.preSignedURL]
      because: ACK has these for a replica from another region. Only the create uses them, and no read shows them.
    - for: [writeOnly DeleteAutomatedBackups]
      because: It is the annotation delete-automated-backups, as in ACK.
    - for: [writeOnly AllowMajorVersionUpgrade, writeOnly ApplyImmediately, writeOnly CertificateRotationRestart]
      because: >-
        Edits always apply at once, a later major version allows its upgrade, and a new certificate restarts the
        instance as is RDS's default.
    - for: [writeOnly spec.dbClusterSnapshotIdentifier]
      because: DescribeDBInstances does not say which snapshot an instance came from.
    - for: [ec2:DescribeAccountAttributes, ec2:DescribeAvailabilityZones, ec2:DescribeInternetGateways,
        ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcAttribute, ec2:DescribeVpcs, iam:GetRole,
        iam:ListRoles]
      because: >-
        The controller looks up no network and no role, and RDS reaches the VPC through its service-linked role.
    - for: [rds:DescribeDBEngineVersions]
      because: A major version is told from its number, and RDS picks the default groups.
    - for: [rds:DescribeEvents]
      because: CloudFormation reads events to learn that a change failed. The controller sees the pending value go.
    - for: [rds:RebootDBInstance]
      because: The controller never reboots an instance for a static parameter.
DBParameterGroup:
  type: AWS::RDS::DBParameterGroup
  identifier: [DBParameterGroupName]
  createOnly: [DBParameterGroupName, Description, Family]
  actions: [iam:CreateServiceLinkedRole, rds:AddTagsToResource, rds:CreateDBParameterGroup, rds:DeleteDBParameterGroup,
    rds:DescribeDBParameterGroups, rds:DescribeDBParameters, rds:DescribeEngineDefaultParameters,
    rds:ListTagsForResource, rds:ModifyDBParameterGroup, rds:RemoveTagsFromResource, rds:ResetDBParameterGroup]
  names: {DBParameterGroupName: spec.name}
  reasons:
    - for: [rds:DescribeEngineDefaultParameters]
      because: The group's own parameters show each default, and how it applies.
DBProxy:
  type: AWS::RDS::DBProxy
  identifier: [DBProxyName]
  createOnly: [DBProxyName, EngineFamily, EndpointNetworkType, TargetConnectionNetworkType, VpcSubnetIds]
  # With those of AWS::RDS::DBProxyTargetGroup.
  actions: [iam:PassRole, rds:AddTagsToResource, rds:CreateDBProxy, rds:DeleteDBProxy, rds:DeregisterDBProxyTargets,
    rds:DescribeDBProxies, rds:DescribeDBProxyTargetGroups, rds:DescribeDBProxyTargets, rds:ListTagsForResource,
    rds:ModifyDBProxy, rds:ModifyDBProxyTargetGroup, rds:RegisterDBProxyTargets, rds:RemoveTagsFromResource]
  names: {DBProxyName: spec.name}
DBSnapshot: {}
DBSubnetGroup:
  type: AWS::RDS::DBSubnetGroup
  identifier: [DBSubnetGroupName]
  createOnly: [DBSubnetGroupName]
  actions: [iam:CreateServiceLinkedRole, rds:AddTagsToResource, rds:CreateDBSubnetGroup, rds:DeleteDBSubnetGroup,
    rds:DescribeDBSubnetGroups, rds:ListTagsForResource, rds:ModifyDBSubnetGroup, rds:RemoveTagsFromResource]
  names: {DBSubnetGroupName: spec.name}
GlobalCluster:
  type: AWS::RDS::GlobalCluster
  identifier: [GlobalClusterIdentifier]
  createOnly: [GlobalClusterIdentifier, SourceDBClusterIdentifier, StorageEncrypted, Engine]
  actions: [rds:AddTagsToResource, rds:CreateGlobalCluster, rds:DeleteGlobalCluster, rds:DescribeDBClusters,
    rds:DescribeGlobalClusters, rds:ModifyGlobalCluster, rds:RemoveFromGlobalCluster, rds:RemoveTagsFromResource]
  reasons:
    - for: [createOnly spec.databaseName]
      because: ModifyGlobalCluster does not take it, and CloudFormation has no such property.
    - for: [writeOnly spec.sourceDBClusterIdentifier]
      because: A reply lists the clusters, and not which was the source. A failover changes the primary.
