package dbcluster

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/kmskey"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	"github.com/ackord/ackord/services/rds/internal/database"
)

// changePassword sends the password with the end of a managed one, as RDS gives up its own only for another.
func changePassword(ctx context.Context, c *call, next op) error {
	if rdsapi.Is(c.Spec.ManageMasterUserPassword, false) {
		c.Spec.MasterUserPassword = c.Desired.MasterUserPassword
	}
	if err := rdsapi.CheckPassword(c.Spec.MasterUserPassword); err != nil {
		return err
	}
	key, reported := c.Spec.MasterUserSecretKMSKeyID, aws.ToString(c.Observed.MasterUserSecretKMSKeyID)
	if rdsapi.NamesKeyTooLate(key, c.Spec.ManageMasterUserPassword, c.Observed.ManageMasterUserPassword) {
		if same, err := kmskey.Same(ctx, c.Config, kms.DescribeKeyInput{KeyId: key}, reported); same || err != nil {
			return err
		}
	}
	return next(ctx, c)
}

func changeStorage(ctx context.Context, c *call, next op) error {
	if !isAurora(c.Observed) {
		pending := convert.Value(c.Status.PendingModifiedValues)
		have := database.Storage{Type: pending.StorageType, Size: pending.AllocatedStorage, IOPS: pending.IOPS}
		setStorage(c.Spec, storage(c.Spec).ToModify(c.Observed.Engine, storage(c.Desired), have.Or(storage(c.Observed))))
	}
	return next(ctx, c)
}

func changeInsights(ctx context.Context, c *call, next op) error {
	setInsights(c.Spec, insights(c.Spec).ToModify(insights(c.Desired), insights(c.Observed)))
	return next(ctx, c)
}

// changeOthers leaves out what was only sent back as RDS had it, and does not go with the change.
func changeOthers(ctx context.Context, c *call, next op) error {
	dropInert(c.Spec)
	return next(ctx, c)
}

// switchAutomaticUpgrades sends nothing for an edit to the value that RDS has.
func switchAutomaticUpgrades(ctx context.Context, c *call, next op) error {
	if convert.Fits(c.Spec.AutoMinorVersionUpgrade, c.Observed.AutoMinorVersionUpgrade) {
		return nil
	}
	return next(ctx, c)
}

// switchHTTPEndpoint uses the Data API's own operations: ModifyDBCluster switches it only for Serverless v1.
func switchHTTPEndpoint(ctx context.Context, c *call) (err error) {
	switch {
	case aws.ToString(c.Observed.EngineMode) == "serverless":
		_, err = c.Client.ModifyDBCluster(ctx, &sdk.ModifyDBClusterInput{
			DBClusterIdentifier: c.Spec.DBClusterIdentifier, EnableHttpEndpoint: c.Spec.EnableHTTPEndpoint,
		})
	case aws.ToBool(c.Spec.EnableHTTPEndpoint):
		_, err = c.Client.EnableHttpEndpoint(ctx, &sdk.EnableHttpEndpointInput{ResourceArn: &c.ARN})
	default:
		_, err = c.Client.DisableHttpEndpoint(ctx, &sdk.DisableHttpEndpointInput{ResourceArn: &c.ARN})
	}
	return err
}
