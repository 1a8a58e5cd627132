package toys

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/toys/types"
)

func (c *Client) CreateCacheSecurityGroup(_ context.Context, in *CreateCacheSecurityGroupInput, _ ...func(*Options)) (*CreateCacheSecurityGroupOutput, error) {
	return send[CreateCacheSecurityGroupOutput](c, in)
}

type CreateCacheSecurityGroupInput struct {
	// This member is required.
	Identifier                *string
	DBInstanceIdentifier      *string
	KmsKeyId                  *string
	MaxIdleConnectionsPercent *int32
	Password                  *string
	RoleArns                  []string
	VpcSecurityGroupIds       []string
	Tags                      []types.Tag
}

type CreateCacheSecurityGroupOutput struct {
	CacheSecurityGroup *types.CacheSecurityGroup
}

func (c *Client) DescribeCacheSecurityGroups(_ context.Context, in *DescribeCacheSecurityGroupsInput, _ ...func(*Options)) (*DescribeCacheSecurityGroupsOutput, error) {
	return send[DescribeCacheSecurityGroupsOutput](c, in)
}

type DescribeCacheSecurityGroupsInput struct {
	Marker *string
}

type DescribeCacheSecurityGroupsOutput struct {
	CacheSecurityGroups []types.CacheSecurityGroup
	Marker              *string
}

func (c *Client) ModifyCacheSecurityGroup(_ context.Context, in *ModifyCacheSecurityGroupInput, _ ...func(*Options)) (*ModifyCacheSecurityGroupOutput, error) {
	return send[ModifyCacheSecurityGroupOutput](c, in)
}

type ModifyCacheSecurityGroupInput struct {
	// This member is required.
	Identifier                *string
	ApplyImmediately          *bool
	MaxIdleConnectionsPercent *int64
	Password                  *string
	RoleArns                  []string
	VpcSecurityGroupIds       []string
}

type ModifyCacheSecurityGroupOutput struct{}

func (c *Client) DeleteCacheSecurityGroup(_ context.Context, in *DeleteCacheSecurityGroupInput, _ ...func(*Options)) (*DeleteCacheSecurityGroupOutput, error) {
	return send[DeleteCacheSecurityGroupOutput](c, in)
}

type DeleteCacheSecurityGroupInput struct {
	// This member is required.
	Identifier *string
}

type DeleteCacheSecurityGroupOutput struct{}

func (c *Client) TagCacheSecurityGroup(_ context.Context, in *TagCacheSecurityGroupInput, _ ...func(*Options)) (*TagCacheSecurityGroupOutput, error) {
	return send[TagCacheSecurityGroupOutput](c, in)
}

type TagCacheSecurityGroupInput struct {
	// This member is required.
	ResourceName *string
	// This member is required.
	Tags []types.Tag
}

type TagCacheSecurityGroupOutput struct{}

func (c *Client) UntagCacheSecurityGroup(_ context.Context, in *UntagCacheSecurityGroupInput, _ ...func(*Options)) (*UntagCacheSecurityGroupOutput, error) {
	return send[UntagCacheSecurityGroupOutput](c, in)
}

type UntagCacheSecurityGroupInput struct {
	// This member is required.
	ResourceName *string
	// This member is required.
	TagKeys []string
}

type UntagCacheSecurityGroupOutput struct{}

func (c *Client) ListCacheSecurityGroupTags(_ context.Context, in *ListCacheSecurityGroupTagsInput, _ ...func(*Options)) (*ListCacheSecurityGroupTagsOutput, error) {
	return send[ListCacheSecurityGroupTagsOutput](c, in)
}

type ListCacheSecurityGroupTagsInput struct {
	// This member is required.
	ResourceName *string
	NextToken    *string
}

type ListCacheSecurityGroupTagsOutput struct {
	TagList   []types.Tag
	NextToken *string
}
