package dbproxy

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
)

const defaultBorrowTimeout = int32(120)

// defaultPoolSize is a percentage of the database's connections. Half of a pool may be idle.
func defaultPoolSize(c *call) int32 {
	if convert.OneOf(c.Observed.EngineFamily, "SQLSERVER") {
		return 10
	}
	return 100
}

// completePool sends RDS's default for each setting that spec lacks, since RDS may keep what it is not sent.
func completePool(c *call, input *sdk.ModifyDBProxyTargetGroupInput) error {
	pool := convert.Ensure(&input.ConnectionPoolConfig)
	pool.MaxConnectionsPercent = cmp.Or(pool.MaxConnectionsPercent, new(defaultPoolSize(c)))
	pool.MaxIdleConnectionsPercent = cmp.Or(pool.MaxIdleConnectionsPercent, new(*pool.MaxConnectionsPercent/2))
	pool.ConnectionBorrowTimeout = cmp.Or(pool.ConnectionBorrowTimeout, new(defaultBorrowTimeout))
	if pool.InitQuery == nil && convert.Value(c.Observed.ConnectionPoolConfig).InitQuery != nil {
		pool.InitQuery = new("")
	}
	if pool.SessionPinningFilters == nil {
		pool.SessionPinningFilters = []string{}
	}
	return nil
}

// hideDefaultPool shows no settings where spec has none and RDS has its own, since a pool cannot be deleted.
func hideDefaultPool(c *call, _ *types.DBProxyTargetGroup) error {
	have, size := convert.Value(c.Observed.ConnectionPoolConfig), defaultPoolSize(c)
	if saysNothing(convert.Value(c.Desired.ConnectionPoolConfig)) &&
		aws.ToInt32(have.MaxConnectionsPercent) == size && aws.ToInt32(have.MaxIdleConnectionsPercent) == size/2 &&
		aws.ToInt32(have.ConnectionBorrowTimeout) == defaultBorrowTimeout &&
		aws.ToString(have.InitQuery) == "" && len(have.SessionPinningFilters) == 0 {
		c.Observed.ConnectionPoolConfig = nil
	}
	return nil
}

func saysNothing(pool api.ConnectionPoolConfiguration) bool {
	return cmp.Or(pool.MaxConnectionsPercent, pool.MaxIdleConnectionsPercent, pool.ConnectionBorrowTimeout) == nil &&
		aws.ToString(pool.InitQuery) == "" && len(pool.SessionPinningFilters) == 0
}
