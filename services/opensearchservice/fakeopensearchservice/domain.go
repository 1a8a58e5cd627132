package fakeopensearchservice

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"
)

type domain struct {
	types.DomainStatus
	autoTune types.AutoTuneOptions
	tags     []types.Tag
}

func (f *Fake) domain(name string) (*domain, error) {
	f.agenda.CatchUp()
	if d := f.domains[name]; d != nil {
		return d, nil
	}
	return nil, missing(name)
}

// Reported in aws-samples/siem-on-amazon-opensearch-service#444: a change is refused while another is under way.
// Assumed: it is not after one has failed its validation.
func (f *Fake) idle(name string) (*domain, error) {
	d, err := f.domain(name)
	if err == nil && *d.Processing && d.ChangeProgressDetails.ConfigChangeStatus != "ValidationFailed" {
		err = invalid("A change/update is in progress. Please wait for it to complete before requesting another change.")
	}
	return d, err
}

// Recorded by LocalStack, test_domain_lifecycle: each change has an id, and goes from Pending to Completed.
// Assumed: one that fails its validation leaves the domain as it was, and Modifying.
func (f *Fake) begin(d *domain, state types.DomainProcessingStatusType, apply func()) {
	f.serial++
	change := &types.ChangeProgressDetails{ChangeId: new(fmt.Sprintf("%036d", f.serial)), ConfigChangeStatus: "Pending"}
	d.ChangeProgressDetails, d.DomainProcessingStatus, d.Processing = change, state, new(true)
	failure := f.ValidationFailure
	f.agenda.After(3*time.Minute, func() {
		if failure != "" {
			change.ConfigChangeStatus, change.Message = "ValidationFailed", &failure
			return
		}
		apply()
		change.ConfigChangeStatus, d.DomainProcessingStatus, d.Processing = "Completed", "Active", new(false)
	})
}

// Recorded by LocalStack, test_domain_lifecycle: these are filled in.
func (f *Fake) newDomain(name string) *domain {
	off := func() *bool { return new(false) }
	return &domain{autoTune: types.AutoTuneOptions{DesiredState: "DISABLED"}, DomainStatus: types.DomainStatus{
		DomainName: &name, DomainId: new(f.Account + "/" + name), ARN: new(f.ARN("es", "domain/"+name)),
		Created: new(true), Deleted: off(), UpgradeProcessing: off(), AccessPolicies: new(""), IPAddressType: "ipv4",
		AdvancedOptions: map[string]string{overrideVersion: "false", "rest.action.multi.allow_explicit_index": "true"},
		AdvancedSecurityOptions: &types.AdvancedSecurityOptions{
			Enabled: off(), AnonymousAuthEnabled: off(), InternalUserDatabaseEnabled: off(),
		},
		// Reported in hashicorp/terraform-provider-aws#49992: a feature that the domain cannot have is shown as off.
		AIMLOptions: &types.AIMLOptionsOutput{
			S3VectorsEngine:              &types.S3VectorsEngine{Enabled: off()},
			ServerlessVectorAcceleration: &types.ServerlessVectorAcceleration{Enabled: off()},
		},
		ClusterConfig: &types.ClusterConfig{
			InstanceCount: new(int32(1)), ColdStorageOptions: &types.ColdStorageOptions{Enabled: off()}, WarmEnabled: off(),
			DedicatedMasterEnabled: off(), MultiAZWithStandbyEnabled: off(), ZoneAwarenessEnabled: off(),
		},
		CognitoOptions: &types.CognitoOptions{Enabled: off()},
		DomainEndpointOptions: &types.DomainEndpointOptions{
			CustomEndpointEnabled: off(), EnforceHTTPS: off(), TLSSecurityPolicy: "Policy-Min-TLS-1-2-2019-07",
		},
		EncryptionAtRestOptions:     &types.EncryptionAtRestOptions{Enabled: off()},
		IdentityCenterOptions:       &types.IdentityCenterOptions{},
		NodeToNodeEncryptionOptions: &types.NodeToNodeEncryptionOptions{Enabled: off()},
		OffPeakWindowOptions: &types.OffPeakWindowOptions{
			Enabled: new(true), OffPeakWindow: &types.OffPeakWindow{WindowStartTime: &types.WindowStartTime{Hours: 2}},
		},
		SnapshotOptions:       &types.SnapshotOptions{AutomatedSnapshotStartHour: new(int32(0))},
		SoftwareUpdateOptions: &types.SoftwareUpdateOptions{AutoSoftwareUpdateEnabled: off()},
	}}
}

