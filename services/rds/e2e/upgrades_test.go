package rds_test

import (
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/test/e2e/suite"
)

func auroraOnACustomGroup(s *suite.Simulation) (db, first suite.Object) {
	s.T.Helper()
	s.WaitReady(group(s, "DBParameterGroup", "old", "aurora-postgresql16", ""),
		group(s, "DBParameterGroup", "next", "aurora-postgresql17", ""))
	db = cluster(s, "shop", ownLogin+`engineVersion: "16.4"`)
	s.WaitReady(db)
	first = member(s, "shop-1", "dbParameterGroupName: old")
	s.WaitReady(first)
	return db, first
}

func TestAMajorAuroraUpgradeNamesTheMembersGroup(t *testing.T) {
	s := simulate(t)
	db, first := auroraOnACustomGroup(s)
	s.Patch(first, "spec: {dbParameterGroupName: next}")
	s.WaitNotReady(first, "Waiting", "aurora-postgresql17", "cluster to be upgraded")

	// Only a major upgrade takes the field.
	s.Edit(db, "dbInstanceParameterGroupRef: {from: {name: next}}")
	s.WantSent("ModifyDBCluster", "", 0)
	s.Edit(db, `engineVersion: "16.6"`)
	s.WantSent("ModifyDBCluster", "DBInstanceParameterGroupName", 0)

	s.Edit(db, `engineVersion: "17.4"`)
	wantLast(s, "ModifyDBCluster", "AllowMajorVersionUpgrade=true&ApplyImmediately=true&DBClusterIdentifier=shop&"+
		"DBInstanceParameterGroupName=next&EngineVersion=17.4")
	s.WaitReady(first)
	s.WantSent("ModifyDBInstance", "", 0)
}

func TestMembersSetTheirOwnGroupAfterAnUpgradeThatNamesNone(t *testing.T) {
	s := simulate(t)
	db, first := auroraOnACustomGroup(s)
	s.Patch(first, "spec: {dbParameterGroupName: next}")
	s.Edit(db, `engineVersion: "17.4"`)
	s.WantSent("ModifyDBCluster", "DBInstanceParameterGroupName=default.aurora-postgresql17", 1)
	s.WaitReady(first)
	suite.Equal(s, *describe(s, "shop-1").DBParameterGroups[0].DBParameterGroupName, "next")
}

func TestAnUpgradeLeavesAStrangersInstanceOnItsGroup(t *testing.T) {
	s := simulate(t)
	db, first := auroraOnACustomGroup(s)
	s.Annotate(first, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(first)
	s.WaitGone(first)
	_, err := sdk.NewFromConfig(s.AWS.Config).RemoveTagsFromResource(t.Context(), &sdk.RemoveTagsFromResourceInput{
		ResourceName: describe(s, "shop-1").DBInstanceArn, TagKeys: []string{parts.OwnerTag},
	})
	s.Must(err)
	s.Patch(db, `spec: {engineVersion: "17.4"}`)
	s.WaitTerminal(db, "InvalidSpec", "shop-1", "spec.dbInstanceParameterGroupName")
	s.WantSent("ModifyDBCluster", "", 0)
}

func TestAnUpgradeThatFailsAfterItWasAcceptedIsReported(t *testing.T) {
	s := simulate(t)
	objects := []suite.Object{instance(s, "orders", postgres+ownLogin), cluster(s, "shop", ownLogin)}
	s.WaitReady(objects...)
	s.WaitReady(member(s, "shop-1", ""))
	inRDS(s, func(f *fakerds.Fake) { f.FailUpgrades = true })
	for _, db := range objects {
		s.Patch(db, `spec: {engineVersion: "17.2"}`)
		s.WaitTerminal(db, "Failed", "spec.engineVersion")
	}
	s.Restart()
	s.Run(2 * time.Hour)
	s.WantSent("ModifyDBInstance", "", 1)
	s.WantSent("ModifyDBCluster", "", 1)

	inRDS(s, func(f *fakerds.Fake) { f.FailUpgrades = false })
	for _, db := range objects {
		s.Edit(db, `engineVersion: "17.4"`)
	}
}

func TestDefaultGroupsInSpecSurviveAMajorUpgrade(t *testing.T) {
	s := simulate(t)
	const defaults = `dbParameterGroupName: default.postgres16, optionGroupName: "default:postgres-16", `
	db := instance(s, "orders", postgres+ownLogin+defaults)
	aurora := cluster(s, "shop", ownLogin+"dbClusterParameterGroupName: default.aurora-postgresql16")
	s.WaitReady(db, aurora)
	s.WaitReady(member(s, "shop-1", ""))
	s.Edit(db, `engineVersion: "17.2"`)
	s.Edit(aurora, `engineVersion: "17.2"`)
	s.WaitReady(instance(s, "again", postgres+ownLogin+defaults+`engineVersion: "17.2"`))
	s.WantIdle()
}

func TestAnUpgradeWaitsForItsGroupAndAClassForTheUpgrade(t *testing.T) {
	s := simulate(t)
	group(s, "DBParameterGroup", "old", "postgres16", "")
	db := instance(s, "orders", postgres+ownLogin+"dbParameterGroupRef: {from: {name: old}}")
	s.WaitReady(db)
	s.Patch(db, `spec: {engineVersion: "17.2", dbParameterGroupRef: {from: {name: next}}}`)
	s.WaitNotReady(db, "WaitingForReference", "spec.dbParameterGroupRef")
	s.WantSent("ModifyDBInstance", "", 0)

	s.WaitReady(group(s, "DBParameterGroup", "next", "postgres17", ""))
	s.Edit(db, "dbInstanceClass: db.m8g.large")
	suite.Equal(s, *describe(s, "orders").EngineVersion, "17.2")
}

func TestASourceAndItsReplicaAreUpgradedInOneEdit(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	source := instance(s, "orders", postgres+password+"masterUsername: app")
	s.WaitReady(source)
	replica := instance(s, "replica", postgres+"sourceDBInstanceIdentifier: orders")
	s.WaitReady(replica)

	s.Patch(source, `spec: {engineVersion: "16.8"}`)
	s.WaitNotReady(source, "Waiting", "replicas")
	s.Edit(replica, `engineVersion: "16.8"`)
	s.WaitReady(source)

	s.Patch(replica, `spec: {engineVersion: "17.2"}`)
	s.WaitNotReady(replica, "Waiting", "orders to be upgraded")
	s.Edit(source, `engineVersion: "17.2"`)
	s.WaitReady(replica)
	s.WantSent("ModifyDBInstance", "EngineVersion=17.2", 1)
}

func TestAnInstanceIsTakenUpAfterABlueGreenSwitchover(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	db := instance(s, "orders", postgres+password+`masterUsername: app, engineVersion: "16.4"`)
	s.WaitReady(db)
	inRDS(s, func(f *fakerds.Fake) { f.SwitchOver("orders", "17.2") })
	s.Edit(db, `engineVersion: "17.2"`)
	suite.Equal(s, db.Field("status.dbiResourceID"), *describe(s, "orders").DbiResourceId)
	s.WantSent("ModifyDBInstance", "EngineVersion", 0)
	s.WantSent("CreateDBInstance", "", 1)
}
