package toys

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/toys/types"
)

func (c *Client) CreateBin(_ context.Context, in *CreateBinInput, _ ...func(*Options)) (*CreateBinOutput, error) {
	return send[CreateBinOutput](c, in)
}

type CreateBinInput struct {
	// This member is required.
	BinName    *string
	Attributes map[string]string
	Tags       []types.Label
}

type CreateBinOutput struct {
	BinUrl *string
}

func (c *Client) GetBinUrl(_ context.Context, in *GetBinUrlInput, _ ...func(*Options)) (*GetBinUrlOutput, error) {
	return send[GetBinUrlOutput](c, in)
}

type GetBinUrlInput struct {
	// This member is required.
	BinName *string
}

type GetBinUrlOutput struct {
	BinUrl *string
}

func (c *Client) GetBinAttributes(_ context.Context, in *GetBinAttributesInput, _ ...func(*Options)) (*GetBinAttributesOutput, error) {
	return send[GetBinAttributesOutput](c, in)
}

type GetBinAttributesInput struct {
	// This member is required.
	BinUrl         *string
	AttributeNames []string
}

type GetBinAttributesOutput struct {
	Attributes map[string]string
}

func (c *Client) SetBinAttributes(_ context.Context, in *SetBinAttributesInput, _ ...func(*Options)) (*SetBinAttributesOutput, error) {
	return send[SetBinAttributesOutput](c, in)
}

type SetBinAttributesInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	Attributes map[string]string
}

type SetBinAttributesOutput struct{}

func (c *Client) DeleteBin(_ context.Context, in *DeleteBinInput, _ ...func(*Options)) (*DeleteBinOutput, error) {
	return send[DeleteBinOutput](c, in)
}

type DeleteBinInput struct {
	// This member is required.
	BinUrl *string
	Force  bool
}

type DeleteBinOutput struct{}

func (c *Client) TagBin(_ context.Context, in *TagBinInput, _ ...func(*Options)) (*TagBinOutput, error) {
	return send[TagBinOutput](c, in)
}

type TagBinInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	Tags []types.Label
}

type TagBinOutput struct{}

func (c *Client) UntagBin(_ context.Context, in *UntagBinInput, _ ...func(*Options)) (*UntagBinOutput, error) {
	return send[UntagBinOutput](c, in)
}

type UntagBinInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	TagKeys []string
}

type UntagBinOutput struct{}

func (c *Client) ListBinTags(_ context.Context, in *ListBinTagsInput, _ ...func(*Options)) (*ListBinTagsOutput, error) {
	return send[ListBinTagsOutput](c, in)
}

type ListBinTagsInput struct {
	// This member is required.
	BinUrl *string
}

type ListBinTagsOutput struct {
	Tags []types.Label
}

func (c *Client) GetBinPolicy(_ context.Context, in *GetBinPolicyInput, _ ...func(*Options)) (*GetBinPolicyOutput, error) {
	return send[GetBinPolicyOutput](c, in)
}

type GetBinPolicyInput struct {
	// This member is required.
	BinUrl *string
}

type GetBinPolicyOutput struct {
	Policy *string
}

func (c *Client) PutBinPolicy(_ context.Context, in *PutBinPolicyInput, _ ...func(*Options)) (*PutBinPolicyOutput, error) {
	return send[PutBinPolicyOutput](c, in)
}

type PutBinPolicyInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	Policy *string
}

type PutBinPolicyOutput struct{}

func (c *Client) DeleteBinPolicy(_ context.Context, in *DeleteBinPolicyInput, _ ...func(*Options)) (*DeleteBinPolicyOutput, error) {
	return send[DeleteBinPolicyOutput](c, in)
}

type DeleteBinPolicyInput struct {
	// This member is required.
	BinUrl *string
}

type DeleteBinPolicyOutput struct{}

func (c *Client) GetBinUsage(_ context.Context, in *GetBinUsageInput, _ ...func(*Options)) (*GetBinUsageOutput, error) {
	return send[GetBinUsageOutput](c, in)
}

type GetBinUsageInput struct {
	// This member is required.
	BinUrl *string
}

type GetBinUsageOutput struct {
	Bytes int64
}

func (c *Client) ListBinGrants(_ context.Context, in *ListBinGrantsInput, _ ...func(*Options)) (*ListBinGrantsOutput, error) {
	return send[ListBinGrantsOutput](c, in)
}

type ListBinGrantsInput struct {
	// This member is required.
	BinUrl *string
	Cursor *string
}

type ListBinGrantsOutput struct {
	Grants     []types.Grant
	NextCursor *string
}

func (c *Client) AttachBinGrant(_ context.Context, in *AttachBinGrantInput, _ ...func(*Options)) (*AttachBinGrantOutput, error) {
	return send[AttachBinGrantOutput](c, in)
}

type AttachBinGrantInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	GrantArn *string
}

type AttachBinGrantOutput struct{}

func (c *Client) DetachBinGrant(_ context.Context, in *DetachBinGrantInput, _ ...func(*Options)) (*DetachBinGrantOutput, error) {
	return send[DetachBinGrantOutput](c, in)
}

type DetachBinGrantInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	GrantArn *string
}

type DetachBinGrantOutput struct{}

func (c *Client) ListBinNotes(_ context.Context, in *ListBinNotesInput, _ ...func(*Options)) (*ListBinNotesOutput, error) {
	return send[ListBinNotesOutput](c, in)
}

type ListBinNotesInput struct {
	// This member is required.
	BinUrl    *string
	NextToken *string
}

type ListBinNotesOutput struct {
	Notes     map[string]string
	NextToken *string
}

func (c *Client) PutBinNote(_ context.Context, in *PutBinNoteInput, _ ...func(*Options)) (*PutBinNoteOutput, error) {
	return send[PutBinNoteOutput](c, in)
}

type PutBinNoteInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	Title *string
	// This member is required.
	Text *string
}

type PutBinNoteOutput struct{}

func (c *Client) DeleteBinNote(_ context.Context, in *DeleteBinNoteInput, _ ...func(*Options)) (*DeleteBinNoteOutput, error) {
	return send[DeleteBinNoteOutput](c, in)
}

type DeleteBinNoteInput struct {
	// This member is required.
	BinUrl *string
	// This member is required.
	Title *string
}

type DeleteBinNoteOutput struct{}

type ListBinGrantsPaginator struct{ token *string }

func NewListBinGrantsPaginator() *ListBinGrantsPaginator { return &ListBinGrantsPaginator{} }

func (p *ListBinGrantsPaginator) NextPage(params *ListBinGrantsInput, result *ListBinGrantsOutput) {
	params.Cursor = p.token
	p.token = result.NextCursor
}
