package fakedocumentdb

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

var (
	errNoCluster  = &types.DBClusterNotFoundFault{Message: new("DBCluster not found.")}
	errNoSnapshot = &types.DBClusterSnapshotNotFoundFault{Message: new("DBClusterSnapshot not found.")}
	errNoGlobal   = &types.GlobalClusterNotFoundFault{Message: new("Global cluster not found.")}
)

// User guide, "Deleting an Amazon DocumentDB cluster": it must be available. Assumed: so for any change.
func (f *Fake) availableCluster(name *string) (*types.DBCluster, error) {
	c, err := find(f, f.clusters, name, errNoCluster)
	if err == nil && *c.Status != "available" {
		return nil, &types.InvalidDBClusterStateFault{Message: new("The cluster is " + *c.Status + ".")}
	}
	return c, err
}

func major(version string) string { return version[:min(len("5.0"), len(version))] }

// Reported in cloudposse/terraform-aws-documentdb-cluster#37: a parameter group must be of the version's family.
// The fake knows the family of default groups only.
func groupFor(name *string, version string) (*string, error) {
	usual := "default.docdb" + major(version)
	if strings.HasPrefix(key(name), "default.") && key(name) != usual {
		return nil, badCombination("The Parameter Group " + *name + " cannot be used for this instance.")
	}
	return cmp.Or(lower(name), &usual), nil
}

// API reference, CreateDBCluster: the standard storage type is not returned.
func shownStorage(storage *string) *string {
	if key(storage) == "standard" {
		return nil
	}
	return storage
}

func memberships(ids []string) (groups []types.VpcSecurityGroupMembership) {
	for _, id := range slices.Backward(ids) {
		groups = append(groups, types.VpcSecurityGroupMembership{VpcSecurityGroupId: &id, Status: new("active")})
	}
	return groups
}

// API reference, ModifyDBCluster: a managed password excludes another, and is given up only for one.
func (f *Fake) setPassword(c *types.DBCluster, password *string, manage *bool, keyID *string) error {
	switch managed := c.MasterUserSecret != nil; {
	case password != nil && aws.ToBool(cmp.Or(manage, &managed)):
		return badCombination("MasterUserPassword and ManageMasterUserPassword are mutually exclusive.")
	case managed && manage != nil && !*manage && password == nil:
		return badCombination("MasterUserPassword is required to stop managing the password.")
	case keyID != nil && (managed || !aws.ToBool(manage)):
		return badCombination("MasterUserSecretKmsKeyId is only valid while turning on ManageMasterUserPassword.")
	case aws.ToBool(manage):
		c.MasterUserSecret = &types.MasterUserSecret{
			SecretArn: new(f.ARN("secretsmanager", "secret:rds!"+*c.DbClusterResourceId)),
			KmsKeyId:  f.keyARN(cmp.Or(keyID, new("secrets"))), SecretStatus: new("active"),
		}
	case password != nil:
		c.MasterUserSecret, f.Passwords[*c.DBClusterIdentifier] = nil, *password
	}
	return nil
}

