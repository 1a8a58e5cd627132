package domain

import (
	"cmp"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/storedpolicy"
	api "github.com/ackord/ackord/services/opensearchservice/apis/v1alpha1"
)

func observe(c *call, domain *types.DomainStatus) error {
	c.Status.State = new(string(stateOf(domain)))
	c.Status.Host = convert.NonZero(cmp.Or(convert.Value(domain.Endpoint), domain.Endpoints["vpc"],
		convert.Value(domain.EndpointV2), domain.Endpoints["vpcv2"]))
	c.Observed.IPAddressType = cmp.Or(c.Observed.IPAddressType, new(string(types.IPAddressTypeIpv4)))
	c.Observed.AccessPolicies = storedpolicy.AsWritten(domain.AccessPolicies, c.Desired.AccessPolicies, c.ARN+"/*")
	c.Observed.AdvancedOptions = chosenOptions(domain.AdvancedOptions, c.Desired.AdvancedOptions)
	return nil
}

// stateOf also goes by the flags, since the processing status is optional.
func stateOf(domain *types.DomainStatus) types.DomainProcessingStatusType {
	state := cmp.Or(domain.DomainProcessingStatus, types.DomainProcessingStatusTypeActive)
	change := convert.Value(domain.ChangeProgressDetails).ConfigChangeStatus
	halted := change == types.ConfigChangeStatusValidationFailed || change == types.ConfigChangeStatusPendingUserInput
	switch {
	case convert.Value(domain.Deleted):
		return types.DomainProcessingStatusTypeDeleting
	case state != types.DomainProcessingStatusTypeActive && state != types.DomainProcessingStatusTypeModifying:
		return state
	case convert.Value(domain.UpgradeProcessing):
		return types.DomainProcessingStatusTypeUpgrading
	case halted:
		// The domain runs as it did, and only another change ends the wait.
		return types.DomainProcessingStatusTypeActive
	case convert.Value(domain.Processing):
		return types.DomainProcessingStatusTypeModifying
	}
	return state
}

// normalize drops the logs that are off, which AWS goes on listing, and the speeds that a volume's type does not take.
func normalize(spec *api.DomainSpec) {
	for name, log := range spec.LogPublishingOptions {
		log.Enabled = cmp.Or(log.Enabled, new(true))
		if spec.LogPublishingOptions[name] = log; !*log.Enabled {
			delete(spec.LogPublishingOptions, name)
		}
	}
	if ebs := spec.EBSOptions; ebs != nil && convert.OneOf(ebs.VolumeType, "standard", "gp2") {
		ebs.IOPS, ebs.Throughput = nil, nil
	} else if ebs != nil && convert.OneOf(ebs.VolumeType, "io1") {
		ebs.Throughput = nil
	}
}

func sameLogGroup(desired, observed string) bool {
	return strings.TrimSuffix(desired, ":*") == strings.TrimSuffix(observed, ":*")
}

func prepareCreate(c *call, input *sdk.CreateDomainInput) error {
	prepareOptions(input.AdvancedOptions, c.Observed.AdvancedOptions)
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
		security.SAMLOptions = ifSet(want.SAMLOptions, security.SAMLOptions)
		security.JWTOptions = ifSet(want.JWTOptions, security.JWTOptions)
		security.IAMFederationOptions = ifSet(want.IAMFederationOptions, security.IAMFederationOptions)
	}
	if input.EBSOptions != nil {
		prepareVolume(input.EBSOptions, convert.Value(c.Desired.EBSOptions), convert.Value(c.Observed.EBSOptions))
	}
	return nil
}

func ifSet[Field, Member any](field *Field, member *Member) *Member {
	if field == nil {
		return nil
	}
	return member
}

// The speeds of the smallest gp3 volume. A larger one is refused with them.
const baseIOPS, baseThroughput = 3000, 125

// prepareVolume leaves to AWS the speeds that it chose, and that may not suit the new volume.
func prepareVolume(ebs *types.EBSOptions, want, have api.EBSOptions) {
	retyped := string(ebs.VolumeType) != convert.Value(have.VolumeType)
	if retyped || convert.Value(ebs.Iops) == baseIOPS && ebs.VolumeType == types.VolumeTypeGp3 {
		ebs.Iops = want.IOPS
	}
	if retyped || convert.Value(ebs.Throughput) == baseThroughput {
		ebs.Throughput = want.Throughput
	}
	if want.EBSEnabled != nil && !*want.EBSEnabled {
		*ebs = types.EBSOptions{EBSEnabled: want.EBSEnabled}
	}
}
