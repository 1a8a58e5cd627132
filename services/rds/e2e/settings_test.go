package rds_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestRetentionThatAWSBackupOwnsHoldsUpNothingElse(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"backupRetentionPeriod: 7, preferredBackupWindow: 03:00-03:30")
	s.WaitReady(db)
	inRDS(s, func(f *fakerds.Fake) { f.BackupOwnsRetention("orders", 35) })
	s.Patch(db, "spec: {copyTagsToSnapshot: true, multiAZ: true}")
	s.Run(recheck)
	s.WaitTerminal(db, "AWSError", "spec.backupRetentionPeriod", "spec.preferredBackupWindow", "AWS Backup")
	suite.Equal(s, *describe(s, "orders").CopyTagsToSnapshot, true)
	suite.Equal(s, *describe(s, "orders").MultiAZ, true)

	s.WaitReady(s.Make("DBSnapshot", "monday",
		"dbSnapshotIdentifier: monday, dbInstanceIdentifierRef: {from: {name: orders}}"))
	s.Edit(db, "backupRetentionPeriod: null, preferredBackupWindow: null")
}

func TestPerformanceInsightsKeepsItsKey(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ kind, spec, enabled string }{
		{"DBInstance", postgres + "dbInstanceIdentifier: shop, ", "performanceInsightsEnabled"},
		{"DBCluster", "engine: aurora-postgresql, dbClusterIdentifier: shop, ", "enablePerformanceInsights"},
	} {
		t.Run(c.kind, func(t *testing.T) {
			s := simulate(t)
			// The details have no effect while it is off.
			db := s.Make(c.kind, "shop", c.spec+ownLogin+c.enabled+
				": false, performanceInsightsKMSKeyID: alias/insights, performanceInsightsRetentionPeriod: 7")
			s.WaitReady(db)
			edits := []string{
				c.enabled + ": true", "performanceInsightsRetentionPeriod: 31", c.enabled + ": false",
				c.enabled + ": true, performanceInsightsKMSKeyID: null",
				"databaseInsightsMode: advanced, performanceInsightsRetentionPeriod: 465",
			}
			for _, change := range edits {
				s.Edit(db, change)
			}
			s.WantSent("Modify"+c.kind, "", len(edits))
			s.WantSent("Modify"+c.kind, "PerformanceInsightsKMSKeyId", len(edits)-1)
		})
	}
}

func TestTheTimeBeforeAPauseGoesOnlyWithAMinimumOfZero(t *testing.T) {
	s := simulate(t)
	scaling := func(values string) string { return "serverlessV2ScalingConfiguration: {" + values + "}" }
	const sent = "ApplyImmediately=true&DBClusterIdentifier=shop&ServerlessV2ScalingConfiguration.MaxCapacity=4&" +
		"ServerlessV2ScalingConfiguration.MinCapacity="
	db := cluster(s, "shop", ownLogin+scaling("minCapacity: 0, maxCapacity: 4"))
	s.WaitReady(db)
	s.Edit(db, scaling("minCapacity: 1"))
	wantLast(s, "ModifyDBCluster", sent+"1")
	s.Edit(db, scaling("minCapacity: 0, secondsUntilAutoPause: 600"))
	wantLast(s, "ModifyDBCluster", sent+"0&ServerlessV2ScalingConfiguration.SecondsUntilAutoPause=600")
	s.Edit(db, scaling("minCapacity: 2"))
	wantLast(s, "ModifyDBCluster", sent+"2")

	s.WaitReady(cluster(s, "filled", ownLogin+scaling("minCapacity: 1, maxCapacity: 4, secondsUntilAutoPause: 300")),
		cluster(s, "empty", ownLogin+scaling("")+`, storageType: "", backtrackWindow: 0, publiclyAccessible: false,
  enableGlobalWriteForwarding: false, allocatedStorage: 1`))
	s.WantIdle()
}

func TestMonitoringWaitsForItsRoleAndLeavesItInSpec(t *testing.T) {
	s := simulate(t)
	inRDS(s, func(f *fakerds.Fake) { f.UnknownRole = "watcher" })
	db := instance(s, "orders", postgres+ownLogin+"monitoringInterval: 60, monitoringRoleARN: watcher")
	s.WaitNotReady(db, "Waiting", "role")
	inRDS(s, func(f *fakerds.Fake) { f.UnknownRole = "" })
	s.WaitReady(db)
	s.Edit(db, "monitoringInterval: 0")
	s.WaitReady(instance(s, "quiet", postgres+ownLogin+"monitoringInterval: 0, monitoringRoleARN: watcher"))
	s.WantIdle()
}

