package fakerds

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

// launch makes an instance from what it inherits and what a request asks for.
func (f *Fake) launch(db, asked instance, tags []types.Tag) (_ *types.DBInstance, err error) {
	if f.instances[asked.name] != nil {
		return nil, &types.DBInstanceAlreadyExistsFault{Message: new("DB instance already exists")}
	}
	// API reference, CreateDBInstance: a Multi-AZ instance takes no zone.
	if aws.ToBool(asked.multiAZ) && asked.zone != nil {
		return nil, badCombination("Requesting a specific availability zone is not valid for Multi-AZ instances.")
	}
	if db.settings, err = f.change(db.settings, asked.settings); err != nil {
		return nil, err
	}
	if db.volume, err = db.with(db.engine, asked.volume); err != nil {
		return nil, err
	}
	if err := cmp.Or(
		db.limitSize(asked.sizeLimit), f.instanceGroups.check(asked.group, db.engine, db.version),
		checkOptionGroup(asked.optionGroup, db.engine, db.version), checkClass(asked.class, db.version),
		f.checkSubnetGroup(asked.subnetGroup), checkAuthority(asked.authority),
	); err != nil {
		return nil, err
	}
	db.name, db.id, db.class, db.tier = asked.name, f.newID("db"), cmp.Or(asked.class, db.class), asked.tier
	db.group = cmp.Or(lower(asked.group), db.group, defaultGroup(db.engine, db.version))
	db.optionGroup = cmp.Or(lower(asked.optionGroup), defaultOptionGroup(db.engine, db.version))
	db.subnetGroup = cmp.Or(lower(asked.subnetGroup), db.subnetGroup, new("default"))
	db.zone, db.authority = cmp.Or(asked.zone, new(f.Region+"b")), cmp.Or(asked.authority, new("rds-ca-rsa2048-g1"))
	db.multiAZ, db.public = cmp.Or(asked.multiAZ, new(false)), cmp.Or(asked.public, new(false))
	db.key = cmp.Or(asked.key, db.key)
	f.instances[db.name] = &db
	f.register(f.arn("db", db.name), tags)
	f.passThrough(&db.status, "creating", createTime)
	return f.describeInstance(db), nil
}

// Assumed: the authority of 2019, which has expired, is refused.
func checkAuthority(name *string) error {
	if is(name, "rds-ca-2019") {
		return &types.CertificateNotFoundFault{Message: new("Certificate not found: " + *name)}
	}
	return nil
}

// Reported in hashicorp/terraform-provider-aws#9087: a limit of 0 is refused, and one of the size ends autoscaling.
func (db *instance) limitSize(limit *int32) error {
	switch {
	case limit == nil:
	case *limit < *db.size:
		return badCombination("Max storage size must be greater than storage size")
	case *limit == *db.size:
		db.sizeLimit = nil
	default:
		db.sizeLimit = limit
	}
	return nil
}

