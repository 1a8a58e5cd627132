package parameter

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ssm/apis/v1alpha1"
)

const noPolicies = "[]"

// refuseSelector keeps a read from going to another parameter: GetParameter takes name:version, and an ARN.
func refuseSelector(_ *call, input *sdk.GetParameterInput) error {
	if strings.Contains(aws.ToString(input.Name), ":") {
		return parts.Invalidf("name must be the parameter's name alone, with no ARN, version or label")
	}
	return nil
}

func isSecure(c *call) bool {
	return convert.OneOf(c.Observed.Type, string(types.ParameterTypeSecureString))
}

// observePlainValue leaves a SecureString unread, so that a key which is out of order holds up no deletion.
func observePlainValue(c *call, parameter *types.Parameter) error {
	if c.Observed.Name = c.Spec.Name; !isSecure(c) {
		c.Observed.Value = parameter.Value
	}
	return nil
}

func decrypt(ctx context.Context, c *call) (*string, error) {
	out, err := c.Client.GetParameter(ctx, &sdk.GetParameterInput{Name: c.Spec.Name, WithDecryption: new(true)})
	if err != nil {
		return nil, err
	}
	if out.Parameter == nil {
		return nil, parts.ErrEmptyReply
	}
	return out.Parameter.Value, nil
}

// readSettings reads what GetParameter leaves out. It decrypts a value only to compare it with the one in spec.
func readSettings(ctx context.Context, c *call) error {
	settings, err := describe(ctx, c)
	if err != nil {
		return err
	}
	observed := c.Observed
	observed.AllowedPattern, observed.DataType = settings.AllowedPattern, settings.DataType
	observed.Description, observed.KeyID = settings.Description, settings.KeyId
	observed.Tier = convert.NonZero(string(settings.Tier))
	// A parameter has one policy of each type at most, and their order means nothing.
	position := func(policy types.ParameterInlinePolicy) int {
		return strings.Index(aws.ToString(c.Desired.Policies), strconv.Quote(aws.ToString(policy.PolicyType)))
	}
	policies := slices.SortedStableFunc(slices.Values(settings.Policies), func(a, b types.ParameterInlinePolicy) int {
		return cmp.Compare(position(a), position(b))
	})
	texts := convert.Pluck(policies, func(policy types.ParameterInlinePolicy) *string { return policy.PolicyText })
	observed.Policies = new("[" + strings.Join(texts, ",") + "]")
	if isSecure(c) && c.Desired.Value != nil {
		observed.Value, err = decrypt(ctx, c)
	}
	return err
}

// describe shares its call with other objects', since AWS allows few. Its list lags, and may have empty pages.
func describe(ctx context.Context, c *call) (*types.ParameterMetadata, error) {
	// Outside a hierarchy, a name means the same with a slash in front.
	bare := func(name *string) string { return strings.TrimPrefix(aws.ToString(name), "/") }
	selectNames := func(input *sdk.DescribeParametersInput, names []string) {
		filter := types.ParameterStringFilter{Key: new("Name"), Option: new("Equals")}
		for _, name := range names {
			if filter.Values = append(filter.Values, "/"+name); !strings.Contains(name, "/") {
				filter.Values = append(filter.Values, name)
			}
		}
		input.ParameterFilters = []types.ParameterStringFilter{filter}
	}
	const pageSize = 50
	input := sdk.DescribeParametersInput{MaxResults: aws.Int32(pageSize)}
	selectNames(&input, []string{bare(c.Spec.Name)})
	listed, err := parts.Batched[sdk.DescribeParametersInput, types.ParameterMetadata]{
		Name:  "describeParameters",
		Input: input,
		Page: func(
			ctx context.Context, input sdk.DescribeParametersInput, token *string,
		) ([]types.ParameterMetadata, *string, error) {
			input.NextToken = token
			out, err := c.Client.DescribeParameters(ctx, &input)
			return convert.Value(out).Parameters, convert.Value(out).NextToken, err
		},
		Key:    bare(c.Spec.Name),
		KeyOf:  func(item types.ParameterMetadata) string { return bare(item.Name) },
		Widen:  func(input *sdk.DescribeParametersInput) { input.ParameterFilters = nil },
		Select: selectNames,
		Most:   pageSize / 2,
	}.Matches(ctx, c.Batch)
	if err != nil {
		return nil, err
	}
	for _, item := range listed {
		if bare(item.Name) == bare(c.Spec.Name) && item.Version >= aws.ToInt64(c.Status.Version) {
			return &item, nil
		}
	}
	return nil, parts.Waitf("waiting for DescribeParameters to show version %d", aws.ToInt64(c.Status.Version))
}

// spellNoPolicies gives one form to the ways of saying that there are none.
func spellNoPolicies(spec *api.ParameterSpec) {
	if spec.Policies != nil && strings.Trim(*spec.Policies, "[{}] \n") == "" {
		spec.Policies = new(noPolicies)
	}
}

// sameTier lets AWS choose for Intelligent-Tiering. It reports its choice.
func sameTier(desired, observed string) bool {
	return desired == observed || desired == string(types.ParameterTierIntelligentTiering)
}
