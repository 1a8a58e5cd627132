package rule

import (
	"context"
	"strconv"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/elbv2/internal/actions"
	"github.com/ackord/ackord/services/elbv2/internal/created"
)

func confirmCreate(ctx context.Context, c *call, next op) error { return created.Confirm(ctx, c, next) }

func readAsWritten(c *call, rule *types.Rule) error {
	if convert.Value(rule.IsDefault) {
		return parts.Invalidf("%s is a listener's default rule; set the Listener's spec.defaultActions instead", c.ARN)
	}
	priority, err := strconv.ParseInt(convert.Value(rule.Priority), 10, 32)
	end := strings.LastIndex(c.ARN, "/")
	if err != nil || end < 0 {
		return parts.ErrEmptyReply
	}
	c.Observed.Priority = new(int32(priority))
	// Only the rule's ARN says whose it is.
	c.Observed.ListenerARN = new(strings.Replace(c.ARN[:end], ":listener-rule/", ":listener/", 1))
	actions.AsWritten(c.Observed.Actions, c.Desired.Actions)
	shortenAsWritten(c.Observed.Conditions, c.Desired.Conditions)
	return nil
}

func prepareCreate(_ *call, input *sdk.CreateRuleInput) error {
	actions.SettleSecrets(input.Actions)
	return nil
}

func prepareUpdate(_ *call, input *sdk.ModifyRuleInput) error {
	actions.SettleSecrets(input.Actions)
	return nil
}