// CreateDBInstance answers the operation.
func (f *Fake) CreateDBInstance(_ context.Context, in *rds.CreateDBInstanceInput) (*rds.CreateDBInstanceOutput, error) {
	f.catchUp()
	// Reported in aws-samples/eks-workshop-v2#1609: an account's first database may come before RDS's role.
	if f.LacksLinkedRole {
		return nil, badValue("Unable to create the resource. Verify that you have permission to create service " +
			"linked role. Otherwise wait and try again later")
	}
	asked := instance{
		name: key(in.DBInstanceIdentifier), class: in.DBInstanceClass, zone: in.AvailabilityZone, multiAZ: in.MultiAZ,
		group: in.DBParameterGroupName, optionGroup: in.OptionGroupName, subnetGroup: in.DBSubnetGroupName,
		authority: in.CACertificateIdentifier, public: in.PubliclyAccessible, sizeLimit: in.MaxAllocatedStorage,
		tier: in.PromotionTier, key: f.encryptionKey(in.StorageEncrypted, in.KmsKeyId), database: in.DBName,
		volume: volume{in.StorageType, in.AllocatedStorage, in.Iops, in.StorageThroughput}, version: in.EngineVersion,
		settings: settings{
			username: in.MasterUsername, password: in.MasterUserPassword, managed: in.ManageMasterUserPassword,
			secretKey: in.MasterUserSecretKmsKeyId, retention: in.BackupRetentionPeriod,
			backupWindow: in.PreferredBackupWindow, maintenanceWindow: in.PreferredMaintenanceWindow,
			monitoringInterval: in.MonitoringInterval, monitoringRole: in.MonitoringRoleArn,
			insights: in.EnablePerformanceInsights, insightsKey: in.PerformanceInsightsKMSKeyId,
			insightsRetention: in.PerformanceInsightsRetentionPeriod, insightsMode: in.DatabaseInsightsMode,
			domain: in.Domain, domainRole: in.DomainIAMRoleName, securityGroups: in.VpcSecurityGroupIds,
			logs: in.EnableCloudwatchLogsExports, port: in.Port, networkType: in.NetworkType,
			protected: in.DeletionProtection, iamAuth: in.EnableIAMDatabaseAuthentication, copyTags: in.CopyTagsToSnapshot,
			minorAuto: in.AutoMinorVersionUpgrade, lifecycle: in.EngineLifecycleSupport,
		},
	}
	db := instance{
		settings: defaultSettings(in.Engine), engine: lower(in.Engine), version: fullVersion(in.Engine, in.EngineVersion),
		database: in.DBName, processor: in.ProcessorFeatures,
	}
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#1530: Oracle's database is named in capitals.
	if hasPrefix(db.engine, "oracle") && in.DBName != nil {
		db.database = new(strings.ToUpper(*in.DBName))
	}
	err := checkLogin(asked.settings)
	if in.DBClusterIdentifier != nil {
		if db.cluster, err = f.cluster(in.DBClusterIdentifier); err == nil {
			db.version, asked.tier = db.cluster.version, cmp.Or(asked.tier, aws.Int32(1))
			db.minorAuto = db.cluster.minorAuto
			err = db.cluster.checkMember(asked, "The requested DB Instance will be a member of a DB Cluster. Set %s for it.")
		}
	}
	if err != nil {
		return nil, err
	}
	made, err := f.launch(db, asked, in.Tags)
	return &rds.CreateDBInstanceOutput{DBInstance: made}, err
}

// checkMember refuses a request of a member that has a setting of the cluster's.
func (c *cluster) checkMember(asked instance, refusal string) error {
	// API reference, CreateDBInstance: these do not apply to Aurora's instances.
	// Reported in aws-controllers-k8s/community#1028: they are refused, even with the cluster's own values.
	if name := firstGiven(map[string]bool{
		"storage": asked.volume != volume{} || asked.sizeLimit != nil, "the DB engine version": asked.version != nil,
		"backup retention": asked.retention != nil, "backup window": asked.backupWindow != nil,
		"master user": asked.username != nil || asked.password != nil || asked.managed != nil,
		"encryption":  asked.key != nil, "database name": asked.database != nil, "port": asked.port != nil,
		"deletion protection": asked.protected != nil, "IAM authentication": asked.iamAuth != nil,
		"vpc security group": asked.securityGroups != nil, "log exports": len(asked.logs)+len(asked.logsToDisable) > 0,
		"domain": asked.domain != nil, "option group": asked.optionGroup != nil, "Multi-AZ": aws.ToBool(asked.multiAZ),
		"the Database Insights mode": asked.insightsMode != "", "lifecycle support": asked.lifecycle != nil,
	}); name != "" {
		return badCombination(refusal, name)
	}
	// Reported in hashicorp/terraform-provider-aws#40966: so is monitoring, once the cluster sets it.
	// Assumed: the same goes for Performance Insights.
	if name := firstGiven(map[string]bool{
		"MonitoringInterval":        *c.monitoringInterval > 0 && asked.monitoringInterval != nil,
		"EnablePerformanceInsights": *c.insights && asked.insights != nil,
	}); name != "" {
		return badCombination("%s conflicts with cluster level parameter.", name)
	}
	return nil
}