func TestANewAccountWaitsForRDSsOwnRole(t *testing.T) {
	s := simulate(t)
	inRDS(s, func(f *fakerds.Fake) { f.LacksLinkedRole = true })
	db := instance(s, "orders", postgres+ownLogin)
	subnets := s.Make("DBSubnetGroup", "private", "name: private, description: d, subnetIDs: [subnet-1, subnet-2]")
	s.WaitNotReady(db, "Waiting", "service-linked role")
	s.WaitNotReady(subnets, "Waiting", "service-linked role")
	inRDS(s, func(f *fakerds.Fake) { f.LacksLinkedRole = false })
	s.WaitReady(db, subnets)
}

func TestAPasswordIsTakenBackFromRDS(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	const own = password + "masterUsername: app, manageMasterUserPassword: false, masterUserSecretKMSKeyID: alias/login"
	db, aurora := instance(s, "orders", postgres+own), cluster(s, "shop", own)
	s.WaitReady(db, aurora)
	outside(s, send((*rds.Client).ModifyDBInstance,
		rds.ModifyDBInstanceInput{DBInstanceIdentifier: new("orders"), ManageMasterUserPassword: new(true)}))
	outside(s, send((*rds.Client).ModifyDBCluster,
		rds.ModifyDBClusterInput{DBClusterIdentifier: new("shop"), ManageMasterUserPassword: new(true)}))
	s.Run(recheck)
	s.WaitReady(db, aurora)
	for _, operation := range []string{"ModifyDBInstance", "ModifyDBCluster"} {
		s.WantSent(operation, "ManageMasterUserPassword=false&MasterUserPassword=correct-horse", 1)
	}
}

func TestTheAliasOfAManagedPasswordsKeyIsSentOnlyOnce(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	const own = password + "masterUsername: app"
	db, aurora := instance(s, "orders", postgres+own), cluster(s, "shop", own)
	s.WaitReady(db, aurora)
	describeKey := func(call *awsproxy.Call, _ awsproxy.Handler) *awsproxy.Reply {
		_, alias, _ := strings.Cut(strings.TrimRight(string(call.Body), `"}`), "alias/")
		return call.Succeed(fmt.Appendf(nil,
			`{"KeyMetadata": {"Arn": "arn:aws:kms:us-west-2:%s:key/alias-%s"}}`, s.AWS.ID, alias))
	}
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation("DescribeKey"), Effect: describeKey})
	for operation, o := range map[string]suite.Object{"ModifyDBInstance": db, "ModifyDBCluster": aurora} {
		s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation(operation), Times: 1, Effect: awsproxy.LoseReply()})
		s.Edit(o, "masterUserPassword: null, manageMasterUserPassword: true, masterUserSecretKMSKeyID: alias/login")
		s.WantSent(operation, "MasterUserSecretKmsKeyId", 1)
	}
	s.WantIdle()
	for _, o := range []suite.Object{db, aurora} {
		s.Patch(o, "spec: {masterUserSecretKMSKeyID: alias/other}")
		s.WaitNotReady(o, "", "only valid when ManageMasterUserPassword is being turned on")
	}
}

func TestADatabaseLeavesItsDirectoryOnlyWhenToldTo(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"domain: d-1234567890, domainIAMRoleName: kerberos")
	s.WaitReady(db)
	s.Edit(db, "domain: null")
	s.WaitAdvisory(db, "spec.domain", `"none"`)
	s.Edit(db, "domain: none")
	wantLast(s, "ModifyDBInstance", "ApplyImmediately=true&DBInstanceIdentifier=orders&Domain=none")
	s.WantIdle()
}

func TestAMoveWaitsForItsSecurityGroupsAndHoldsUpNoPort(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"vpcSecurityGroupIDs: [sg-1, sg-2]")
	s.WaitReady(db, s.Make("DBSubnetGroup", "other", "name: other, description: d, subnetIDs: [subnet-a, subnet-b]"))
	s.Patch(db, "spec: {dbSubnetGroupName: other, vpcSecurityGroupRefs: [{from: {name: web}}]}")
	s.WaitNotReady(db, "WaitingForReference", "spec.vpcSecurityGroupRefs")
	s.WantSent("ModifyDBInstance", "", 0)

	s.Patch(db, "spec: {vpcSecurityGroupRefs: null, port: 5433}")
	s.WaitTerminal(db, "InvalidSpec", "spec.dbSubnetGroupName", "same VPC")
	s.Run(time.Minute)
	suite.Equal(s, *describe(s, "orders").Endpoint.Port, 5433)
}

