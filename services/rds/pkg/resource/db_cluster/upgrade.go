package dbcluster

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	"github.com/ackord/ackord/services/rds/internal/database"
)

// changeEngine names the members' parameter group in a major upgrade, the only call that takes it.
func changeEngine(ctx context.Context, c *call, next op) (err error) {
	spec, want, pending := c.Spec, c.Desired, convert.Value(c.Status.PendingModifiedValues)
	spec.DBInstanceParameterGroupName = nil
	switch global := aws.ToString(c.Observed.GlobalClusterIdentifier); {
	case cmp.Or(spec.EngineVersion, spec.DBClusterParameterGroupName, spec.OptionGroupName,
		spec.DBClusterInstanceClass) == nil:
		return nil
	case global != "" && database.IsMajorUpgrade(pending.EngineVersion, c.Observed.EngineVersion):
		return parts.Waitf("the global cluster %s is upgrading this one to %s", global, *pending.EngineVersion)
	case !database.IsMajorUpgrade(spec.EngineVersion, c.Observed.EngineVersion):
	case global != "":
		return parts.Waitf("waiting for the global cluster %s to be upgraded, which upgrades its clusters", global)
	case want.DBInstanceParameterGroupName != nil:
		spec.DBInstanceParameterGroupName = want.DBInstanceParameterGroupName
	case isAurora(c.Observed) && len(c.Status.DBClusterMembers) > 0:
		if spec.DBInstanceParameterGroupName, err = interimGroup(ctx, c); err != nil {
			return err
		}
	}
	return next(ctx, c)
}

// interimGroup returns the new version's default group if a member has a custom one, which RDS will not replace
// unasked. Each member's own object then sets the group that its spec names.
func interimGroup(ctx context.Context, c *call) (*string, error) {
	output, err := c.Client.DescribeDBInstances(ctx, &sdk.DescribeDBInstancesInput{
		Filters: []types.Filter{{Name: new("db-cluster-id"), Values: []string{c.ARN}}},
	})
	if err != nil {
		return nil, err
	}
	var group *string
	for _, member := range output.DBInstances {
		if rdsapi.CustomGroup(convert.Value(convert.Head(member.DBParameterGroups)).DBParameterGroupName) == nil {
			continue
		}
		if !slices.ContainsFunc(member.TagList, func(tag types.Tag) bool { return aws.ToString(tag.Key) == parts.OwnerTag }) {
			return nil, parts.Invalidf("the instance %s has a custom parameter group, and no object to give it a new one; "+
				"set spec.dbInstanceParameterGroupName", aws.ToString(member.DBInstanceIdentifier))
		}
		group = new(database.DefaultAuroraGroup(aws.ToString(c.Observed.Engine), *c.Spec.EngineVersion))
	}
	return group, nil
}
