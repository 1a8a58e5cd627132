package dbparametergroup

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/services/rds/internal/database"
)

func observeParameters(c *call, _ *sdk.DescribeDBParametersOutput) error {
	c.Observed.ParameterOverrides, c.Status.ParameterOverrideStatuses = database.Overrides(c.Status.ParameterOverrideStatuses, c.Desired.ParameterOverrides)
	return nil
}

func setParameters(c *call, input *sdk.ModifyDBParameterGroupInput) error {
	input.Parameters = database.ToSet(c.Spec.ParameterOverrides, c.Status.ParameterOverrideStatuses)
	return nil
}

func resetParameters(c *call, input *sdk.ResetDBParameterGroupInput) error {
	input.Parameters = database.ToReset(c.Spec.ParameterOverrides, c.Status.ParameterOverrideStatuses)
	return nil
}
