package alias

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/services/lambda/internal/functions"
)

func observeInvokeConfig(c *call, _ *sdk.GetFunctionEventInvokeConfigOutput) error {
	return functions.ObserveInvokeConfig(c.ARN, c.Desired.FunctionEventInvokeConfig, c.Observed.FunctionEventInvokeConfig)
}

func observePermissions(c *call, out *sdk.GetPolicyOutput) (err error) {
	if c.Observed.Permissions, err = functions.Permissions(aws.ToString(out.Policy), c.Desired.Permissions); err != nil {
		return fmt.Errorf("the alias has a policy that spec.permissions cannot describe: %w", err)
	}
	return nil
}

func samePrincipal(desired, observed string) bool { return functions.SamePrincipal(desired, observed) }
