package toys

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/toys/types"
)

func (c *Client) CreateApi(_ context.Context, in *CreateApiInput, _ ...func(*Options)) (*CreateApiOutput, error) {
	return send[CreateApiOutput](c, in)
}

type CreateApiInput struct {
	// This member is required.
	Name        *string
	ClientToken *string
	Spec        *types.ApiSpec
	Peers       *types.ApiList
	Tags        map[string]string
}

type CreateApiOutput struct {
	ApiId  *string
	ApiArn *string
}

func (c *Client) GetApi(_ context.Context, in *GetApiInput, _ ...func(*Options)) (*GetApiOutput, error) {
	return send[GetApiOutput](c, in)
}

type GetApiInput struct {
	// This member is required.
	ApiId *string
}

type GetApiOutput struct {
	ApiId      *string
	ApiArn     *string
	Name       *string
	Spec       *types.ApiSpec
	Peers      *types.ApiList
	Health     *types.ApiStatus
	Conditions []string
	Tags       map[string]string
}

func (c *Client) UpdateApi(_ context.Context, in *UpdateApiInput, _ ...func(*Options)) (*UpdateApiOutput, error) {
	return send[UpdateApiOutput](c, in)
}

type UpdateApiInput struct {
	// This member is required.
	ApiId *string
	Name  *string
	Spec  *types.ApiSpec
}

type UpdateApiOutput struct{}

func (c *Client) DeleteApi(_ context.Context, in *DeleteApiInput, _ ...func(*Options)) (*DeleteApiOutput, error) {
	return send[DeleteApiOutput](c, in)
}

type DeleteApiInput struct {
	// This member is required.
	ApiId *string
}

type DeleteApiOutput struct{}

func (c *Client) CreateDeployment(_ context.Context, in *CreateDeploymentInput, _ ...func(*Options)) (*CreateDeploymentOutput, error) {
	return send[CreateDeploymentOutput](c, in)
}

type CreateDeploymentInput struct {
	// This member is required.
	ApiId       *string
	Description *string
}

type CreateDeploymentOutput struct {
	DeploymentId *string
}

func (c *Client) GetDeployment(_ context.Context, in *GetDeploymentInput, _ ...func(*Options)) (*GetDeploymentOutput, error) {
	return send[GetDeploymentOutput](c, in)
}

type GetDeploymentInput struct {
	// This member is required.
	ApiId *string
	// This member is required.
	DeploymentId *string
}

type GetDeploymentOutput struct {
	DeploymentId     *string
	Description      *string
	DeploymentStatus types.DeploymentStatus
}

func (c *Client) DeleteDeployment(_ context.Context, in *DeleteDeploymentInput, _ ...func(*Options)) (*DeleteDeploymentOutput, error) {
	return send[DeleteDeploymentOutput](c, in)
}

type DeleteDeploymentInput struct {
	// This member is required.
	ApiId *string
	// This member is required.
	DeploymentId *string
}

type DeleteDeploymentOutput struct{}

func (c *Client) CreatePresignedUrl(_ context.Context, in *CreatePresignedUrlInput, _ ...func(*Options)) (*CreatePresignedUrlOutput, error) {
	return send[CreatePresignedUrlOutput](c, in)
}

type CreatePresignedUrlInput struct {
	// This member is required.
	ApiId *string
}

type CreatePresignedUrlOutput struct {
	Url *string
}

func (c *Client) TagResource(_ context.Context, in *TagResourceInput, _ ...func(*Options)) (*TagResourceOutput, error) {
	return send[TagResourceOutput](c, in)
}

type TagResourceInput struct {
	// This member is required.
	ResourceArn *string
	// This member is required.
	Tags map[string]string
}

type TagResourceOutput struct{}

func (c *Client) UntagResource(_ context.Context, in *UntagResourceInput, _ ...func(*Options)) (*UntagResourceOutput, error) {
	return send[UntagResourceOutput](c, in)
}

type UntagResourceInput struct {
	// This member is required.
	ResourceArn *string
	// This member is required.
	TagKeys []string
}

type UntagResourceOutput struct{}
