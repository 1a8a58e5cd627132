package rds_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestRunbookReplacesADatabase(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for several databases in a cluster")
	}
	for operation, steps := range map[string][]string{
		"RestoreDBInstanceFromDBSnapshot": {"Take a snapshot", "From a snapshot"},
		"PromoteReadReplica":              {"From a replica"},
	} {
		t.Run(operation, func(t *testing.T) {
			t.Parallel()
			s := suite.New(t, "rds")
			old := s.Apply(`{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBInstance, metadata: {name: orders}, spec: {` +
				postgres + ownLogin + `dbInstanceIdentifier: orders, allocatedStorage: 20, connection: {configMap: orders}}}`)
			s.WaitReady(old)
			s.Runbook()(append(steps, "Switch over", "Delete the old one")...)

			host := s.Kubectl("get", "dbinstance", "orders-2", "-o=jsonpath={.status.endpoint.address}")
			if got := s.Kubectl("get", "configmap", "orders", "-o=jsonpath={.data.host}"); got != host || host == "" {
				t.Errorf("the application is sent to %q, want %q", got, host)
			}
			s.WantCalls(awsproxy.Match{Operation: operation}, 1)
			s.WantCalls(awsproxy.Match{Operation: "DeleteDBInstance"}, 1)
			s.WantCalls(awsproxy.Match{Operation: "DeleteDBInstance", Contains: "FinalDBSnapshotIdentifier=orders-final"}, 1)
		})
	}
}
