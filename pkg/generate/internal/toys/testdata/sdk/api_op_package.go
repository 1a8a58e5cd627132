package toys

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/toys/document"
	"github.com/aws/aws-sdk-go-v2/service/toys/types"
)

func (c *Client) CreatePackage(_ context.Context, in *CreatePackageInput, _ ...func(*Options)) (*CreatePackageOutput, error) {
	return send[CreatePackageOutput](c, in)
}

type CreatePackageInput struct {
	// This member is required.
	Name      *string
	Contents  *types.Contents
	Rule      *types.Statement
	Choice    types.Choice
	Extra     document.Interface
	Seal      []byte
	Due       *time.Time
	Weight    *float64
	Type      *string
	Namespace *string
	Func      *types.Range
}

type CreatePackageOutput struct{}

func (c *Client) GetPackage(_ context.Context, in *GetPackageInput, _ ...func(*Options)) (*GetPackageOutput, error) {
	return send[GetPackageOutput](c, in)
}

type GetPackageInput struct {
	// This member is required.
	Name *string
}

type GetPackageOutput struct {
	Name      *string
	Contents  *types.Contents
	Rule      *types.Statement
	Choice    types.Choice
	Extra     document.Interface
	Seal      []byte
	Due       *time.Time
	Weight    *float64
	Type      *string
	Namespace *string
	Func      *types.Range
	CreatedAt *time.Time
}

func (c *Client) UpdatePackage(_ context.Context, in *UpdatePackageInput, _ ...func(*Options)) (*UpdatePackageOutput, error) {
	return send[UpdatePackageOutput](c, in)
}

type UpdatePackageInput struct {
	// This member is required.
	Name   *string
	Rule   *types.Statement
	Choice types.Choice
	Extra  document.Interface
}

type UpdatePackageOutput struct{}

func (c *Client) DeletePackage(_ context.Context, in *DeletePackageInput, _ ...func(*Options)) (*DeletePackageOutput, error) {
	return send[DeletePackageOutput](c, in)
}

type DeletePackageInput struct {
	// This member is required.
	Name *string
}

type DeletePackageOutput struct{}