func (f *Fake) CreateDomain(
	_ context.Context, in *opensearch.CreateDomainInput,
) (*opensearch.CreateDomainOutput, error) {
	if _, err := f.domain(*in.DomainName); err == nil {
		return nil, &types.ResourceAlreadyExistsException{Message: in.DomainName}
	}
	// Reported in hashicorp/terraform-provider-aws#44626: only an update takes Identity Center.
	if in.IdentityCenterOptions != nil {
		return nil, &types.InternalException{Message: new("Internal error")}
	}
	d := f.newDomain(*in.DomainName)
	d.EngineVersion, d.tags = cmp.Or(in.EngineVersion, new("OpenSearch_2.19")), in.TagList
	settings := &opensearch.UpdateDomainConfigInput{
		AccessPolicies: in.AccessPolicies, AdvancedOptions: in.AdvancedOptions, ClusterConfig: in.ClusterConfig,
		AdvancedSecurityOptions: in.AdvancedSecurityOptions, CognitoOptions: in.CognitoOptions, VPCOptions: in.VPCOptions,
		DomainEndpointOptions: in.DomainEndpointOptions, EBSOptions: in.EBSOptions, IPAddressType: in.IPAddressType,
		EncryptionAtRestOptions: in.EncryptionAtRestOptions, LogPublishingOptions: in.LogPublishingOptions,
		NodeToNodeEncryptionOptions: in.NodeToNodeEncryptionOptions, OffPeakWindowOptions: in.OffPeakWindowOptions,
		SoftwareUpdateOptions: in.SoftwareUpdateOptions,
	}
	if tune := in.AutoTuneOptions; tune != nil {
		settings.AutoTuneOptions = &types.AutoTuneOptions{
			DesiredState: tune.DesiredState, MaintenanceSchedules: tune.MaintenanceSchedules,
			UseOffPeakWindow: tune.UseOffPeakWindow,
		}
	}
	if err := d.check(settings); err != nil {
		return nil, err
	}
	f.apply(d, settings)
	f.domains[*in.DomainName] = d
	f.begin(d, "Creating", func() {
		if host := *in.DomainName + ".es.example"; d.VPCOptions == nil {
			d.Endpoint = new("search-" + host)
		} else {
			d.Endpoints = map[string]string{"vpc": "vpc-" + host}
		}
	})
	return &opensearch.CreateDomainOutput{DomainStatus: &d.DomainStatus}, nil
}

func (f *Fake) DescribeDomain(
	_ context.Context, in *opensearch.DescribeDomainInput,
) (*opensearch.DescribeDomainOutput, error) {
	d, err := f.domain(*in.DomainName)
	if err != nil {
		return nil, err
	}
	return &opensearch.DescribeDomainOutput{DomainStatus: &d.DomainStatus}, nil
}

// Recorded by LocalStack, test_autotune_state_transitions: only this read has Auto-Tune's desired state.
func (f *Fake) DescribeDomainConfig(
	_ context.Context, in *opensearch.DescribeDomainConfigInput,
) (*opensearch.DescribeDomainConfigOutput, error) {
	d, err := f.domain(*in.DomainName)
	if err != nil {
		return nil, err
	}
	config := &types.DomainConfig{AutoTuneOptions: &types.AutoTuneOptionsStatus{Options: &d.autoTune}}
	return &opensearch.DescribeDomainConfigOutput{DomainConfig: config}, nil
}

func (f *Fake) ListDomainNames(
	context.Context, *opensearch.ListDomainNamesInput,
) (*opensearch.ListDomainNamesOutput, error) {
	f.agenda.CatchUp()
	out := &opensearch.ListDomainNamesOutput{DomainNames: []types.DomainInfo{}}
	for _, name := range slices.Sorted(maps.Keys(f.domains)) {
		out.DomainNames = append(out.DomainNames, types.DomainInfo{DomainName: &name})
	}
	return out, nil
}

func (f *Fake) UpdateDomainConfig(
	_ context.Context, in *opensearch.UpdateDomainConfigInput,
) (*opensearch.UpdateDomainConfigOutput, error) {
	d, err := f.idle(*in.DomainName)
	if err != nil {
		return nil, err
	}
	if err := d.check(in); err != nil {
		return nil, err
	}
	f.begin(d, "Modifying", func() { f.apply(d, in) })
	config := &types.DomainConfig{ChangeProgressDetails: d.ChangeProgressDetails}
	return &opensearch.UpdateDomainConfigOutput{DomainConfig: config}, nil
}

// Recorded by LocalStack, test_get_compatible_versions: an upgrade reaches only some later versions.
func (f *Fake) UpgradeDomain(
	_ context.Context, in *opensearch.UpgradeDomainInput,
) (*opensearch.UpgradeDomainOutput, error) {
	d, err := f.idle(*in.DomainName)
	if err != nil {
		return nil, err
	}
	next := map[string]string{"OpenSearch_2.17": "OpenSearch_2.19", "OpenSearch_2.19": "OpenSearch_3.1"}
	if next[*d.EngineVersion] != *in.TargetVersion {
		return nil, invalid("Upgrade from " + *d.EngineVersion + " to " + *in.TargetVersion + " not supported.")
	}
	f.begin(d, "UpgradingEngineVersion", func() { d.EngineVersion = in.TargetVersion })
	return &opensearch.UpgradeDomainOutput{ChangeProgressDetails: d.ChangeProgressDetails}, nil
}

func (f *Fake) DeleteDomain(
	_ context.Context, in *opensearch.DeleteDomainInput,
) (*opensearch.DeleteDomainOutput, error) {
	d, err := f.domain(*in.DomainName)
	if err != nil {
		return nil, err
	}
	if !*d.Deleted {
		d.Deleted, d.Processing, d.DomainProcessingStatus = new(true), new(true), "Deleting"
		f.agenda.After(10*time.Minute, func() { delete(f.domains, *in.DomainName) })
	}
	return &opensearch.DeleteDomainOutput{DomainStatus: &d.DomainStatus}, nil
}
