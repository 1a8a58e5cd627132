package fakecloudfront

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type distribution = entry[types.DistributionConfig]

func (f *Fake) distribution(e *distribution) *types.Distribution {
	return &types.Distribution{
		Id: &e.id, ARN: &e.arn, DomainName: new(strings.ToLower(e.id) + ".cloudfront.net"), LastModifiedTime: &e.modified,
		Status: f.distributions.state(e, "InProgress"), InProgressInvalidationBatches: new(int32(0)),
		DistributionConfig: &e.config,
	}
}

// unlessUsed refuses with a code while a distribution's config holds an id or an ARN.
func (f *Fake) unlessUsed(key, code string) error {
	for _, e := range f.distributions.all() {
		text, err := json.Marshal(e.config)
		if err != nil || strings.Contains(string(text), strconv.Quote(key)) {
			return cmp.Or(err, fake.WithStatus(http.StatusConflict, fake.Errorf(code, "%s is used by %s", key, e.id)))
		}
	}
	return nil
}

// CreateDistributionWithTags fills in what an update must then repeat.
func (f *Fake) CreateDistributionWithTags(
	_ context.Context, in *cloudfront.CreateDistributionWithTagsInput,
) (*cloudfront.CreateDistributionWithTagsOutput, error) {
	config := in.DistributionConfigWithTags.DistributionConfig
	// API reference, DistributionConfig: a caller reference that was used before gets DistributionAlreadyExists.
	if slices.ContainsFunc(f.distributions.all(), func(e *distribution) bool {
		return *e.config.CallerReference == *config.CallerReference
	}) {
		return nil, &types.DistributionAlreadyExists{Message: new(
			"The caller reference is associated with another distribution.")}
	}
	if _, err := f.settle(config); err != nil {
		return nil, err
	}
	e, err := f.distributions.add(nil, *config, in.DistributionConfigWithTags.Tags)
	return &cloudfront.CreateDistributionWithTagsOutput{Distribution: f.distribution(e), ETag: &e.eTag}, err
}

// GetDistribution gives the ETag that a write needs.
func (f *Fake) GetDistribution(
	_ context.Context, in *cloudfront.GetDistributionInput,
) (*cloudfront.GetDistributionOutput, error) {
	e, err := f.distributions.get(in.Id)
	return &cloudfront.GetDistributionOutput{Distribution: f.distribution(e), ETag: &e.eTag}, err
}

// UpdateDistribution takes only a whole config.
func (f *Fake) UpdateDistribution(
	_ context.Context, in *cloudfront.UpdateDistributionInput,
) (*cloudfront.UpdateDistributionOutput, error) {
	e, err := f.distributions.lock(in.Id, in.IfMatch)
	if err != nil {
		return nil, err
	}
	switch lacking, err := f.settle(in.DistributionConfig); {
	case err != nil:
		return nil, err
	// Reported in aws-controllers-k8s/community#2335: an update needs members that the create fills in.
	case len(lacking) > 0:
		return nil, &types.IllegalUpdate{Message: new(strings.Join(lacking, ", ") + " is required for updates")}
	// API reference, UpdateDistribution: the caller reference cannot be changed.
	case *in.DistributionConfig.CallerReference != *e.config.CallerReference:
		return nil, &types.IllegalUpdate{Message: new("The caller reference cannot be changed.")}
	}
	//nolint:staticcheck // Only this deprecated member holds both sorts of certificate.
	before, after := e.config.ViewerCertificate.Certificate, in.DistributionConfig.ViewerCertificate.Certificate
	if aws.ToString(before) != aws.ToString(after) {
		// Reported in hashicorp/terraform#13495: one change of certificate must be deployed before the next.
		if !f.Passed(f.certified[e.id]) {
			return nil, &types.IllegalUpdate{Message: new("Only one viewer certificate change may be in progress at a time.")}
		}
		f.certified[e.id] = f.In(f.Deployment)
	}
	f.distributions.store(e, nil, *in.DistributionConfig)
	return &cloudfront.UpdateDistributionOutput{Distribution: f.distribution(e), ETag: &e.eTag}, nil
}

// DeleteDistribution takes only one that is disabled everywhere.
func (f *Fake) DeleteDistribution(
	_ context.Context, in *cloudfront.DeleteDistributionInput,
) (*cloudfront.DeleteDistributionOutput, error) {
	return &cloudfront.DeleteDistributionOutput{}, f.distributions.remove(in.Id, in.IfMatch, func(e *distribution) error {
		// API reference, DeleteDistributionInput: it must be disabled, and that must have been deployed.
		if aws.ToBool(e.config.Enabled) || !f.Passed(e.deployed) {
			return &types.DistributionNotDisabled{Message: new("The distribution has not been disabled.")}
		}
		// Assumed: a distribution outlives its tenants.
		if slices.ContainsFunc(f.tenants.all(), func(t *tenant) bool { return *t.config.DistributionId == e.id }) {
			return &types.ResourceInUse{Message: new("The distribution has tenants.")}
		}
		return nil
	})
}

// ListDistributions shows neither tags nor caller references.
func (f *Fake) ListDistributions(
	_ context.Context, in *cloudfront.ListDistributionsInput,
) (*cloudfront.ListDistributionsOutput, error) {
	list := &types.DistributionList{}
	list.Items, list.NextMarker = page(&f.distributions, in.Marker, func(e *distribution) types.DistributionSummary {
		return types.DistributionSummary{Id: &e.id, ARN: &e.arn}
	})
	return &cloudfront.ListDistributionsOutput{DistributionList: list}, nil
}
