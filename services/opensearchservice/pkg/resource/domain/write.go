package domain

import (
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/opensearchservice/apis/v1alpha1"
)

func prepareCreate(c *call, input *sdk.CreateDomainInput) error {
	prepareOptions(input.AdvancedOptions, c.Observed.AdvancedOptions)
	input.IdentityCenterOptions = nil // It fails a create, and follows as an update.
	return nil
}

// prepareUpdate names what is to be switched off, since whatever a request leaves out stays as it is.
func prepareUpdate(c *call, input *sdk.UpdateDomainConfigInput) error {
	prepareOptions(input.AdvancedOptions, c.Observed.AdvancedOptions)
	for name, log := range c.Observed.LogPublishingOptions {
		if _, wanted := input.LogPublishingOptions[name]; !wanted && input.LogPublishingOptions != nil {
			log.Enabled = new(false)
			input.LogPublishingOptions[name] = logPublishingOptionToSDK(log)
		}
	}
	// What AWS reports of a sign-in method lacks its keys and master user, so it is not sent back.
	if security := input.AdvancedSecurityOptions; security != nil {
		want := convert.Value(c.Desired.AdvancedSecurityOptions)
		keepIf(want.SAMLOptions != nil, &security.SAMLOptions)
		keepIf(want.JWTOptions != nil, &security.JWTOptions)
		keepIf(want.IAMFederationOptions != nil, &security.IAMFederationOptions)
	}
	// A feature that the version or the instance type lacks is refused even as off.
	if aiml := input.AIMLOptions; aiml != nil {
		changes := func(path parts.Path) bool { return slices.Contains(c.Changed, path) }
		keepIf(changes(specAimlOptionsS3VectorsEngineEnabled), &aiml.S3VectorsEngine)
		keepIf(changes(specAimlOptionsServerlessVectorAccelerationEnabled), &aiml.ServerlessVectorAcceleration)
		keepIf(changes(specAimlOptions+".naturalLanguageQueryGenerationOptions.desiredState"),
			&aiml.NaturalLanguageQueryGenerationOptions)
	}
	if input.EBSOptions != nil {
		prepareVolume(input.EBSOptions, convert.Value(c.Desired.EBSOptions), convert.Value(c.Observed.EBSOptions))
	}
	return nil
}

func keepIf[T any](keep bool, member **T) {
	if !keep {
		*member = nil
	}
}

// prepareVolume leaves to AWS the speeds that it chose, and that may not suit the new volume.
func prepareVolume(ebs *types.EBSOptions, want, have api.EBSOptions) {
	retyped := string(ebs.VolumeType) != convert.Value(have.VolumeType)
	iops, throughput := includedSpeeds(convert.Value(have.VolumeSize))
	if retyped || convert.Value(ebs.Iops) <= iops && ebs.VolumeType == types.VolumeTypeGp3 {
		ebs.Iops = want.IOPS
	}
	if retyped || convert.Value(ebs.Throughput) <= throughput {
		ebs.Throughput = want.Throughput
	}
	if want.EBSEnabled != nil && !*want.EBSEnabled {
		*ebs = types.EBSOptions{EBSEnabled: want.EBSEnabled}
	}
}

// includedSpeeds returns those that come with a gp3 volume of a size in GiB. AWS refuses lower ones.
func includedSpeeds(size int32) (iops, throughput int32) {
	if size <= 170 {
		return 3000, 125
	}
	return max(3000, 3*size), 250 * ((size + 2999) / 3000)
}