// CreateDBCluster answers the operation.
func (f *Fake) CreateDBCluster(_ context.Context, in *rds.CreateDBClusterInput) (*rds.CreateDBClusterOutput, error) {
	name, version := key(in.DBClusterIdentifier), cmp.Or(aws.ToString(in.EngineVersion), "5.0.0")
	if _, err := find(f, f.clusters, &name, errNoCluster); err == nil {
		return nil, &types.DBClusterAlreadyExistsFault{Message: new("DB Cluster already exists")}
	}
	// API reference, CreateDBCluster: a subnet group must exist, and must not be the default one.
	if in.DBSubnetGroupName != nil && f.subnetGroups[key(in.DBSubnetGroupName)] == nil {
		return nil, errNoSubnetGroup
	}
	user, err := f.masterUser(in)
	if err != nil {
		return nil, err
	}
	group, err := groupFor(in.DBClusterParameterGroupName, version)
	c := &types.DBCluster{
		DBClusterIdentifier: &name, DbClusterResourceId: f.newID("cluster"), Engine: lower(in.Engine),
		EngineVersion: &version, DBClusterParameterGroup: group, MasterUsername: user,
		Endpoint: f.host(name, "cluster-"), ReaderEndpoint: f.host(name, "cluster-ro-"),
		DBSubnetGroup: cmp.Or(lower(in.DBSubnetGroupName), new("default")), Port: cmp.Or(in.Port, aws.Int32(27017)),
		BackupRetentionPeriod:      cmp.Or(in.BackupRetentionPeriod, aws.Int32(1)),
		PreferredBackupWindow:      cmp.Or(in.PreferredBackupWindow, new("07:00-07:30")),
		PreferredMaintenanceWindow: cmp.Or(lower(in.PreferredMaintenanceWindow), new("sun:09:00-sun:09:30")),
		DeletionProtection:         new(aws.ToBool(in.DeletionProtection)), StorageType: shownStorage(in.StorageType),
		StorageEncrypted: new(aws.ToBool(in.StorageEncrypted)), NetworkType: cmp.Or(in.NetworkType, new("IPV4")),
		CopyTagsToSnapshot: new(aws.ToBool(in.CopyTagsToSnapshot)), VpcSecurityGroups: memberships(in.VpcSecurityGroupIds),
		EnabledCloudwatchLogsExports: in.EnableCloudwatchLogsExports, AvailabilityZones: in.AvailabilityZones,
	}
	err = cmp.Or(err, f.setPassword(c, in.MasterUserPassword, in.ManageMasterUserPassword, in.MasterUserSecretKmsKeyId))
	if err != nil {
		return nil, err
	}
	if *c.StorageEncrypted {
		c.KmsKeyId = f.keyARN(cmp.Or(in.KmsKeyId, new("rds")))
	}
	// Assumed: zones are added until there are three, as in RDS.
	for _, letter := range []string{"c", "b", "a"} {
		if zone := f.Region + letter; len(c.AvailabilityZones) < 3 && !slices.Contains(c.AvailabilityZones, zone) {
			c.AvailabilityZones = append(c.AvailabilityZones, zone)
		}
	}
	c.ServerlessV2ScalingConfiguration = shownScaling(in.ServerlessV2ScalingConfiguration)
	f.clusters[name], c.DBClusterArn = c, f.register("cluster", name, in.Tags)
	if global := key(in.GlobalClusterIdentifier); global != "" {
		f.Globals[global] = append(f.Globals[global], *c.DBClusterArn)
	}
	f.work(&c.Status, "creating", createTime, func() {})
	return &rds.CreateDBClusterOutput{DBCluster: c}, nil
}

// API reference, CreateDBCluster: a global cluster must exist.
// Assumed: a secondary has the primary's user, and takes no other, as in RDS.
func (f *Fake) masterUser(in *rds.CreateDBClusterInput) (*string, error) {
	members, known := f.Globals[key(in.GlobalClusterIdentifier)]
	switch {
	case in.GlobalClusterIdentifier != nil && !known:
		return nil, errNoGlobal
	case len(members) == 0:
		return in.MasterUsername, nil
	case in.MasterUsername != nil || in.MasterUserPassword != nil:
		return nil, badCombination("Cannot specify user name for cross region replication cluster")
	}
	return f.clusters[members[0][strings.LastIndex(members[0], ":")+1:]].MasterUsername, nil
}

func shownScaling(scaling *types.ServerlessV2ScalingConfiguration) *types.ServerlessV2ScalingConfigurationInfo {
	if scaling == nil {
		return nil
	}
	return &types.ServerlessV2ScalingConfigurationInfo{MinCapacity: scaling.MinCapacity, MaxCapacity: scaling.MaxCapacity}
}