func TestAPasswordThatEndsInALineBreakIsNamed(t *testing.T) {
	s := simulate(t)
	const own = password + "masterUsername: app"
	secret := s.Apply(`{apiVersion: v1, kind: Secret, metadata: {name: login}, data: {password: Y29ycmVjdC1ob3JzZQo=}}`)
	db, aurora := instance(s, "orders", postgres+own), cluster(s, "shop", own)
	for _, mended := range []string{"Y29ycmVjdC1ob3JzZQ==", "YmF0dGVyeS1zdGFwbGU="} {
		s.WaitTerminal(db, "InvalidSpec", "spec.masterUserPassword", "line break")
		s.WaitTerminal(aurora, "InvalidSpec", "spec.masterUserPassword", "line break")
		s.Patch(secret, "data: {password: "+mended+"}")
		s.WaitReady(db, aurora)
		s.Patch(secret, "data: {password: YmF0dGVyeS1zdGFwbGUK}")
	}
}

func TestAProcessorMayBeGivenItsDefaults(t *testing.T) {
	s := simulate(t)
	cores := func(n string) string {
		return `processorFeatures: [{name: coreCount, value: "` + n + `"}, {name: threadsPerCore, value: "2"}]`
	}
	db := instance(s, "orders", "engine: oracle-ee, dbInstanceClass: db.r7i.2xlarge, dbName: orcl, "+ownLogin+cores("4"))
	s.WaitReady(db)
	s.Edit(db, cores("2"))
	s.Edit(db, cores("4"))
	s.WantIdle()
	s.WantSent("ModifyDBInstance", "", 2)
}

func TestTypesMayBeWrittenInAnyCase(t *testing.T) {
	s := simulate(t)
	s.WaitReady(
		instance(s, "orders", postgres+ownLogin+
			"networkType: Dual, storageType: GP3, allocatedStorage: 500, iops: 12000, storageThroughput: 600"),
		cluster(s, "shop", ownLogin+"networkType: ipv4, storageType: Aurora-IOPT1"))
	suite.Equal(s, *describe(s, "orders").StorageThroughput, 600)
	s.WantIdle()
	s.WantSent("ModifyDBInstance", "", 0)
	s.WantSent("ModifyDBCluster", "", 0)
}

func TestAProxyKeepsItsAccessWhileAPartOfTheEditIsRefused(t *testing.T) {
	s := simulate(t)
	const secret = `secretARN: "arn:aws:secretsmanager:us-west-2:111122223333:secret:a"`
	proxy := s.Make("DBProxy", "pool", `name: pool, engineFamily: POSTGRESQL, vpcSubnetIDs: [subnet-a, subnet-b],
  roleARN: "arn:aws:iam::111122223333:role/pool", vpcSecurityGroupIDs: [sg-1], auth: [{`+secret+`}]`)
	s.WaitReady(proxy)
	s.Patch(proxy, `spec: {idleClientTimeout: 60, vpcSecurityGroupIDs: [sg-2],
  auth: [{iamAuth: REQUIRED, userName: app, `+secret+`}]}`)
	s.WaitTerminal(proxy, "AWSError", "UserName must not be set")
	output, err := rds.NewFromConfig(s.AWS.Config).DescribeDBProxies(t.Context(), nil)
	s.Must(err)
	suite.Equal(s, *output.DBProxies[0].IdleClientTimeout, 60)
	suite.Equal(s, output.DBProxies[0].VpcSecurityGroupIds[0], "sg-1")
}

func TestAProxyMayLackASubnetThatRDSDoesNotServe(t *testing.T) {
	s := simulate(t)
	inRDS(s, func(f *fakerds.Fake) { f.UnservedSubnet = "subnet-c" })
	s.WaitReady(s.Make("DBProxy", "pool", `name: pool, engineFamily: POSTGRESQL,
  roleARN: "arn:aws:iam::111122223333:role/pool", vpcSubnetIDs: [subnet-a, subnet-b, subnet-c],
  auth: [{secretARN: "arn:aws:secretsmanager:us-west-2:111122223333:secret:a"},
    {secretARN: "arn:aws:secretsmanager:us-west-2:111122223333:secret:b", iamAuth: REQUIRED}]`))
	s.WantIdle()
}

func TestAnEndpointIsSentOneListOfMembers(t *testing.T) {
	s := simulate(t)
	s.WaitReady(cluster(s, "shop", ownLogin))
	endpoint := s.Make("DBClusterEndpoint", "reports",
		"dbClusterEndpointIdentifier: reports, dbClusterIdentifier: shop, endpointType: reader, staticMembers: [shop-1]")
	s.WaitReady(endpoint)
	outside(s, send((*rds.Client).ModifyDBClusterEndpoint,
		rds.ModifyDBClusterEndpointInput{DBClusterEndpointIdentifier: new("reports"), ExcludedMembers: []string{"shop-2"}}))
	s.Run(recheck)
	s.WaitReady(endpoint)
	s.WantSent("ModifyDBClusterEndpoint", "", 1)
	s.Edit(endpoint, "staticMembers: null, excludedMembers: [shop-2]")

	// RDS does not empty a list.
	s.Patch(endpoint, "spec: {excludedMembers: []}")
	s.WaitTerminal(endpoint, "", "spec.excludedMembers")
}
