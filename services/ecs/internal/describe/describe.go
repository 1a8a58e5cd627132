// Package describe reads the failures that ECS's Describe operations report within a successful reply.
package describe

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Absence judges the reply to a second request for a resource that the first did not show.
// It returns parts.ErrNotFound only if nothing says that the resource may exist.
func Absence(operation string, shown int, failures []types.Failure) error {
	for _, failure := range failures {
		if reason := convert.Value(failure.Reason); reason != "MISSING" {
			return fmt.Errorf("%s reports the failure %s for %s: %s",
				operation, reason, convert.Value(failure.Arn), convert.Value(failure.Detail))
		}
	}
	if shown > 0 {
		return fmt.Errorf("%s left the resource out of one reply, and shows it in the next", operation)
	}
	return parts.ErrNotFound
}