// RestoreDBClusterFromSnapshot answers the operation.
func (f *Fake) RestoreDBClusterFromSnapshot(
	ctx context.Context, in *rds.RestoreDBClusterFromSnapshotInput,
) (*rds.RestoreDBClusterFromSnapshotOutput, error) {
	snapshot, err := find(f, f.snapshots, in.SnapshotIdentifier, errNoSnapshot)
	if err != nil {
		return nil, err
	}
	// Assumed: a snapshot is not restored to an earlier version.
	version := cmp.Or(in.EngineVersion, snapshot.EngineVersion)
	if *version < *snapshot.EngineVersion {
		return nil, badCombination("The engine version is not compatible with the snapshot.")
	}
	// API reference, RestoreDBClusterFromSnapshot: it takes no user, password, backups or windows.
	out, err := f.CreateDBCluster(ctx, &rds.CreateDBClusterInput{
		DBClusterIdentifier: in.DBClusterIdentifier, Engine: in.Engine, EngineVersion: version, Tags: in.Tags,
		MasterUsername: snapshot.MasterUsername, StorageEncrypted: snapshot.StorageEncrypted, Port: in.Port,
		DBSubnetGroupName: in.DBSubnetGroupName, DBClusterParameterGroupName: in.DBClusterParameterGroupName,
		DeletionProtection: in.DeletionProtection, VpcSecurityGroupIds: in.VpcSecurityGroupIds,
	})
	if err != nil {
		return nil, err
	}
	return &rds.RestoreDBClusterFromSnapshotOutput{DBCluster: out.DBCluster}, nil
}

// DescribeDBClusters answers the operation.
// API reference, DescribeDBClusters: the clusters of RDS and Neptune are returned too.
func (f *Fake) DescribeDBClusters(
	_ context.Context, in *rds.DescribeDBClustersInput,
) (*rds.DescribeDBClustersOutput, error) {
	clusters, err := describe(f, f.clusters, in.DBClusterIdentifier, in.Filters, errNoCluster)
	return &rds.DescribeDBClustersOutput{DBClusters: clusters}, err
}

// DescribeDBClusterSnapshots answers the operation.
func (f *Fake) DescribeDBClusterSnapshots(
	_ context.Context, in *rds.DescribeDBClusterSnapshotsInput,
) (*rds.DescribeDBClusterSnapshotsOutput, error) {
	snapshots, err := describe(f, f.snapshots, in.DBClusterSnapshotIdentifier, nil, errNoSnapshot)
	return &rds.DescribeDBClusterSnapshotsOutput{DBClusterSnapshots: snapshots}, err
}

// ModifyDBCluster answers the operation.
func (f *Fake) ModifyDBCluster(_ context.Context, in *rds.ModifyDBClusterInput) (*rds.ModifyDBClusterOutput, error) {
	c, err := f.availableCluster(in.DBClusterIdentifier)
	if err == nil {
		err = cmp.Or(f.upgrade(c, in),
			f.setPassword(c, in.MasterUserPassword, in.ManageMasterUserPassword, in.MasterUserSecretKmsKeyId))
	}
	if err != nil {
		return nil, err
	}
	set(&c.BackupRetentionPeriod, in.BackupRetentionPeriod)
	set(&c.CopyTagsToSnapshot, in.CopyTagsToSnapshot)
	set(&c.DeletionProtection, in.DeletionProtection)
	set(&c.NetworkType, in.NetworkType)
	set(&c.Port, in.Port)
	set(&c.PreferredBackupWindow, in.PreferredBackupWindow)
	set(&c.PreferredMaintenanceWindow, lower(in.PreferredMaintenanceWindow))
	set(&c.ServerlessV2ScalingConfiguration, shownScaling(in.ServerlessV2ScalingConfiguration))
	c.StorageType = shownStorage(cmp.Or(in.StorageType, c.StorageType))
	if len(in.VpcSecurityGroupIds) > 0 {
		c.VpcSecurityGroups = memberships(in.VpcSecurityGroupIds)
	}
	if logs := in.CloudwatchLogsExportConfiguration; logs != nil {
		c.EnabledCloudwatchLogsExports = slices.DeleteFunc(slices.Concat(logs.EnableLogTypes, c.EnabledCloudwatchLogsExports),
			func(log string) bool { return slices.Contains(logs.DisableLogTypes, log) })
	}
	return &rds.ModifyDBClusterOutput{DBCluster: c}, nil
}

