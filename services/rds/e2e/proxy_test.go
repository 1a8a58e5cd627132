package rds_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const someAuth = `auth: [{secretARN: "arn:aws:secretsmanager:us-west-2:111122223333:secret:a-AbCdEf"}], `

func proxy(s *suite.Simulation, spec string) suite.Object {
	s.T.Helper()
	return s.Make("DBProxy", "pool", `name: pool, engineFamily: POSTGRESQL, vpcSubnetIDs: [subnet-1, subnet-2],
		roleARN: "arn:aws:iam::111122223333:role/pool", `+spec)
}

// waitTargets takes the names of all that RDS lists.
func waitTargets(s *suite.Simulation, want string) {
	s.T.Helper()
	s.Eventually(func() error {
		input := &rds.DescribeDBProxyTargetsInput{DBProxyName: new("pool")}
		output, err := rds.NewFromConfig(s.AWS.Config).DescribeDBProxyTargets(s.T.Context(), input)
		s.Must(err)
		var names []string
		for _, target := range output.Targets {
			names = append(names, *target.RdsResourceId)
		}
		if got := strings.Join(names, " "); got != want {
			return fmt.Errorf("the targets are %q, want %q", got, want)
		}
		return nil
	})
}

func waitPool(s *suite.Simulation, want string) {
	s.T.Helper()
	s.Eventually(func() error {
		input := &rds.DescribeDBProxyTargetGroupsInput{DBProxyName: new("pool")}
		output, err := rds.NewFromConfig(s.AWS.Config).DescribeDBProxyTargetGroups(s.T.Context(), input)
		s.Must(err)
		pool := output.TargetGroups[0].ConnectionPoolConfig
		got := fmt.Sprintf("%d %d %d %v %q", *pool.MaxConnectionsPercent, *pool.MaxIdleConnectionsPercent,
			*pool.ConnectionBorrowTimeout, pool.SessionPinningFilters, aws.ToString(pool.InitQuery))
		if got != want {
			return fmt.Errorf("the pool is %s, want %s", got, want)
		}
		return nil
	})
}

func TestAProxysTarget(t *testing.T) {
	s := simulate(t)
	pool := proxy(s, "auth: [{dbInstanceRef: {from: {name: orders}}}], dbInstanceRefs: [{from: {name: orders}}]")
	db := instance(s, "orders", postgres+ownLogin)
	s.WaitReady(pool, db, cluster(s, "shop", ownLogin), member(s, "shop-1", ""))
	waitTargets(s, "orders")
	s.WantSent("CreateDBProxy", "secret:rds!", 1)
	if targets := pool.Field("status.targets"); !strings.Contains(targets, "AVAILABLE") {
		t.Errorf("status.targets is %s", targets)
	}
	s.WantIdle()

	outside(s, send((*rds.Client).DeregisterDBProxyTargets,
		rds.DeregisterDBProxyTargetsInput{DBProxyName: new("pool"), DBInstanceIdentifiers: []string{"orders"}}))
	waitTargets(s, "orders")

	// A crash between the two calls leaves the second for the next pass.
	deregister := awsproxy.Match{Operation: "DeregisterDBProxyTargets"}
	s.AWS.Add(awsproxy.Rule{Match: deregister, Effect: awsproxy.After(s.Kill), Times: 1})
	s.Patch(pool, "spec: {dbInstanceRefs: null, dbClusterIdentifiers: [Shop]}")
	s.WaitKilled()
	s.WaitReady(pool)
	waitTargets(s, "shop-1 shop")
	s.WantIdle()

	s.Edit(pool, "dbClusterIdentifiers: [], dbInstanceIdentifiers: [orders]")
	waitTargets(s, "orders")
	s.Edit(pool, "dbClusterIdentifiers: null, dbInstanceIdentifiers: null")
	waitTargets(s, "")
	s.WantIdle()

	s.Edit(pool, "dbInstanceRefs: [{from: {name: orders}}]")
	s.Delete(db, pool)
	s.WaitGone(db, pool)
}

