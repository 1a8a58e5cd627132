package statemachinealias

import (
	"context"
	"regexp"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var versionARN = regexp.MustCompile(`^(arn:.+:stateMachine:[^:]+:)\d+$`)

// findByName looks on the state machine that the routed versions are of. An alias's ARN has its name where a version's
// has a number. A route to anything else is left for the create to be refused.
func findByName(ctx context.Context, c *call) error {
	route := convert.Value(convert.Head(c.Spec.RoutingConfiguration))
	machine := versionARN.FindStringSubmatch(convert.Value(route.StateMachineVersionARN))
	if machine == nil {
		return parts.ErrNotFound
	}
	c.ARN = machine[1] + convert.Value(c.Spec.Name)
	return describeStateMachineAlias(ctx, c)
}
