package toys

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/toys/types"
)

func (c *Client) CreateNet(_ context.Context, in *CreateNetInput, _ ...func(*Options)) (*CreateNetOutput, error) {
	return send[CreateNetOutput](c, in)
}

type CreateNetInput struct {
	// This member is required.
	CidrBlock         *string
	ClientToken       *string
	DryRun            *bool
	TagSpecifications []types.TagSpecification
}

type CreateNetOutput struct {
	Net *types.Net
}

func (c *Client) DescribeNets(_ context.Context, in *DescribeNetsInput, _ ...func(*Options)) (*DescribeNetsOutput, error) {
	return send[DescribeNetsOutput](c, in)
}

type DescribeNetsInput struct {
	NetIds    []string
	Filters   []types.Filter
	NextToken *string
}

type DescribeNetsOutput struct {
	Nets      []types.Net
	NextToken *string
}

func (c *Client) ModifyNetDns(_ context.Context, in *ModifyNetDnsInput, _ ...func(*Options)) (*ModifyNetDnsOutput, error) {
	return send[ModifyNetDnsOutput](c, in)
}

type ModifyNetDnsInput struct {
	// This member is required.
	NetId *string
	Dns   *types.Switch
}

type ModifyNetDnsOutput struct{}

func (c *Client) DeleteNet(_ context.Context, in *DeleteNetInput, _ ...func(*Options)) (*DeleteNetOutput, error) {
	return send[DeleteNetOutput](c, in)
}

type DeleteNetInput struct {
	// This member is required.
	NetId *string
}

type DeleteNetOutput struct{}

func (c *Client) CreateTags(_ context.Context, in *CreateTagsInput, _ ...func(*Options)) (*CreateTagsOutput, error) {
	return send[CreateTagsOutput](c, in)
}

type CreateTagsInput struct {
	// This member is required.
	Resources []string
	// This member is required.
	Tags []types.Tag
}

type CreateTagsOutput struct{}

func (c *Client) DeleteTags(_ context.Context, in *DeleteTagsInput, _ ...func(*Options)) (*DeleteTagsOutput, error) {
	return send[DeleteTagsOutput](c, in)
}

type DeleteTagsInput struct {
	// This member is required.
	Resources []string
	Tags      []types.Tag
}

type DeleteTagsOutput struct{}

func (c *Client) AddRoutes(_ context.Context, in *AddRoutesInput, _ ...func(*Options)) (*AddRoutesOutput, error) {
	return send[AddRoutesOutput](c, in)
}

type AddRoutesInput struct {
	// This member is required.
	NetId *string
	// This member is required.
	Routes []types.Route
}

type AddRoutesOutput struct{}

func (c *Client) ReplaceRoutes(_ context.Context, in *ReplaceRoutesInput, _ ...func(*Options)) (*ReplaceRoutesOutput, error) {
	return send[ReplaceRoutesOutput](c, in)
}

type ReplaceRoutesInput struct {
	// This member is required.
	NetId *string
	// This member is required.
	Routes []types.Route
}

type ReplaceRoutesOutput struct{}

func (c *Client) RemoveRoutes(_ context.Context, in *RemoveRoutesInput, _ ...func(*Options)) (*RemoveRoutesOutput, error) {
	return send[RemoveRoutesOutput](c, in)
}

type RemoveRoutesInput struct {
	// This member is required.
	NetId *string
	// This member is required.
	Routes []types.Route
}

type RemoveRoutesOutput struct{}
