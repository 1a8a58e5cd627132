package fakecloudfront

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

func originAccessControl(e *entry[types.OriginAccessControlConfig]) *types.OriginAccessControl {
	return &types.OriginAccessControl{Id: &e.id, OriginAccessControlConfig: &e.config}
}

// CreateOriginAccessControl refuses a name that is taken.
func (f *Fake) CreateOriginAccessControl(
	_ context.Context, in *cloudfront.CreateOriginAccessControlInput,
) (*cloudfront.CreateOriginAccessControlOutput, error) {
	e, err := f.accessControls.add(in.OriginAccessControlConfig.Name, *in.OriginAccessControlConfig, nil)
	return &cloudfront.CreateOriginAccessControlOutput{OriginAccessControl: originAccessControl(e), ETag: &e.eTag}, err
}

// GetOriginAccessControl gives the ETag that a write needs.
func (f *Fake) GetOriginAccessControl(
	_ context.Context, in *cloudfront.GetOriginAccessControlInput,
) (*cloudfront.GetOriginAccessControlOutput, error) {
	e, err := f.accessControls.get(in.Id)
	return &cloudfront.GetOriginAccessControlOutput{OriginAccessControl: originAccessControl(e), ETag: &e.eTag}, err
}

// UpdateOriginAccessControl replaces the config.
func (f *Fake) UpdateOriginAccessControl(
	_ context.Context, in *cloudfront.UpdateOriginAccessControlInput,
) (*cloudfront.UpdateOriginAccessControlOutput, error) {
	config := *in.OriginAccessControlConfig
	e, err := f.accessControls.replace(in.Id, in.IfMatch, config.Name, config)
	return &cloudfront.UpdateOriginAccessControlOutput{OriginAccessControl: originAccessControl(e), ETag: &e.eTag}, err
}

// DeleteOriginAccessControl refuses while a distribution uses the control.
func (f *Fake) DeleteOriginAccessControl(
	_ context.Context, in *cloudfront.DeleteOriginAccessControlInput,
) (*cloudfront.DeleteOriginAccessControlOutput, error) {
	err := f.accessControls.remove(in.Id, in.IfMatch, func(e *entry[types.OriginAccessControlConfig]) error {
		// API reference, DeleteOriginAccessControl: it cannot be deleted while it is attached.
		return f.unlessUsed(e.id, "OriginAccessControlInUse")
	})
	return &cloudfront.DeleteOriginAccessControlOutput{}, err
}

// ListOriginAccessControls pages within the list.
func (f *Fake) ListOriginAccessControls(
	_ context.Context, in *cloudfront.ListOriginAccessControlsInput,
) (*cloudfront.ListOriginAccessControlsOutput, error) {
	list := &types.OriginAccessControlList{}
	list.Items, list.NextMarker = page(&f.accessControls, in.Marker,
		func(e *entry[types.OriginAccessControlConfig]) types.OriginAccessControlSummary {
			return types.OriginAccessControlSummary{Id: &e.id, Name: &e.name}
		})
	return &cloudfront.ListOriginAccessControlsOutput{OriginAccessControlList: list}, nil
}
