package inventory

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// judgeRule passes over a listener's default rule, which is its default actions.
func judgeRule(_ context.Context, _ *call, rule types.Rule, listed *parts.Listed) {
	listed.Ignored = convert.Value(rule.IsDefault)
}
