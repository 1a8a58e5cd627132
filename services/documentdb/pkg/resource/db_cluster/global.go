package dbcluster

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/docdb"
	"github.com/aws/aws-sdk-go-v2/service/docdb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
)

func describeGlobal(ctx context.Context, c *call, name string) (types.GlobalCluster, error) {
	output, err := c.Client.DescribeGlobalClusters(ctx, &sdk.DescribeGlobalClustersInput{GlobalClusterIdentifier: &name})
	return convert.Value(convert.Head(convert.Value(output).GlobalClusters)), err
}

// createEmpty fits a new cluster to the global one that it joins, if any. A secondary gets its users from the primary.
func createEmpty(ctx context.Context, c *call, next op) error {
	spec, name := c.Spec, convert.Value(c.Spec.GlobalClusterIdentifier)
	if name == "" {
		return create(ctx, c, next)
	}
	found, err := describeGlobal(ctx, c, name)
	if err != nil {
		return rdsapi.AwaitGlobal(name, err)
	}
	isSecondary := len(found.GlobalClusterMembers) > 0
	global := rdsapi.Global{Name: name, EngineVersion: found.EngineVersion, HasPrimary: isSecondary}
	hasPassword := spec.MasterUserPassword != nil || convert.Value(spec.ManageMasterUserPassword)
	if spec.EngineVersion, err = global.Join(spec.EngineVersion, hasPassword); err != nil {
		return err
	}
	if isSecondary {
		spec.MasterUsername, spec.MasterUserPassword = nil, nil
		spec.ManageMasterUserPassword, spec.MasterUserSecretKMSKeyID = nil, nil
	}
	return create(ctx, c, next)
}

// leave asks the global cluster for its members, since a cluster does not report what it has joined.
func leave(ctx context.Context, c *call, name string) error {
	global, err := describeGlobal(ctx, c, name)
	isThis := func(member types.GlobalClusterMember) bool { return convert.OneOf(member.DBClusterArn, c.ARN) }
	if slices.ContainsFunc(global.GlobalClusterMembers, isThis) {
		input := &sdk.RemoveFromGlobalClusterInput{GlobalClusterIdentifier: &name, DbClusterIdentifier: &c.ARN}
		_, err = c.Client.RemoveFromGlobalCluster(ctx, input)
	}
	return err
}
