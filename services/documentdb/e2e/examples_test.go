package documentdb_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/docdb"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	catalog, first := new("catalog"), new("catalog-1")
	suite.Run(t, "documentdb", suite.Probes{
		"db-cluster.yaml": {
			Read: read((*sdk.Client).DescribeDBClusters, sdk.DescribeDBClustersInput{DBClusterIdentifier: catalog},
				"DBClusterNotFoundFault", func(o *sdk.DescribeDBClustersOutput) string {
					return fmt.Sprint(*o.DBClusters[0].BackupRetentionPeriod)
				}),
			Created: "7", Edit: "spec: {backupRetentionPeriod: 14}", Edited: "14",
			Drift: send((*sdk.Client).ModifyDBCluster,
				sdk.ModifyDBClusterInput{DBClusterIdentifier: catalog, BackupRetentionPeriod: aws.Int32(1)}),
			Delete: send((*sdk.Client).DeleteDBCluster,
				sdk.DeleteDBClusterInput{DBClusterIdentifier: catalog, SkipFinalSnapshot: new(true)}),
		},
		"db-instance.yaml": {
			Read: read((*sdk.Client).DescribeDBInstances, sdk.DescribeDBInstancesInput{DBInstanceIdentifier: first},
				"DBInstanceNotFound", func(o *sdk.DescribeDBInstancesOutput) string { return *o.DBInstances[0].DBInstanceClass }),
			Created: "db.r6g.large", Edit: "spec: {dbInstanceClass: db.r6g.xlarge}", Edited: "db.r6g.xlarge",
			CaughtUp: func(objects []suite.Object) bool { return objects[0].Field("status.dbClusterMembers") != "" },
			Drift: send((*sdk.Client).ModifyDBInstance, sdk.ModifyDBInstanceInput{
				DBInstanceIdentifier: first, DBInstanceClass: new("db.t4g.medium"), ApplyImmediately: new(true),
			}),
			Delete: send((*sdk.Client).DeleteDBInstance, sdk.DeleteDBInstanceInput{DBInstanceIdentifier: first}),
		},
		"db-subnet-group.yaml": {
			Read: read((*sdk.Client).DescribeDBSubnetGroups, sdk.DescribeDBSubnetGroupsInput{DBSubnetGroupName: catalog},
				"DBSubnetGroupNotFoundFault", func(o *sdk.DescribeDBSubnetGroupsOutput) string {
					return fmt.Sprint(*o.DBSubnetGroups[0].DBSubnetGroupDescription, " ", len(o.DBSubnetGroups[0].Subnets))
				}),
			Created: "Private subnets 2", Edit: "spec: {description: Documents}", Edited: "Documents 2",
			Drift: send((*sdk.Client).ModifyDBSubnetGroup, sdk.ModifyDBSubnetGroupInput{
				DBSubnetGroupName: catalog, SubnetIds: []string{"subnet-1", "subnet-2", "subnet-3"},
			}),
			Delete: send((*sdk.Client).DeleteDBSubnetGroup, sdk.DeleteDBSubnetGroupInput{DBSubnetGroupName: catalog}),
		},
	})
}
