package fakecloudfront

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

type vpcOrigin = entry[types.VpcOriginEndpointConfig]

func (f *Fake) vpcOrigin(e *vpcOrigin) *types.VpcOrigin {
	return &types.VpcOrigin{
		Id: &e.id, Arn: &e.arn, AccountId: &f.Account, CreatedTime: &e.created, LastModifiedTime: &e.modified,
		Status: f.vpcOrigins.state(e, "Deploying"), VpcOriginEndpointConfig: &e.config,
	}
}

// CreateVpcOrigin refuses a name that is taken.
func (f *Fake) CreateVpcOrigin(
	_ context.Context, in *cloudfront.CreateVpcOriginInput,
) (*cloudfront.CreateVpcOriginOutput, error) {
	e, err := f.vpcOrigins.add(in.VpcOriginEndpointConfig.Name, *in.VpcOriginEndpointConfig, in.Tags)
	return &cloudfront.CreateVpcOriginOutput{VpcOrigin: f.vpcOrigin(e), ETag: &e.eTag}, err
}

// GetVpcOrigin gives the ETag that a write needs.
func (f *Fake) GetVpcOrigin(
	_ context.Context, in *cloudfront.GetVpcOriginInput,
) (*cloudfront.GetVpcOriginOutput, error) {
	e, err := f.vpcOrigins.get(in.Id)
	return &cloudfront.GetVpcOriginOutput{VpcOrigin: f.vpcOrigin(e), ETag: &e.eTag}, err
}

// UpdateVpcOrigin refuses while a distribution uses the origin.
func (f *Fake) UpdateVpcOrigin(
	_ context.Context, in *cloudfront.UpdateVpcOriginInput,
) (*cloudfront.UpdateVpcOriginOutput, error) {
	// API reference, CannotUpdateEntityWhileInUse: an entity cannot be updated while it is in use.
	if err := f.unlessUsed(*in.Id, "CannotUpdateEntityWhileInUse"); err != nil {
		return nil, err
	}
	e, err := f.vpcOrigins.replace(in.Id, in.IfMatch, in.VpcOriginEndpointConfig.Name, *in.VpcOriginEndpointConfig)
	return &cloudfront.UpdateVpcOriginOutput{VpcOrigin: f.vpcOrigin(e), ETag: &e.eTag}, err
}

// DeleteVpcOrigin takes as long as a deployment.
func (f *Fake) DeleteVpcOrigin(
	_ context.Context, in *cloudfront.DeleteVpcOriginInput,
) (*cloudfront.DeleteVpcOriginOutput, error) {
	e, err := f.vpcOrigins.lock(in.Id, in.IfMatch)
	if err := cmp.Or(err, f.unlessUsed(*in.Id, "CannotDeleteEntityWhileInUse")); err != nil {
		return nil, err
	}
	// Assumed: an origin that is Deploying cannot be deleted, and one that is being deleted is Deploying.
	if !f.Passed(e.deployed) {
		return nil, &types.IllegalDelete{Message: new("The origin is not deployed.")}
	}
	e.gone = f.In(f.Deployment)
	e.deployed = e.gone
	return &cloudfront.DeleteVpcOriginOutput{VpcOrigin: f.vpcOrigin(e), ETag: &e.eTag}, nil
}

// ListVpcOrigins pages within the list.
func (f *Fake) ListVpcOrigins(
	_ context.Context, in *cloudfront.ListVpcOriginsInput,
) (*cloudfront.ListVpcOriginsOutput, error) {
	list := &types.VpcOriginList{}
	list.Items, list.NextMarker = page(&f.vpcOrigins, in.Marker, func(e *vpcOrigin) types.VpcOriginSummary {
		return types.VpcOriginSummary{Id: &e.id, Arn: &e.arn, Name: &e.name}
	})
	// Assumed: those that other accounts share are listed too.
	if f.SharedVPCOrigin != "" && in.Marker == nil {
		list.Items = append(list.Items, types.VpcOriginSummary{Id: new("shared"), Arn: &f.SharedVPCOrigin})
	}
	return &cloudfront.ListVpcOriginsOutput{VpcOriginList: list}, nil
}