// RestoreDBInstanceFromDBSnapshot answers the operation.
func (f *Fake) RestoreDBInstanceFromDBSnapshot(
	_ context.Context, in *rds.RestoreDBInstanceFromDBSnapshotInput,
) (*rds.RestoreDBInstanceFromDBSnapshotOutput, error) {
	from, err := f.findSnapshot(in.DBSnapshotIdentifier)
	if err != nil {
		return nil, err
	}
	of := from.of
	if *from.status != "available" {
		return nil, &types.InvalidDBSnapshotStateFault{Message: new("The snapshot is " + *from.status + ".")}
	}
	// API reference, RestoreDBInstanceFromDBSnapshot: these are only for some engines.
	if name := firstGiven(map[string]bool{
		"DBName":                   in.DBName != nil && !hasPrefix(of.engine, "oracle") && !hasPrefix(of.engine, "sqlserver"),
		"ManageMasterUserPassword": in.ManageMasterUserPassword != nil && !hasPrefix(of.engine, "oracle"),
		"AllocatedStorage":         in.AllocatedStorage != nil && hasPrefix(of.engine, "sqlserver"),
	}); name != "" {
		return nil, badCombination("%s must be null when restoring for this engine.", name)
	}
	db := of.copied()
	db.retention = of.retention
	made, err := f.launch(db, instance{
		name: key(in.DBInstanceIdentifier), class: in.DBInstanceClass, zone: in.AvailabilityZone, multiAZ: in.MultiAZ,
		group: in.DBParameterGroupName, optionGroup: in.OptionGroupName, subnetGroup: in.DBSubnetGroupName,
		authority: in.CACertificateIdentifier, public: in.PubliclyAccessible, key: f.encryptionKey(nil, in.KmsKeyId),
		volume: volume{in.StorageType, in.AllocatedStorage, in.Iops, in.StorageThroughput},
		settings: settings{
			managed: in.ManageMasterUserPassword, retention: in.BackupRetentionPeriod, backupWindow: in.PreferredBackupWindow,
			domain: in.Domain, domainRole: in.DomainIAMRoleName, securityGroups: in.VpcSecurityGroupIds,
			logs: in.EnableCloudwatchLogsExports, port: in.Port, networkType: in.NetworkType,
			protected: in.DeletionProtection, iamAuth: in.EnableIAMDatabaseAuthentication, copyTags: in.CopyTagsToSnapshot,
			minorAuto: in.AutoMinorVersionUpgrade, lifecycle: in.EngineLifecycleSupport,
		},
	}, in.Tags)
	return &rds.RestoreDBInstanceFromDBSnapshotOutput{DBInstance: made}, err
}

// copied returns what goes with an instance's data.
func (db instance) copied() instance {
	copied := instance{
		settings: defaultSettings(db.engine), volume: db.volume, engine: db.engine, version: db.version, class: db.class,
		database: db.database, key: db.key,
	}
	copied.username, copied.port = db.username, db.port
	return copied
}

// findSource returns an instance of this region, or a likeness of one in another.
func (f *Fake) findSource(ctx context.Context, name *string) (source *instance, isRemote bool, err error) {
	parsed, err := arn.Parse(*name)
	if err != nil || parsed.Region == f.Region {
		source, err = f.instance(name)
		return source, false, err
	}
	client := rds.NewFromConfig(f.AWS, func(o *rds.Options) { o.Region = parsed.Region })
	output, err := client.DescribeDBInstances(ctx, &rds.DescribeDBInstancesInput{DBInstanceIdentifier: name})
	if err != nil {
		return nil, true, err
	}
	shown := output.DBInstances[0]
	source = &instance{
		name: *name, status: shown.DBInstanceStatus, engine: shown.Engine, version: shown.EngineVersion,
		settings: defaultSettings(shown.Engine),
		volume:   volume{shown.StorageType, shown.AllocatedStorage, shown.Iops, shown.StorageThroughput},
	}
	source.username = shown.MasterUsername
	return source, true, nil
}

