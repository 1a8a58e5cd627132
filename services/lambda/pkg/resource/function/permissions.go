package function

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/lambda/internal/functions"
)

// observePermissions keeps out of a policy that was written as a whole. To remove or repeat a part of
// what its statements say could let in callers whom it keeps out.
func observePermissions(c *call, out *sdk.GetPolicyOutput) (err error) {
	switch policy := aws.ToString(out.Policy); {
	case policy == "":
		return parts.ErrEmptyReply
	case functions.IsPlain(policy):
		c.Observed.Permissions, err = functions.Permissions(policy, c.Desired.Permissions)
	case c.Desired.Permissions != nil:
		err = parts.Invalidf("the function's policy has a denial, a list or a condition that spec.permissions cannot " +
			"describe; remove spec.permissions to leave the policy alone, or take that statement out of it")
	}
	return err
}

func samePrincipal(desired, observed string) bool { return functions.SamePrincipal(desired, observed) }
