package rds_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestWhatRDSRaisesSatisfiesSpec(t *testing.T) {
	s := simulate(t)
	db := instance(s, "Orders", postgres+ownLogin+`engineVersion: "16.4", allocatedStorage: 20,
  storageType: gp2, maxAllocatedStorage: 100`)
	s.WaitReady(db)
	_, err := rds.NewFromConfig(s.AWS.Config).ModifyDBInstance(t.Context(),
		&rds.ModifyDBInstanceInput{DBInstanceIdentifier: new("orders"), EngineVersion: new("16.10"), AllocatedStorage: aws.Int32(50),
			ApplyImmediately: new(true)})
	s.Must(err)
	s.Run(2 * time.Hour)
	s.WantIdle()
	s.Patch(db, `spec: {engineVersion: "16"}`)
	s.WaitReady(db)
	s.Patch(db, `spec: {engineVersion: "15.8"}`)
	s.WaitTerminal(db, "InvalidSpec", "cannot go back from 16.10")
	s.WantSent("ModifyDBInstance", "", 0)

	s.Patch(db, `spec: {engineVersion: "17.2"}`)
	s.WaitReady(db)
	wantLast(s, "ModifyDBInstance", "AllowMajorVersionUpgrade=true&ApplyImmediately=true&DBInstanceIdentifier=Orders&EngineVersion=17.2")
	s.Patch(db, "spec: {storageType: gp3}")
	s.WaitReady(db)
	wantLast(s, "ModifyDBInstance", "AllocatedStorage=50&ApplyImmediately=true&DBInstanceIdentifier=Orders&StorageType=gp3")
}

func TestSettingsTakeTheirCompanions(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"monitoringInterval: 60, monitoringRoleARN: watcher")
	s.WaitReady(db)
	for _, c := range [][2]string{{"30", "MonitoringInterval=30&MonitoringRoleArn=watcher"}, {"0", "MonitoringInterval=0"}} {
		s.Patch(db, "spec: {monitoringInterval: "+c[0]+"}")
		s.WaitReady(db)
		wantLast(s, "ModifyDBInstance", "ApplyImmediately=true&DBInstanceIdentifier=orders&"+c[1])
	}
}

func TestOnlyStorageIsSentWhileItIsFull(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"allocatedStorage: 20, storageType: io1, iops: 1000")
	s.WaitReady(db)
	inRDS(s, func(f *fakerds.Fake) { f.SetInstanceState("orders", "storage-full") })
	s.WaitNotReady(db, "Busy", "storage-full")
	sent := s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "ModifyDBInstance"}, Effect: awsproxy.Chain()})
	s.Patch(db, "spec: {allocatedStorage: 40, backupRetentionPeriod: 9}")
	s.WaitHits(sent, 1)
	s.WaitNotReady(db, "Busy", "storage-full")
	wantLast(s, "ModifyDBInstance", "AllocatedStorage=40&ApplyImmediately=true&DBInstanceIdentifier=orders&Iops=1000")
	s.WaitReady(db)
	wantLast(s, "ModifyDBInstance", "ApplyImmediately=true&BackupRetentionPeriod=9&DBInstanceIdentifier=orders")
}

func TestPendingChangeIsAwaitedAndNotSentAgain(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	db := instance(s, "orders", postgres+password+"masterUsername: app")
	s.WaitReady(db)
	// Someone has left the change for the maintenance window, and the reply shows their password.
	outside(s, send((*rds.Client).ModifyDBInstance, rds.ModifyDBInstanceInput{
		DBInstanceIdentifier: new("orders"), DBInstanceClass: new("db.t4g.small"), MasterUserPassword: new("correct-horse"),
	}))
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "DescribeDBInstances"}, Effect: awsproxy.Rewrite(`\*{4}`, "correct-horse"),
	})
	s.Patch(db, "spec: {dbInstanceClass: db.t4g.small}")
	s.WaitNotReady(db, "Updating", "yet to apply", "spec.dbInstanceClass", "spec.masterUserPassword")
	s.WantIdle()
	if status := db.Field("status"); strings.Contains(status, "correct-horse") || !strings.Contains(status, "****") {
		t.Errorf("the pending password is not masked: %s", status)
	}
	outside(s, send((*rds.Client).ModifyDBInstance, rds.ModifyDBInstanceInput{
		DBInstanceIdentifier: new("orders"), DBInstanceClass: new("db.t4g.small"), ApplyImmediately: new(true),
	}))
	s.WaitReady(db)
	s.WantSent("ModifyDBInstance", "", 0)

	// Its own change is sent once, though RDS stays available for a while.
	s.Patch(db, "spec: {dbInstanceClass: db.t4g.large}")
	s.WaitNotReady(db, "Updating", "yet to apply", "spec.dbInstanceClass")
	s.WaitReady(db)
	s.WantSent("ModifyDBInstance", "", 1)
}

