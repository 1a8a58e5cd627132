package database

import (
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
)

// Overrides picks from a group's parameters those that someone set, and those that spec names:
// RDS does not count a value as the user's while it equals the default.
func Overrides(all []api.Parameter, desired map[string]string) (values map[string]string, statuses []api.Parameter) {
	values = map[string]string{}
	for _, p := range all {
		name := aws.ToString(p.ParameterName)
		if _, named := desired[name]; named || aws.ToString(p.Source) == "user" {
			values[name], statuses = aws.ToString(p.ParameterValue), append(statuses, p)
		}
	}
	return values, statuses
}

// ToReset names parameters, each with the soonest way that it can be applied.
func ToReset(values map[string]string, statuses []api.Parameter) []types.Parameter {
	var parameters []types.Parameter
	for _, name := range slices.Sorted(maps.Keys(values)) {
		method := types.ApplyMethodPendingReboot
		if slices.ContainsFunc(statuses, func(p api.Parameter) bool {
			return aws.ToString(p.ParameterName) == name && aws.ToString(p.ApplyType) == "dynamic"
		}) {
			method = types.ApplyMethodImmediate
		}
		parameters = append(parameters, types.Parameter{ParameterName: &name, ApplyMethod: method})
	}
	return parameters
}

// ToSet is ToReset with the values.
func ToSet(values map[string]string, statuses []api.Parameter) []types.Parameter {
	parameters := ToReset(values, statuses)
	for i, p := range parameters {
		parameters[i].ParameterValue = new(values[*p.ParameterName])
	}
	return parameters
}
