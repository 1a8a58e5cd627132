package dbinstance

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
)

// observeClusterSecret gives an instance of a cluster the secret with its password, which RDS reports of the cluster.
func observeClusterSecret(ctx context.Context, c *call) error {
	cluster := aws.ToString(c.Observed.DBClusterIdentifier)
	if cluster == "" || c.Status.MasterUserSecret != nil {
		return nil
	}
	arn, err := parts.Cached(ctx, "the managed secret of the DB cluster "+cluster, func() (string, error) {
		output, err := c.Client.DescribeDBClusters(ctx, &sdk.DescribeDBClustersInput{DBClusterIdentifier: &cluster})
		if err != nil {
			return "", err
		}
		return aws.ToString(convert.Value(convert.Value(convert.Head(output.DBClusters)).MasterUserSecret).SecretArn), nil
	})
	if arn != "" {
		c.Status.MasterUserSecret = &api.MasterUserSecret{SecretARN: &arn}
	}
	return err
}
