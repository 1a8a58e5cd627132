package memorydb_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/services/memorydb/fakememorydb"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	orders, app, snapshot, whole := new("orders"), new("app"), new("before-migration"), new("virxk-orders")
	suite.Run(t, "memorydb", suite.Probes{
		"acl.yaml": {
			Read: read((*sdk.Client).DescribeACLs, sdk.DescribeACLsInput{ACLName: orders}, "ACLNotFoundFault",
				func(o *sdk.DescribeACLsOutput) string { return strings.Join(o.ACLs[0].UserNames, " ") }),
			Created: "app", Edit: "spec: {userNames: [default]}", Edited: "app default",
			Drift:  send((*sdk.Client).UpdateACL, sdk.UpdateACLInput{ACLName: orders, UserNamesToRemove: []string{"app"}}),
			Delete: send((*sdk.Client).DeleteACL, sdk.DeleteACLInput{ACLName: orders}),
		},
		"cluster.yaml": {
			Read: read((*sdk.Client).DescribeClusters, sdk.DescribeClustersInput{ClusterName: orders}, "ClusterNotFoundFault",
				func(o *sdk.DescribeClustersOutput) string { return fmt.Sprint(*o.Clusters[0].NumberOfShards) }),
			Created: "1", Edit: "spec: {numShards: 2}", Edited: "2",
			Drift: send((*sdk.Client).UpdateCluster, sdk.UpdateClusterInput{
				ClusterName: orders, ShardConfiguration: &types.ShardConfigurationRequest{ShardCount: 3},
			}),
			Delete: send((*sdk.Client).DeleteCluster, sdk.DeleteClusterInput{ClusterName: orders}),
		},
		"multi-region-cluster.yaml": {
			Read: read((*sdk.Client).DescribeMultiRegionClusters,
				sdk.DescribeMultiRegionClustersInput{MultiRegionClusterName: whole}, "MultiRegionClusterNotFoundFault",
				func(o *sdk.DescribeMultiRegionClustersOutput) string {
					return fmt.Sprint(*o.MultiRegionClusters[0].NumberOfShards)
				}),
			Created: "1", Edit: "spec: {numShards: 2}", Edited: "2",
			Drift: send((*sdk.Client).UpdateMultiRegionCluster, sdk.UpdateMultiRegionClusterInput{
				MultiRegionClusterName: whole, ShardConfiguration: &types.ShardConfigurationRequest{ShardCount: 3},
			}),
			Delete: send((*sdk.Client).DeleteMultiRegionCluster,
				sdk.DeleteMultiRegionClusterInput{MultiRegionClusterName: whole}),
		},
		"parameter-group.yaml": {
			Read: read((*sdk.Client).DescribeParameters, sdk.DescribeParametersInput{ParameterGroupName: orders},
				"ParameterGroupNotFoundFault", func(o *sdk.DescribeParametersOutput) string {
					return *o.Parameters[0].Value + " " + *o.Parameters[1].Value
				}),
			Created: "yes noeviction", Edited: "no allkeys-lru",
			Edit: "spec: {parameterNameValues: [{parameterName: maxmemory-policy, parameterValue: allkeys-lru}]}",
			Drift: send((*sdk.Client).UpdateParameterGroup, sdk.UpdateParameterGroupInput{
				ParameterGroupName:  orders,
				ParameterNameValues: []types.ParameterNameValue{{ParameterName: new("activedefrag"), ParameterValue: new("yes")}},
			}),
			Delete: send((*sdk.Client).DeleteParameterGroup, sdk.DeleteParameterGroupInput{ParameterGroupName: orders}),
		},
		"snapshot.yaml": {
			Read: read((*sdk.Client).DescribeSnapshots, sdk.DescribeSnapshotsInput{SnapshotName: snapshot},
				"SnapshotNotFoundFault",
				func(o *sdk.DescribeSnapshotsOutput) string { return *o.Snapshots[0].ClusterConfiguration.Name }),
			Created: "orders", NothingUpdatable: "only a snapshot's tags can change",
			Delete: send((*sdk.Client).DeleteSnapshot, sdk.DeleteSnapshotInput{SnapshotName: snapshot}),
		},
		"subnet-group.yaml": {
			Read: read((*sdk.Client).DescribeSubnetGroups, sdk.DescribeSubnetGroupsInput{SubnetGroupName: orders},
				"SubnetGroupNotFoundFault", func(o *sdk.DescribeSubnetGroupsOutput) string {
					return fmt.Sprint(*o.SubnetGroups[0].Description, " ", len(o.SubnetGroups[0].Subnets))
				}),
			Created: "Private subnets 2", Edit: "spec: {description: Orders}", Edited: "Orders 2",
			Drift: send((*sdk.Client).UpdateSubnetGroup,
				sdk.UpdateSubnetGroupInput{SubnetGroupName: orders, SubnetIds: []string{"subnet-1"}}),
			Delete: send((*sdk.Client).DeleteSubnetGroup, sdk.DeleteSubnetGroupInput{SubnetGroupName: orders}),
		},
		"user.yaml": {
			Read: read((*sdk.Client).DescribeUsers, sdk.DescribeUsersInput{UserName: app}, "UserNotFoundFault",
				func(o *sdk.DescribeUsersOutput) string { return *o.Users[0].AccessString }),
			Created: "on ~orders:* resetchannels -@all +@read +@write",
			Edit:    "spec: {accessString: on ~* +@read}", Edited: "on ~* resetchannels -@all +@read",
			Drift:  send((*sdk.Client).UpdateUser, sdk.UpdateUserInput{UserName: app, AccessString: new("on ~* &* +@all")}),
			Delete: send((*sdk.Client).DeleteUser, sdk.DeleteUserInput{UserName: app}),
		},
	})
}

func TestAMultiRegionClusterSurvivesCrashes(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "memorydb", suite.Creation{
		Example: "multi-region-cluster.yaml", NotFound: awsproxy.Error{Code: "MultiRegionClusterNotFoundFault"},
		Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			output, err := fakememorydb.NewClient(cfg).DescribeMultiRegionClusters(ctx, &sdk.DescribeMultiRegionClustersInput{})
			if err != nil {
				return 0, err
			}
			return len(output.MultiRegionClusters), nil
		},
	})
}
