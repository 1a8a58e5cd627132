package parameter

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// withValue finds the value, which every PutParameter needs. Where spec has none, AWS's is sent back.
func withValue(ctx context.Context, c *call, next op) (err error) {
	isNew := c.Observed.Type == nil
	switch {
	case c.Desired.Value != nil && c.Desired.SecretValue != nil:
		return parts.Invalidf("value and secretValue are both set; keep one")
	case c.Spec.SecretValue != nil:
		c.Spec.Value = new(c.Spec.SecretValue.Value())
	case c.Spec.Value != nil:
	case isNew:
		return parts.Invalidf("a new parameter needs value or secretValue")
	default:
		if c.Spec.Value, err = decrypt(ctx, c); err != nil {
			return err
		}
	}
	isOwn := isNew || isInSpec(c, c.Spec.Value) || isOwnVersion(c)
	if err = next(ctx, c); isOwn {
		c.Status.OwnVersion = c.Status.Version
	}
	return err
}

func isInSpec(c *call, value *string) bool {
	if secret := c.Desired.SecretValue; secret != nil {
		return convert.OneOf(value, secret.Value())
	}
	return convert.OneOf(value, aws.ToString(c.Desired.Value))
}

// isOwnVersion reports whether nobody else has written since the value came from spec.
func isOwnVersion(c *call) bool {
	return c.Status.OwnVersion != nil && *c.Status.OwnVersion == aws.ToInt64(c.Status.Version)
}

// spareOthersValue keeps a value that only AWS has, such as one that was rotated.
func spareOthersValue(ctx context.Context, c *call, next op) error {
	if c.ForceDelete || isOwnVersion(c) {
		return next(ctx, c)
	}
	value, err := decrypt(ctx, c)
	if err != nil {
		return err
	}
	if !isInSpec(c, value) {
		return parts.DataLossf("its value, of version %d, may not be from spec", aws.ToInt64(c.Status.Version))
	}
	return next(ctx, c)
}

func dropEmpties(c *call, input *sdk.PutParameterInput) error {
	// Only the advanced tier has to be kept. Left unsaid, the account's default may choose it for a value that has
	// grown.
	if convert.OneOf(c.Observed.Tier, string(types.ParameterTierAdvanced)) &&
		input.Tier != types.ParameterTierStandard {
		input.Tier = types.ParameterTierAdvanced
	} else if c.Desired.Tier == nil {
		input.Tier = ""
	}
	// AWS keeps the policies unless it is sent an empty one, which a standard parameter may not have either.
	if convert.OneOf(input.Policies, noPolicies) {
		if input.Policies = nil; c.Observed.Policies != nil && *c.Observed.Policies != noPolicies {
			input.Policies = new("[{}]")
		}
	}
	input.KeyId = convert.NonZero(aws.ToString(input.KeyId))
	return nil
}
