package fakewafv2

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"
)

func showRules(rules []types.Rule) {
	// Assumed: rules come in the order of their priorities.
	slices.SortFunc(rules, func(a, b types.Rule) int { return cmp.Compare(a.Priority, b.Priority) })
	for _, rule := range rules {
		showStatement(rule.Statement)
	}
}

func showStatement(statement *types.Statement) {
	switch {
	case statement == nil:
	case statement.AndStatement != nil:
		for index := range statement.AndStatement.Statements {
			showStatement(&statement.AndStatement.Statements[index])
		}
	case statement.NotStatement != nil:
		showStatement(statement.NotStatement.Statement)
	case statement.RateBasedStatement != nil:
		// API reference, RateBasedStatement: the window is 300 seconds by default.
		statement.RateBasedStatement.EvaluationWindowSec = cmp.Or(statement.RateBasedStatement.EvaluationWindowSec, 300)
		showStatement(statement.RateBasedStatement.ScopeDownStatement)
	case statement.ByteMatchStatement != nil:
		// Reported in aws-solutions/aws-waf-security-automations#257: a header's name is kept in lower case.
		if header := statement.ByteMatchStatement.FieldToMatch.SingleHeader; header != nil {
			header.Name = new(strings.ToLower(*header.Name))
		}
	}
}
