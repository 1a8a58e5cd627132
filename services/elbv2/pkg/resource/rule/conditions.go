package rule

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/elbv2/apis/v1alpha1"
)

// A condition on the host or the path has a short form, values, and a long one. AWS reports both, and takes one.

// longValues returns what the long form holds.
func longValues(condition api.RuleCondition) (values, regexes []string) {
	host, path := convert.Value(condition.HostHeaderConfig), convert.Value(condition.PathPatternConfig)
	return slices.Concat(host.Values, path.Values), slices.Concat(host.RegexValues, path.RegexValues)
}

// normalize drops a short form that only repeats the long one.
func normalize(spec *api.RuleSpec) {
	for index, condition := range spec.Conditions {
		values, regexes := longValues(condition)
		if convert.Without(condition.Values, values) == nil {
			spec.Conditions[index].Values = nil
		}
		if convert.Without(condition.RegexValues, regexes) == nil {
			spec.Conditions[index].RegexValues = nil
		}
	}
}

// shortenAsWritten keeps only the short form of the conditions that spec has in that.
func shortenAsWritten(observed, desired []api.RuleCondition) {
	for _, wanted := range desired {
		index := slices.IndexFunc(observed, func(have api.RuleCondition) bool {
			return convert.OneOf(have.Field, convert.Value(wanted.Field)) &&
				(have.HostHeaderConfig != nil || have.PathPatternConfig != nil)
		})
		if index < 0 || wanted.HostHeaderConfig != nil || wanted.PathPatternConfig != nil {
			continue
		}
		values, regexes := longValues(observed[index])
		if observed[index].HostHeaderConfig != nil && slices.EqualFunc(values, wanted.Values, strings.EqualFold) {
			values = wanted.Values
		}
		observed[index] = api.RuleCondition{Field: wanted.Field, Values: values, RegexValues: regexes}
	}
}
