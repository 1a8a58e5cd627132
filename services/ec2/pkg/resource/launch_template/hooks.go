package launchtemplate

import (
	"strconv"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/ec2/internal/imds"
)

func secure(data *types.RequestLaunchTemplateData) {
	options := convert.Ensure(&data.MetadataOptions)
	imds.RequireV2(&options.HttpTokens, &options.HttpPutResponseHopLimit)
}

func secureFirstVersion(c *call, input *sdk.CreateLaunchTemplateInput) error {
	if input.LaunchTemplateData == nil {
		return parts.Invalidf("spec.data must be set")
	}
	secure(input.LaunchTemplateData)
	c.Status.MetadataDefaults = new(true)
	return nil
}

// secureLaterVersion fills in an option that has left spec. The others come from the latest version.
func secureLaterVersion(c *call, input *sdk.CreateLaunchTemplateVersionInput) error {
	if convert.Value(c.Status.MetadataDefaults) {
		secure(convert.Ensure(&input.LaunchTemplateData))
	}
	return nil
}

func nameDefaultVersion(c *call, input *sdk.ModifyLaunchTemplateInput) error {
	input.DefaultVersion = new(strconv.FormatInt(convert.Value(c.Spec.DefaultVersion), 10))
	return nil
}
