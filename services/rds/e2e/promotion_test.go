package rds_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	promoteInstance = "PromoteReadReplica"
	replicaSource   = "status.readReplicaSourceDBInstanceIdentifier"
)

// retain lets the resource go.
func retain(s *suite.Simulation, o suite.Object) {
	s.T.Helper()
	s.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(o)
	s.WaitGone(o)
}

func adopt(s *suite.Simulation, kind, name, field, spec string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: rds.services.k8s.aws/v1alpha1, kind: %s, spec: {%s}, metadata: {name: %s,
		annotations: {services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{%q: %[3]q}'}}}`,
		kind, spec, name, field))
}

func withReplica(s *suite.Simulation, spec string) (source, replica suite.Object) {
	s.T.Helper()
	source = instance(s, "orders", postgres+ownLogin)
	s.WaitReady(source)
	replica = instance(s, "copy", postgres+spec)
	s.WaitReady(replica)
	return source, replica
}

func TestAReplicaIsPromotedOnceAndForGood(t *testing.T) {
	s := simulate(t)
	_, replica := withReplica(s, "sourceDBInstanceIdentifier: orders, promote: false")
	s.Edit(replica, "promote: null")
	s.WantIdle()
	s.WantSent(promoteInstance, "", 0)

	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: promoteInstance}, Effect: awsproxy.After(s.Kill), Times: 1})
	s.Patch(replica, "spec: {promote: true, backupRetentionPeriod: 7}")
	s.WaitKilled()
	s.WaitReady(replica)
	suite.Equal(s, replica.Field(replicaSource), "")
	suite.Equal(s, *describe(s, "copy").BackupRetentionPeriod, 7)
	s.WantIdle()

	s.Patch(replica, "spec: {promote: false}")
	s.WaitTerminal(replica, "InvalidSpec", "cannot be undone")
	s.Edit(replica, "promote: null")
	suite.Equal(s, replica.Condition(suite.Advisory).Message, "")
	s.WantIdle()
	s.WantSent(promoteInstance, "", 1)
	s.WantSent("CreateDBInstanceReadReplica", "", 1)

	// Its data is now its own.
	s.Delete(replica)
	s.WaitGone(replica)
	s.WantSent("DeleteDBInstance", "FinalDBSnapshotIdentifier=copy-final", 1)
}

func TestAPromotedDatabaseKeepsBackupsAndIsNeverMadeAgain(t *testing.T) {
	s := simulate(t)
	_, replica := withReplica(s, "sourceDBInstanceIdentifier: orders, promote: true")
	suite.Equal(s, replica.Field(replicaSource), "")
	suite.Equal(s, *describe(s, "copy").BackupRetentionPeriod, 1)

	outside(s, send((*rds.Client).DeleteDBInstance,
		rds.DeleteDBInstanceInput{DBInstanceIdentifier: new("copy"), SkipFinalSnapshot: new(true)}))
	s.WaitNotReady(replica, "Lost")
	s.Run(2 * time.Hour)
	s.WantSent("CreateDBInstanceReadReplica", "", 1)
}

func TestAReplicaWaitsForItsSourceAndIsPromotedWithoutIt(t *testing.T) {
	s := simulate(t)
	replica := instance(s, "copy", postgres+"sourceDBInstanceRef: {from: {name: orders}}")
	s.WaitNotReady(replica, "WaitingForReference")
	source := instance(s, "orders", postgres+ownLogin)
	s.WaitReady(replica)
	s.WantSent("CreateDBInstance", "", 1)

	s.Delete(source)
	s.WaitNotReady(source, "DeletionBlocked", "copy")
	s.Patch(replica, "spec: {promote: true}")
	s.Run(time.Hour)
	suite.Equal(s, describe(s, "copy").ReadReplicaSourceDBInstanceIdentifier, nil)
	s.Edit(replica, "sourceDBInstanceRef: null")
	s.WaitGone(source)
	s.WantIdle()
	s.WantSent("CreateDBInstance", "", 1)
}

func TestRemovingTheSourceAndAdoptingPromoteNothing(t *testing.T) {
	s := simulate(t)
	source, replica := withReplica(s, "sourceDBInstanceRef: {from: {name: orders}}")
	s.Edit(replica, "sourceDBInstanceRef: null")
	s.WantIdle()

	retain(s, replica)
	retain(s, source)
	replica = adopt(s, "DBInstance", "copy", "dbInstanceIdentifier", "promote: true")
	source = adopt(s, "DBInstance", "orders", "dbInstanceIdentifier", "")
	s.WaitReady(replica, source)
	s.WantIdle()
	suite.Equal(s, replica.Field("spec.promote"), "false")
	suite.Equal(s, source.Field("spec.promote"), "")
	suite.Equal(s, replica.Field(replicaSource), "orders")
	s.WantSent(promoteInstance, "", 0)
}

func TestAReplicaClusterIsPromoted(t *testing.T) {
	s := simulate(t)
	source := instance(s, "orders", postgres+ownLogin+"promote: false")
	shop := cluster(s, "shop", "replicationSourceDBInstanceRef: {from: {name: orders}}")
	s.WaitReady(source, shop)
	db := member(s, "shop-1", "promote: true")
	s.WaitTerminal(db, "InvalidSpec", "set it on the DBCluster")
	s.Edit(db, "promote: null")

	s.Edit(shop, "promote: true")
	s.WantIdle()
	s.WantSent("PromoteReadReplicaDBCluster", "", 1)
	s.Patch(shop, "spec: {promote: false}")
	s.WaitTerminal(shop, "InvalidSpec", "cannot be undone")

	// RDS would keep the last instance of a replica.
	s.Delete(db)
	s.WaitGone(db)
}

func TestAMemberOfAGlobalClusterIsNotPromoted(t *testing.T) {
	s := simulate(t)
	shop := cluster(s, "shop", "masterUsername: app, "+password+"globalClusterRef: {from: {name: world}}, promote: true")
	applyPassword(s)
	s.Make("GlobalCluster", "world", "globalClusterIdentifier: world, engine: aurora-postgresql")
	s.WaitTerminal(shop, "InvalidSpec", "global cluster world")
	s.WantSent("PromoteReadReplicaDBCluster", "", 0)
}
