package fakerds

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

// targetGroup is a proxy's only one. It has an instance, a cluster or neither.
type targetGroup struct {
	family   types.EngineFamily
	pool     types.ConnectionPoolConfigurationInfo
	instance *instance
	cluster  *cluster
}

// API reference, ConnectionPoolConfiguration: the defaults, of which SQL Server has its own.
func newTargetGroup(family types.EngineFamily) *targetGroup {
	size := int32(100)
	if family == types.EngineFamilySqlserver {
		size = 10
	}
	return &targetGroup{family: family, pool: types.ConnectionPoolConfigurationInfo{
		MaxConnectionsPercent: &size, MaxIdleConnectionsPercent: new(size / 2), ConnectionBorrowTimeout: aws.Int32(120),
	}}
}

func (f *Fake) targetGroup(proxyName, name *string) (*targetGroup, error) {
	if _, err := f.proxy(proxyName); err != nil {
		return nil, err
	}
	// API reference, DBProxyTargetGroup: a proxy has one target group, which is named default.
	if name != nil && *name != "default" {
		return nil, &types.DBProxyTargetGroupNotFoundFault{Message: new("The target group " + *name + " was not found.")}
	}
	g := f.targetGroups[key(proxyName)]
	// Assumed: a database that is deleted is no longer a target.
	if g.instance != nil && f.instances[g.instance.name] != g.instance ||
		g.cluster != nil && f.clusters[g.cluster.name] != g.cluster {
		g.instance, g.cluster = nil, nil
	}
	return g, nil
}

// DescribeDBProxyTargetGroups answers the operation.
func (f *Fake) DescribeDBProxyTargetGroups(
	_ context.Context, in *rds.DescribeDBProxyTargetGroupsInput,
) (*rds.DescribeDBProxyTargetGroupsOutput, error) {
	g, err := f.targetGroup(in.DBProxyName, in.TargetGroupName)
	if err != nil {
		return nil, err
	}
	return &rds.DescribeDBProxyTargetGroupsOutput{TargetGroups: []types.DBProxyTargetGroup{{
		DBProxyName: in.DBProxyName, TargetGroupName: new("default"), IsDefault: new(true), ConnectionPoolConfig: &g.pool,
	}}}, nil
}

// ModifyDBProxyTargetGroup answers the operation.
// Assumed: it keeps the settings that it is not sent.
func (f *Fake) ModifyDBProxyTargetGroup(
	_ context.Context, in *rds.ModifyDBProxyTargetGroupInput,
) (*rds.ModifyDBProxyTargetGroupOutput, error) {
	g, err := f.targetGroup(in.DBProxyName, in.TargetGroupName)
	if err != nil || in.ConnectionPoolConfig == nil {
		return &rds.ModifyDBProxyTargetGroupOutput{}, err
	}
	asked, pool := in.ConnectionPoolConfig, g.pool
	set(&pool.MaxConnectionsPercent, asked.MaxConnectionsPercent)
	set(&pool.MaxIdleConnectionsPercent, asked.MaxIdleConnectionsPercent)
	set(&pool.ConnectionBorrowTimeout, asked.ConnectionBorrowTimeout)
	if set(&pool.InitQuery, asked.InitQuery); is(pool.InitQuery, "") {
		pool.InitQuery = nil
	}
	if asked.SessionPinningFilters != nil {
		pool.SessionPinningFilters = asked.SessionPinningFilters
	}
	// API reference, ConnectionPoolConfiguration: the idle share needs the size beside it, and cannot exceed it.
	if asked.MaxIdleConnectionsPercent != nil && asked.MaxConnectionsPercent == nil ||
		*pool.MaxIdleConnectionsPercent > *pool.MaxConnectionsPercent {
		return nil, badValue("MaxIdleConnectionsPercent must be between 0 and the value of MaxConnectionsPercent.")
	}
	g.pool = pool
	return &rds.ModifyDBProxyTargetGroupOutput{}, nil
}

