package instance

import (
	"cmp"
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
	"github.com/ackord/ackord/services/ec2/internal/imds"
)

// secureMetadata requires IMDSv2 where neither spec nor the launch template says. The template's
// options are sent too, so that those of the request cannot displace them.
func secureMetadata(ctx context.Context, c *call, next op) error {
	if template := c.Spec.LaunchTemplate; template != nil {
		output, err := c.Client.DescribeLaunchTemplateVersions(ctx, &sdk.DescribeLaunchTemplateVersionsInput{
			LaunchTemplateId: template.LaunchTemplateID, LaunchTemplateName: template.LaunchTemplateName,
			Versions: []string{cmp.Or(convert.Value(template.Version), "$Default")},
		})
		if err != nil {
			return err
		}
		if len(output.LaunchTemplateVersions) == 0 {
			return parts.Waitf("AWS does not show the version that spec.launchTemplate names")
		}
		inherit(convert.Ensure(&c.Spec.MetadataOptions), convert.Value(convert.Value(output.LaunchTemplateVersions[0].LaunchTemplateData).MetadataOptions))
	}
	options := convert.Ensure(&c.Spec.MetadataOptions)
	imds.RequireV2(convert.Ensure(&options.HTTPTokens), &options.HTTPPutResponseHopLimit)
	return next(ctx, c)
}

func inherit(options *api.InstanceMetadataOptionsRequest, template types.LaunchTemplateInstanceMetadataOptions) {
	options.HTTPEndpoint = cmp.Or(options.HTTPEndpoint, convert.NonZero(string(template.HttpEndpoint)))
	options.HTTPProtocolIPv6 = cmp.Or(options.HTTPProtocolIPv6, convert.NonZero(string(template.HttpProtocolIpv6)))
	options.HTTPPutResponseHopLimit = cmp.Or(options.HTTPPutResponseHopLimit, template.HttpPutResponseHopLimit)
	options.HTTPTokens = cmp.Or(options.HTTPTokens, convert.NonZero(string(template.HttpTokens)))
	options.InstanceMetadataTags = cmp.Or(options.InstanceMetadataTags, convert.NonZero(string(template.InstanceMetadataTags)))
}

func launchOne(_ *call, input *sdk.RunInstancesInput) error {
	one := new(int32(1))
	if !convert.Fits(input.MinCount, one) || !convert.Fits(input.MaxCount, one) {
		return parts.Invalidf("spec.minCount and spec.maxCount must be 1 or left out, since an object is one instance")
	}
	input.MinCount, input.MaxCount = one, one
	return nil
}

// normalize drops empty values, with which a user declines an administrator's default in favour of
// the launch template or the interfaces, and the line breaks that AWS takes out of user data.
func normalize(spec *api.InstanceSpec) {
	for _, text := range []**string{&spec.ImageID, &spec.InstanceType, &spec.KeyName, &spec.SubnetID} {
		*text = convert.NonZero(convert.Value(*text))
	}
	if len(spec.SecurityGroupIDs) == 0 {
		spec.SecurityGroupIDs = nil
	}
	spec.UserData = convert.Ptr(spec.UserData, strings.NewReplacer("\r", "", "\n", "").Replace)
}

// sameImage lets a Systems Manager parameter stand for the image that it held at launch.
func sameImage(desired, observed string) bool {
	return desired == observed || strings.HasPrefix(desired, "resolve:ssm:")
}
