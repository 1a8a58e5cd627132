package database

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
)

var booleans = map[string]string{"on": "1", "true": "1", "off": "0", "false": "0"}

// SameValue reports whether two values of a parameter mean the same. RDS turns a boolean into 1 or 0.
func SameValue(desired, observed string) bool {
	plain := func(value string) string {
		if digit, isBoolean := booleans[strings.ToLower(value)]; isBoolean {
			return digit
		}
		return value
	}
	return plain(desired) == plain(observed)
}

// Overrides picks from a group's parameters those that someone set, and those that spec names:
// RDS does not count a value as the user's while it equals the default.
func Overrides(all []api.Parameter, desired map[string]string) (values map[string]string, statuses []api.Parameter) {
	values = map[string]string{}
	spellings := map[string]string{}
	for name, value := range desired {
		spellings[strings.ToLower(name)] = name
		// A name that RDS lacks goes with the other changes, so that its refusal does not hold them up.
		if value != "" {
			values[name] = ""
		}
	}
	for _, p := range all {
		name := aws.ToString(p.ParameterName)
		if spelling, named := spellings[strings.ToLower(name)]; named {
			name = spelling
		} else if aws.ToString(p.Source) != "user" {
			continue
		}
		values[name], statuses = aws.ToString(p.ParameterValue), append(statuses, p)
	}
	return values, statuses
}

// ToSet gives each value RDS's name for its parameter, and the soonest way that it can be applied.
func ToSet(values map[string]string, statuses []api.Parameter) []types.Parameter {
	return convert.FromEntries(values, func(name, value string) types.Parameter {
		parameter := types.Parameter{
			ParameterName: &name, ParameterValue: &value, ApplyMethod: types.ApplyMethodPendingReboot,
		}
		for _, p := range statuses {
			if !strings.EqualFold(aws.ToString(p.ParameterName), name) {
				continue
			}
			if parameter.ParameterName = p.ParameterName; rdsapi.Is(p.ApplyType, "dynamic") {
				parameter.ApplyMethod = types.ApplyMethodImmediate
			}
		}
		return parameter
	})
}

// ToReset is ToSet without the values. Oracle's parameters are only reset at a reboot.
func ToReset(family *string, values map[string]string, statuses []api.Parameter) []types.Parameter {
	parameters := ToSet(values, statuses)
	for i := range parameters {
		parameters[i].ParameterValue = nil
		if IsEngine(family, "oracle") {
			parameters[i].ApplyMethod = types.ApplyMethodPendingReboot
		}
	}
	return parameters
}
