package domain

import (
	"cmp"
	"strings"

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
	if queries := convert.Value(domain.AIMLOptions).NaturalLanguageQueryGenerationOptions; queries == nil {
		// Not every region and version has the feature.
		convert.Ensure(&c.Observed.AIMLOptions).NaturalLanguageQueryGenerationOptions =
			&api.NaturalLanguageQueryGenerationOptionsInput{DesiredState: new("DISABLED")}
	}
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
