package rds_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/services/rds/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	annotation = "rds.services.k8s.aws/"
	postgres   = "engine: postgres, dbInstanceClass: db.t4g.micro, "
	ownLogin   = "masterUsername: app, manageMasterUserPassword: true, "
	password   = "masterUserPassword: {name: login, key: password}, "
)

// recheck is longer than the time between two looks at an idle object.
const recheck = 11 * time.Minute

func simulate(t *testing.T) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

// inRDS does what only RDS, or another of AWS's services, can.
func inRDS(s *suite.Simulation, do func(*fakerds.Fake)) { moto.Fake(s.AWS, do) }

// outside makes a call as someone else would.
func outside(s *suite.Simulation, call writer) {
	s.T.Helper()
	s.Must(call(s.T.Context(), s.AWS.Config, suite.Object{}))
}

func describe(s *suite.Simulation, name string) types.DBInstance {
	s.T.Helper()
	input := &rds.DescribeDBInstancesInput{DBInstanceIdentifier: &name}
	output, err := rds.NewFromConfig(s.AWS.Config).DescribeDBInstances(s.T.Context(), input)
	s.Must(err)
	return output.DBInstances[0]
}

func group(s *suite.Simulation, kind, name, family, more string) suite.Object {
	s.T.Helper()
	return s.Make(kind, name, fmt.Sprintf("name: %s, description: d, family: %s, %s", name, family, more))
}

func member(s *suite.Simulation, name, spec string) suite.Object {
	s.T.Helper()
	return instance(s, name, "engine: aurora-postgresql, dbInstanceClass: db.r7g.large, dbClusterIdentifier: shop, "+spec)
}

func instance(s *suite.Simulation, name, spec string) suite.Object {
	s.T.Helper()
	return s.Make("DBInstance", name, "dbInstanceIdentifier: "+name+", "+spec)
}

func cluster(s *suite.Simulation, name, spec string) suite.Object {
	s.T.Helper()
	return s.Make("DBCluster", name, "dbClusterIdentifier: "+name+", engine: aurora-postgresql, "+spec)
}

func applyPassword(s *suite.Simulation) suite.Object {
	return s.Apply("apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {password: correct-horse}")
}

// wantLast requires that an operation's last call had exactly these parameters.
func wantLast(s *suite.Simulation, operation, want string) {
	s.T.Helper()
	calls := s.AWS.Calls(awsproxy.Match{Operation: operation})
	if len(calls) == 0 {
		s.T.Fatalf("no call of %s", operation)
	}
	params := maps.Clone(calls[len(calls)-1].Params)
	params.Del("Action")
	params.Del("Version")
	if got := params.Encode(); got != want {
		s.T.Fatalf("%s got %s, want %s", operation, got, want)
	}
}