func (f *Fake) upgrade(c *types.DBCluster, in *rds.ModifyDBClusterInput) error {
	version := *cmp.Or(in.EngineVersion, c.EngineVersion)
	isMajor := major(version) != major(*c.EngineVersion)
	group, err := groupFor(in.DBClusterParameterGroupName, version)
	if in.DBClusterParameterGroupName == nil && !isMajor {
		group = c.DBClusterParameterGroup
	}
	switch {
	case err != nil:
		return err
	case in.EngineVersion == nil:
		c.DBClusterParameterGroup = group
		return nil
	// Reported in hashicorp/terraform-provider-aws#33764: a major upgrade must be allowed.
	case isMajor && !aws.ToBool(in.AllowMajorVersionUpgrade):
		return badCombination("The AllowMajorVersionUpgrade flag must be present when upgrading to a new major version")
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#2547: it takes no port or security groups.
	case isMajor && (in.Port != nil || in.VpcSecurityGroupIds != nil):
		return badCombination("Cannot change VPC security group while doing a major version upgrade")
	}
	// Assumed: nothing shows at first. A cluster has no pending values.
	f.After(startTime, func() {
		f.work(&c.Status, "upgrading", createTime, func() { c.EngineVersion, c.DBClusterParameterGroup = &version, group })
	})
	return nil
}

// DeleteDBCluster answers the operation.
func (f *Fake) DeleteDBCluster(_ context.Context, in *rds.DeleteDBClusterInput) (*rds.DeleteDBClusterOutput, error) {
	c, err := f.availableCluster(in.DBClusterIdentifier)
	snapshot := key(in.FinalDBSnapshotIdentifier)
	switch {
	case err != nil:
		return nil, err
	// User guide, "Deleting an Amazon DocumentDB cluster": it must have no protection and no instances.
	case *c.DeletionProtection:
		return nil, badCombination("Cannot delete protected Cluster, please disable deletion protection and try again.")
	// Assumed: it leaves its global cluster first, as in RDS.
	case len(c.DBClusterMembers) > 0 || f.isGlobal(c):
		return nil, &types.InvalidDBClusterStateFault{Message: new("The cluster has instances, or is in a global cluster.")}
	// API reference, DeleteDBCluster: a final snapshot is either named or skipped.
	case aws.ToBool(in.SkipFinalSnapshot) == (snapshot != ""):
		return nil, badCombination("FinalDBSnapshotIdentifier is required unless SkipFinalSnapshot is specified.")
	case f.snapshots[snapshot] != nil:
		return nil, &types.DBClusterSnapshotAlreadyExistsFault{Message: new("The snapshot already exists.")}
	case snapshot != "":
		f.snapshots[snapshot] = &types.DBClusterSnapshot{
			DBClusterSnapshotIdentifier: &snapshot, DBClusterIdentifier: c.DBClusterIdentifier,
			EngineVersion: c.EngineVersion, MasterUsername: c.MasterUsername, StorageEncrypted: c.StorageEncrypted,
		}
	}
	f.work(&c.Status, "deleting", changeTime, func() { delete(f.clusters, *c.DBClusterIdentifier) })
	return &rds.DeleteDBClusterOutput{DBCluster: c}, nil
}

func (f *Fake) isGlobal(c *types.DBCluster) bool {
	for _, members := range f.Globals {
		if slices.Contains(members, *c.DBClusterArn) {
			return true
		}
	}
	return false
}

// DescribeGlobalClusters answers the operation, for one global cluster.
func (f *Fake) DescribeGlobalClusters(
	_ context.Context, in *rds.DescribeGlobalClustersInput,
) (*rds.DescribeGlobalClustersOutput, error) {
	members, known := f.Globals[key(in.GlobalClusterIdentifier)]
	if !known {
		return nil, errNoGlobal
	}
	global := types.GlobalCluster{GlobalClusterIdentifier: in.GlobalClusterIdentifier}
	for _, arn := range members {
		global.GlobalClusterMembers = append(global.GlobalClusterMembers, types.GlobalClusterMember{DBClusterArn: &arn})
	}
	return &rds.DescribeGlobalClustersOutput{GlobalClusters: []types.GlobalCluster{global}}, nil
}

// RemoveFromGlobalCluster answers the operation.
func (f *Fake) RemoveFromGlobalCluster(
	_ context.Context, in *rds.RemoveFromGlobalClusterInput,
) (*rds.RemoveFromGlobalClusterOutput, error) {
	global := key(in.GlobalClusterIdentifier)
	index := slices.Index(f.Globals[global], *in.DbClusterIdentifier)
	if index < 0 {
		return nil, errNoCluster
	}
	f.Globals[global] = slices.Delete(f.Globals[global], index, index+1)
	return &rds.RemoveFromGlobalClusterOutput{}, nil
}