// CreateDBInstanceReadReplica answers the operation.
func (f *Fake) CreateDBInstanceReadReplica(
	ctx context.Context, in *rds.CreateDBInstanceReadReplicaInput,
) (*rds.CreateDBInstanceReadReplicaOutput, error) {
	source, isRemote, err := f.findSource(ctx, in.SourceDBInstanceIdentifier)
	switch {
	case err != nil:
		return nil, err
	// API reference, CreateDBInstanceReadReplica: the source must keep backups.
	case !is(source.status, "available", "storage-optimization"), *source.retention == 0:
		return nil, wrongInstanceState(source)
	// API reference, CreateDBInstanceReadReplica: within a region only Oracle and Db2 take a parameter group, and none
	// takes the mode of Database Insights.
	case in.DBParameterGroupName != nil && !isRemote && !hasPrefix(source.engine, "oracle"),
		in.DatabaseInsightsMode != "":
		return nil, badCombination("A parameter group or an insights mode can't be specified for this read replica.")
	// Reported in boto/boto3#3596: a replica of SQL Server from another region is refused for its presigned URL.
	// Assumed: it is taken without one. The SDK makes one from SourceRegion.
	case in.PreSignedUrl != nil && hasPrefix(source.engine, "sqlserver"):
		return nil, badValue("PreSignedUrl could not be authenticated.")
	// Reported in aws/aws-cdk#5530: a subnet group is refused within a region. Assumed: not if the source is an ARN.
	case in.DBSubnetGroupName != nil && !hasPrefix(in.SourceDBInstanceIdentifier, "arn:"):
		return nil, &types.DBSubnetGroupNotAllowedFault{
			Message: new("DbSubnetGroupName should not be specified for read replicas in the same region as the master"),
		}
	}
	// API reference, CreateDBInstanceReadReplica: a replica keeps no backups, and has its source's groups.
	db := source.copied()
	db.source, db.retention, db.group, db.subnetGroup = source, aws.Int32(0), source.group, source.subnetGroup
	made, err := f.launch(db, instance{
		name: key(in.DBInstanceIdentifier), class: in.DBInstanceClass, zone: in.AvailabilityZone, multiAZ: in.MultiAZ,
		group: in.DBParameterGroupName, optionGroup: in.OptionGroupName, subnetGroup: in.DBSubnetGroupName,
		authority: in.CACertificateIdentifier, public: in.PubliclyAccessible, key: f.encryptionKey(nil, in.KmsKeyId),
		volume: volume{in.StorageType, in.AllocatedStorage, in.Iops, in.StorageThroughput}, sizeLimit: in.MaxAllocatedStorage,
		settings: settings{
			monitoringInterval: in.MonitoringInterval, monitoringRole: in.MonitoringRoleArn,
			insights: in.EnablePerformanceInsights, insightsKey: in.PerformanceInsightsKMSKeyId,
			insightsRetention: in.PerformanceInsightsRetentionPeriod, securityGroups: in.VpcSecurityGroupIds,
			logs: in.EnableCloudwatchLogsExports, port: in.Port, networkType: in.NetworkType,
			protected: in.DeletionProtection, iamAuth: in.EnableIAMDatabaseAuthentication, copyTags: in.CopyTagsToSnapshot,
			minorAuto: in.AutoMinorVersionUpgrade, domain: in.Domain, domainRole: in.DomainIAMRoleName,
		},
	}, in.Tags)
	return &rds.CreateDBInstanceReadReplicaOutput{DBInstance: made}, err
}
