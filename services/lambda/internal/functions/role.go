// Package functions holds what several Lambda kinds need.
package functions

import (
	"context"
	"regexp"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Lambda tries the execution role out, and has no error code of its own for one that IAM has yet to spread.
var roleNotReady = regexp.MustCompile(`cannot be assumed by Lambda|role does not have permissions|ensure the role can perform|KMS key is invalid`)

// AwaitRole keeps a write that the execution role is not ready for from being terminal.
func AwaitRole[S, T any](ctx context.Context, c *parts.Call[sdk.Client, S, T], write parts.Op[sdk.Client, S, T]) error {
	err := write(ctx, c)
	if parts.HasCode(err, "InvalidParameterValueException") && roleNotReady.MatchString(err.Error()) {
		return parts.Waitf("waiting for the execution role: %v", err)
	}
	return err
}
