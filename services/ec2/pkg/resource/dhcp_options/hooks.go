package dhcpoptions

import (
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

func observeValues(c *call, options *types.DhcpOptions) error {
	for i, option := range options.DhcpConfigurations {
		c.Observed.DHCPConfigurations[i].Values = convert.Pluck(option.Values, func(value types.AttributeValue) *string { return value.Value })
	}
	return nil
}

// splitValues does as AWS does with a value that lists several.
func splitValues(spec *api.DHCPOptionsSpec) {
	for i, option := range spec.DHCPConfigurations {
		if len(option.Values) > 0 {
			spec.DHCPConfigurations[i].Values = convert.Slice(strings.Split(strings.Join(option.Values, ","), ","), strings.TrimSpace)
		}
	}
}

func associateNone(_ *call, input *sdk.AssociateDhcpOptionsInput) error {
	input.DhcpOptionsId = new("default")
	return nil
}