func TestAProxyKeepsItsTargetUntilTheNewOneCanServe(t *testing.T) {
	s := simulate(t)
	pool := proxy(s, someAuth+"dbInstanceIdentifiers: [orders]")
	s.WaitReady(instance(s, "orders", postgres+ownLogin), pool)

	s.Patch(pool, "spec: {dbInstanceIdentifiers: [odrers]}")
	s.WaitNotReady(pool, "Waiting", "odrers, which does not exist")
	s.Patch(pool, "spec: {dbInstanceIdentifiers: [orders, other]}")
	s.WaitTerminal(pool, "InvalidSpec", "a proxy has one target")
	s.Patch(pool, "spec: {dbInstanceIdentifiers: null, dbInstanceRefs: [{from: {name: missing}}]}")
	s.WaitNotReady(pool, "WaitingForReference")
	s.WaitReady(cluster(s, "shop", ownLogin))
	s.Patch(pool, "spec: {dbInstanceRefs: null, dbClusterIdentifiers: [shop]}")
	s.WaitNotReady(pool, "Waiting", "shop to have an instance")
	member(s, "shop-1", "")
	s.WaitNotReady(pool, "Waiting", "shop-1, which is creating")
	s.Edit(pool, "dbClusterIdentifiers: null, dbInstanceIdentifiers: [orders]")
	s.Run(time.Hour)
	s.WantSent("DeregisterDBProxyTargets", "", 0)

	s.WaitReady(instance(s, "legacy", "engine: mysql, dbInstanceClass: db.t4g.micro, "+ownLogin))
	s.Patch(pool, "spec: {dbInstanceIdentifiers: [legacy]}")
	s.WaitTerminal(pool, "InvalidSpec", "family")
	s.WantSent("DeregisterDBProxyTargets", "", 0)

	// Each try of a target that RDS refuses drops connections, so there is one.
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "RegisterDBProxyTargets"}, Times: 1,
		Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterValue", Message: "in another VPC"}),
	})
	s.Patch(pool, "spec: {dbInstanceIdentifiers: null, dbClusterIdentifiers: [shop]}")
	s.WaitTerminal(pool, "InvalidSpec", "in another VPC")
	s.Restart()
	s.Run(2 * time.Hour)
	s.WaitTerminal(pool, "InvalidSpec", "in another VPC")
	s.WantSent("DeregisterDBProxyTargets", "", 1)
	waitTargets(s, "orders")
	s.Edit(pool, "dbClusterIdentifiers: null, dbInstanceIdentifiers: [orders]")
	s.Edit(pool, "dbInstanceIdentifiers: null, dbClusterIdentifiers: [shop]")
	waitTargets(s, "shop-1 shop")
}

func TestAProxysPool(t *testing.T) {
	const defaults = `100 50 120 [] ""`
	s := simulate(t)
	pool := proxy(s, someAuth+`connectionPoolConfig: {maxConnectionsPercent: 20, connectionBorrowTimeout: 5,
		sessionPinningFilters: [EXCLUDE_VARIABLE_SETS], initQuery: SET x=1}`)
	s.WaitReady(pool)
	waitPool(s, `20 10 5 [EXCLUDE_VARIABLE_SETS] "SET x=1"`)
	s.WantIdle()

	s.Edit(pool, "connectionPoolConfig: {connectionBorrowTimeout: null, sessionPinningFilters: null, initQuery: null}")
	waitPool(s, `20 10 120 [] ""`)
	outside(s, send((*rds.Client).ModifyDBProxyTargetGroup, rds.ModifyDBProxyTargetGroupInput{
		DBProxyName: new("pool"), TargetGroupName: new("default"),
		ConnectionPoolConfig: &types.ConnectionPoolConfiguration{MaxConnectionsPercent: aws.Int32(90)},
	}))
	waitPool(s, `20 10 120 [] ""`)

	s.Edit(pool, "connectionPoolConfig: {maxConnectionsPercent: null}")
	waitPool(s, defaults)
	s.WantIdle()
	s.Edit(pool, "connectionPoolConfig: {maxIdleConnectionsPercent: 5}")
	waitPool(s, `100 5 120 [] ""`)
	s.Edit(pool, "connectionPoolConfig: null")
	waitPool(s, defaults)
	s.WantIdle()
}

func TestATargetThatSpecOmitsIsLeftAloneAndAdoptionFillsIt(t *testing.T) {
	s := simulate(t)
	pool := proxy(s, someAuth)
	s.WaitReady(pool, cluster(s, "shop", ownLogin), member(s, "shop-1", ""))
	outside(s, send((*rds.Client).RegisterDBProxyTargets,
		rds.RegisterDBProxyTargetsInput{DBProxyName: new("pool"), DBClusterIdentifiers: []string{"shop"}}))
	s.WantIdle()
	s.WantSent("DescribeDBProxyTargets", "", 0)

	retain(s, pool)
	pool = adopt(s, "DBProxy", "pool", "name", "")
	s.WaitReady(pool)
	s.WantIdle()
	suite.Equal(s, pool.Field("spec.dbClusterIdentifiers"), `["shop"]`)
	suite.Equal(s, pool.Field("spec.dbInstanceIdentifiers")+pool.Field("spec.connectionPoolConfig"), "")
	waitTargets(s, "shop-1 shop")
	s.WantSent("RegisterDBProxyTargets", "", 0)
}