// DescribeDBProxyTargets answers the operation.
// API reference, DBProxyTarget: a cluster is listed as tracked, and each of its instances names it.
func (f *Fake) DescribeDBProxyTargets(
	_ context.Context, in *rds.DescribeDBProxyTargetsInput,
) (*rds.DescribeDBProxyTargetsOutput, error) {
	g, err := f.targetGroup(in.DBProxyName, in.TargetGroupName)
	if err != nil {
		return nil, err
	}
	out := &rds.DescribeDBProxyTargetsOutput{Targets: []types.DBProxyTarget{}}
	add := func(db *instance, cluster *string) {
		out.Targets = append(out.Targets, types.DBProxyTarget{
			Type: types.TargetTypeRdsInstance, RdsResourceId: &db.name, TrackedClusterId: cluster,
			Endpoint: f.host(db.name, ""), TargetHealth: &types.TargetHealth{State: types.TargetStateAvailable},
		})
	}
	if g.instance != nil {
		add(g.instance, nil)
	}
	if c := g.cluster; c != nil {
		for _, db := range f.membersOf(c) {
			add(db, &c.name)
		}
		out.Targets = append(out.Targets, types.DBProxyTarget{Type: types.TargetTypeTrackedCluster, RdsResourceId: &c.name})
	}
	return out, nil
}

// RegisterDBProxyTargets answers the operation.
func (f *Fake) RegisterDBProxyTargets(
	_ context.Context, in *rds.RegisterDBProxyTargetsInput,
) (*rds.RegisterDBProxyTargetsOutput, error) {
	g, err := f.targetGroup(in.DBProxyName, in.TargetGroupName)
	if err != nil {
		return nil, err
	}
	// Assumed: a proxy takes one target, and no other while it has that.
	if g.instance != nil || g.cluster != nil || len(in.DBInstanceIdentifiers)+len(in.DBClusterIdentifiers) != 1 {
		return nil, &types.DBProxyTargetAlreadyRegisteredFault{Message: new("A DB proxy has one target.")}
	}
	next := *g
	var engine *string
	var instances []*instance
	if len(in.DBInstanceIdentifiers) > 0 {
		if next.instance, err = f.instance(&in.DBInstanceIdentifiers[0]); err != nil {
			return nil, err
		}
		engine, instances = next.instance.engine, []*instance{next.instance}
	} else {
		if next.cluster, err = f.cluster(&in.DBClusterIdentifiers[0]); err != nil {
			return nil, err
		}
		engine, instances = next.cluster.engine, f.membersOf(next.cluster)
	}
	for _, db := range instances {
		// Reported in hashicorp/terraform-provider-aws#19096: each instance must be in one of these states.
		if !is(db.status, "available", "modifying", "backing-up") {
			return nil, wrongInstanceState(db)
		}
	}
	// Assumed: the database must be of the proxy's family.
	if strings.Contains(*engine, "postgres") != (g.family == types.EngineFamilyPostgresql) {
		return nil, badValue("The engine %s is not of the DB proxy's family.", *engine)
	}
	*g = next
	return &rds.RegisterDBProxyTargetsOutput{}, nil
}

// DeregisterDBProxyTargets answers the operation.
func (f *Fake) DeregisterDBProxyTargets(
	_ context.Context, in *rds.DeregisterDBProxyTargetsInput,
) (*rds.DeregisterDBProxyTargetsOutput, error) {
	g, err := f.targetGroup(in.DBProxyName, in.TargetGroupName)
	if err != nil {
		return nil, err
	}
	instances, clusters := strings.Join(in.DBInstanceIdentifiers, " "), strings.Join(in.DBClusterIdentifiers, " ")
	// API reference, DeregisterDBProxyTargets: what is not a target is not found.
	if (g.instance == nil || g.instance.name != instances) && (g.cluster == nil || g.cluster.name != clusters) {
		return nil, &types.DBProxyTargetNotFoundFault{Message: new("The target was not found.")}
	}
	g.instance, g.cluster = nil, nil
	return &rds.DeregisterDBProxyTargetsOutput{}, nil
}
