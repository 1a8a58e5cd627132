package dbproxy

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
)

// takesProxy lists the states in which a database can become a target.
var takesProxy = []string{"available", "backing-up", "modifying"}

// observeTargets passes over the instances that RDS lists because their cluster is the target.
func observeTargets(c *call, output *sdk.DescribeDBProxyTargetsOutput) error {
	if !slices.Contains(targetsOf(c.Desired), aws.ToString(c.Status.RefusedTarget)) {
		c.Status.RefusedTarget, c.Status.TargetRefusal = nil, nil
	}
	have := c.Observed
	have.DBClusterIdentifiers, have.DBInstanceIdentifiers = nil, nil
	for _, target := range output.Targets {
		switch name := aws.ToString(target.RdsResourceId); {
		case target.Type == types.TargetTypeTrackedCluster:
			have.DBClusterIdentifiers = append(have.DBClusterIdentifiers, name)
		case aws.ToString(target.TrackedClusterId) == "":
			have.DBInstanceIdentifiers = append(have.DBInstanceIdentifiers, name)
		}
	}
	return nil
}

// replaceTarget makes room for the new target, as a proxy has only one. The old one serves until the new one
// can, and comes back if RDS refuses that. Each try drops connections, so a refused target gets no second one.
func replaceTarget(ctx context.Context, c *call, next op) error {
	want, have := c.Spec, c.Observed
	names := targetsOf(want)
	if len(names) > 1 {
		return parts.Invalidf("a proxy has one target, and spec.dbInstanceIdentifiers and spec.dbClusterIdentifiers name %s",
			strings.Join(names, " and "))
	}
	if err := awaitTarget(ctx, c); err != nil {
		return err
	}
	if !hasTarget(c) {
		return next(ctx, c)
	}
	if refused := c.Status.RefusedTarget; refused != nil {
		return parts.Invalidf("RDS refused the target %s; to try it again, first name the present one: %s",
			*refused, aws.ToString(c.Status.TargetRefusal))
	}
	if _, err := c.Client.DeregisterDBProxyTargets(ctx, &sdk.DeregisterDBProxyTargetsInput{
		DBProxyName:           want.Name,
		DBInstanceIdentifiers: have.DBInstanceIdentifiers, DBClusterIdentifiers: have.DBClusterIdentifiers,
	}); err != nil {
		return err
	}
	refusal := next(ctx, c)
	if refusal == nil {
		return nil
	}
	_, err := c.Client.RegisterDBProxyTargets(ctx, &sdk.RegisterDBProxyTargetsInput{
		DBProxyName:           want.Name,
		DBInstanceIdentifiers: have.DBInstanceIdentifiers, DBClusterIdentifiers: have.DBClusterIdentifiers,
	})
	if err != nil || !parts.HasCode(refusal, "InvalidParameterValue", "InvalidParameterCombination") {
		return errors.Join(refusal, err)
	}
	// An error would discard the status, so the next try reports this.
	c.Status.RefusedTarget, c.Status.TargetRefusal = convert.Head(names), new(refusal.Error())
	return nil
}

func targetsOf(spec *api.DBProxySpec) []string {
	return slices.Concat(spec.DBInstanceIdentifiers, spec.DBClusterIdentifiers)
}

func hasTarget(c *call) bool { return len(targetsOf(c.Observed)) > 0 }

func awaitTarget(ctx context.Context, c *call) error {
	for _, name := range c.Spec.DBInstanceIdentifiers {
		if err := awaitInstance(ctx, c, name); err != nil {
			return err
		}
	}
	for _, name := range c.Spec.DBClusterIdentifiers {
		output, err := c.Client.DescribeDBClusters(ctx, &sdk.DescribeDBClustersInput{DBClusterIdentifier: &name})
		if parts.HasCode(err, "DBClusterNotFoundFault") {
			return parts.Waitf("waiting for the cluster %s, which does not exist", name)
		} else if err != nil {
			return err
		}
		if state := convert.Value(convert.Head(output.DBClusters)).Status; !convert.OneOf(state, takesProxy...) {
			return parts.Waitf("waiting for the cluster %s, which is %s", name, aws.ToString(state))
		}
		members := output.DBClusters[0].DBClusterMembers
		if len(members) == 0 && hasTarget(c) {
			return parts.Waitf("waiting for the cluster %s to have an instance", name)
		}
		for _, member := range members {
			if err := awaitInstance(ctx, c, aws.ToString(member.DBInstanceIdentifier)); err != nil {
				return err
			}
		}
	}
	return nil
}

func awaitInstance(ctx context.Context, c *call, name string) error {
	output, err := c.Client.DescribeDBInstances(ctx, &sdk.DescribeDBInstancesInput{DBInstanceIdentifier: &name})
	if parts.HasCode(err, "DBInstanceNotFound") {
		return parts.Waitf("waiting for the instance %s, which does not exist", name)
	} else if err != nil {
		return err
	}
	if state := convert.Value(convert.Head(output.DBInstances)).DBInstanceStatus; !convert.OneOf(state, takesProxy...) {
		return parts.Waitf("waiting for the instance %s, which is %s", name, aws.ToString(state))
	}
	engine, family := aws.ToString(output.DBInstances[0].Engine), aws.ToString(c.Observed.EngineFamily)
	if strings.Contains(engine, "postgres") != (family == "POSTGRESQL") ||
		strings.Contains(engine, "sqlserver") != (family == "SQLSERVER") {
		return parts.Invalidf("the instance %s runs %s, which is not of the proxy's family, %s", name, engine, family)
	}
	return nil
}