func TestClusterChanges(t *testing.T) {
	s := simulate(t)
	db := cluster(s, "Shop", ownLogin+"availabilityZones: [us-west-2a], serverlessV2ScalingConfiguration: {minCapacity: 0.5, maxCapacity: 8}")
	s.WaitReady(db)
	s.Patch(db, "spec: {serverlessV2ScalingConfiguration: {maxCapacity: 16}}")
	s.WaitReady(db)
	wantLast(s, "ModifyDBCluster", "ApplyImmediately=true&DBClusterIdentifier=Shop&"+
		"ServerlessV2ScalingConfiguration.MaxCapacity=16&ServerlessV2ScalingConfiguration.MinCapacity=0.5")

	s.Patch(db, "spec: {enableHTTPEndpoint: true}")
	s.WaitReady(db)
	s.WantSent("EnableHttpEndpoint", ":cluster:shop", 1)
}

func TestParameters(t *testing.T) {
	s := simulate(t)
	tuned := s.Make("DBClusterParameterGroup", "tuned", `name: tuned, description: Tuned, family: aurora-postgresql16,
  parameterOverrides: {rds.force_ssl: "1", log_min_duration_statement: "5"}, parameters: [{parameterName: max_connections, parameterValue: "200"}]`)
	s.WaitReady(tuned)
	s.WantSent("ModifyDBClusterParameterGroup", "1.ApplyMethod=immediate", 1)
	s.WantSent("ModifyDBClusterParameterGroup", "force_ssl", 0)

	s.Patch(tuned, `spec: {parameterOverrides: {max_connections: "200"}, parameters: [{parameterName: max_connections, parameterValue: "300"}]}`)
	s.WaitTerminal(tuned, "InvalidSpec", "max_connections", "another value")
	s.Patch(tuned, "spec: {parameterOverrides: {max_connections: null}, parameters: null}")
	s.WaitReady(tuned)
	wantLast(s, "ResetDBClusterParameterGroup", "DBClusterParameterGroupName=tuned&Parameters.Parameter.1.ApplyMethod=pending-reboot&"+
		"Parameters.Parameter.1.ParameterName=max_connections&ResetAllParameters=false")
	s.Patch(tuned, `spec: {parameterOverrides: {max_conections: "1"}}`)
	s.WaitTerminal(tuned, "AWSError", "max_conections")
}

func TestRemovingLogExportsSwitchesThemOff(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"enableCloudwatchLogsExports: [upgrade]")
	s.WaitReady(db)
	s.Patch(db, "spec: {enableCloudwatchLogsExports: null}")
	s.WaitReady(db)
	wantLast(s, "ModifyDBInstance", "ApplyImmediately=true&CloudwatchLogsExportConfiguration.DisableLogTypes.member.1=upgrade&DBInstanceIdentifier=orders")
}

func TestAdoptedMemberLeavesSettingsToItsCluster(t *testing.T) {
	s := simulate(t)
	db := cluster(s, "shop", ownLogin+"backupRetentionPeriod: 7")
	s.WaitReady(db)
	_, err := rds.NewFromConfig(s.AWS.Config).CreateDBInstance(t.Context(), &rds.CreateDBInstanceInput{
		DBInstanceIdentifier: new("shop-1"), DBClusterIdentifier: new("shop"), Engine: new("aurora-postgresql"), DBInstanceClass: new("db.serverless"),
	})
	s.Must(err)
	adopted := s.Apply(`
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: shop-1
  annotations:
    services.k8s.aws/adoption-policy: adopt
    services.k8s.aws/adoption-fields: '{"dbInstanceIdentifier": "shop-1"}'`)
	s.WaitReady(adopted)
	s.Patch(db, "spec: {backupRetentionPeriod: 14}")
	s.WaitReady(db, adopted)
	if spec := adopted.Field("spec"); !strings.Contains(spec, "db.serverless") || strings.Contains(spec, "backupRetentionPeriod") {
		t.Errorf("spec is %s", spec)
	}
	s.WantSent("ModifyDBInstance", "", 0)
}

func TestRemovedProtectionsAreKept(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"deletionProtection: true, backupRetentionPeriod: 14")
	s.WaitReady(db)

	s.Edit(db, "deletionProtection: null, backupRetentionPeriod: null")
	s.WaitAdvisory(db, "spec.deletionProtection", "spec.backupRetentionPeriod")
	s.WantSent("ModifyDBInstance", "", 0)
	s.Delete(db)
	s.WaitNotReady(db, "DeletionBlocked", "deletion protection")
	s.WantSent("ModifyDBInstance", "", 0)
}
