// Package rules handles the rules of web ACLs and rule groups.
package rules

import (
	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/wafv2/apis/v1alpha1"
)

// within returns a statement and all those that are nested in it.
func within(statement *api.Statement) []*api.Statement {
	if statement == nil {
		return nil
	}
	inner := []*api.Statement{
		convert.Value(statement.NotStatement).Statement,
		convert.Value(statement.ManagedRuleGroupStatement).ScopeDownStatement,
		convert.Value(statement.RateBasedStatement).ScopeDownStatement,
	}
	for _, list := range [][]api.Statement{
		convert.Value(statement.AndStatement).Statements, convert.Value(statement.OrStatement).Statements,
	} {
		for index := range list {
			inner = append(inner, &list[index])
		}
	}
	return append(convert.Flatten(inner, within), statement)
}

// caselessNames returns the names of the headers and query arguments that a rule looks at.
func caselessNames(rule api.Rule) []*string {
	var names []*string
	for _, statement := range within(rule.Statement) {
		for _, field := range []*api.FieldToMatch{
			convert.Value(statement.ByteMatchStatement).FieldToMatch,
			convert.Value(statement.RegexMatchStatement).FieldToMatch,
			convert.Value(statement.RegexPatternSetReferenceStatement).FieldToMatch,
			convert.Value(statement.SizeConstraintStatement).FieldToMatch,
			convert.Value(statement.SqliMatchStatement).FieldToMatch,
			convert.Value(statement.XssMatchStatement).FieldToMatch,
		} {
			part := convert.Value(field)
			names = append(names, convert.Value(part.SingleHeader).Name, convert.Value(part.SingleQueryArgument).Name)
		}
	}
	return convert.Where(names, func(name *string) bool { return name != nil })
}

// CheckReferences refuses a reference in a nested statement, where none is resolved.
func CheckReferences(rules []api.Rule) error {
	for _, rule := range rules {
		for _, statement := range within(rule.Statement) {
			if statement != rule.Statement && convert.Value(statement.IPSetReferenceStatement).IPSetRef != nil {
				return parts.Invalidf("the rule %q has ipSetRef in a nested statement; write arn: $(name) there, "+
					"and take the IPSet's ARN under spec.substitutions", convert.Value(rule.Name))
			}
		}
	}
	return nil
}
