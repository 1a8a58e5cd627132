package fakessm

import (
	"context"
	"encoding/json"

	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"
)

// plainText is the JSON in which moto, which lacks the format TEXT, keeps such a document.
type plainText struct {
	SchemaVersion string `json:"schemaVersion"`
	Text          string `json:"text"`
}

func wrap(text *string) *string {
	wrapped, _ := json.Marshal(plainText{"1.0", *text}) // It holds only strings.
	return new(string(wrapped))
}

// CreateDocument takes plain text too.
func (f *Fake) CreateDocument(ctx context.Context, in *sdk.CreateDocumentInput) (*sdk.CreateDocumentOutput, error) {
	// API reference, CreateDocument: the format is JSON, YAML or TEXT.
	isText := in.DocumentFormat == types.DocumentFormatText
	if isText {
		in.Content, in.DocumentFormat = wrap(in.Content), types.DocumentFormatJson
	}
	out, err := f.moto.CreateDocument(ctx, in)
	if err == nil {
		f.isText[*in.Name] = isText
	}
	return out, err
}

// UpdateDocument takes plain text too.
func (f *Fake) UpdateDocument(ctx context.Context, in *sdk.UpdateDocumentInput) (*sdk.UpdateDocumentOutput, error) {
	if f.isText[*in.Name] {
		in.Content, in.DocumentFormat = wrap(in.Content), types.DocumentFormatJson
	}
	return f.moto.UpdateDocument(ctx, in)
}

// DescribeDocument reports the format TEXT.
func (f *Fake) DescribeDocument(
	ctx context.Context, in *sdk.DescribeDocumentInput,
) (*sdk.DescribeDocumentOutput, error) {
	out, err := f.moto.DescribeDocument(ctx, in)
	if err == nil && f.isText[*in.Name] {
		out.Document.DocumentFormat = types.DocumentFormatText
	}
	return out, err
}

// GetDocument returns plain text as it was sent.
func (f *Fake) GetDocument(ctx context.Context, in *sdk.GetDocumentInput) (*sdk.GetDocumentOutput, error) {
	if !f.isText[*in.Name] {
		return f.moto.GetDocument(ctx, in)
	}
	in.DocumentFormat = types.DocumentFormatJson
	out, err := f.moto.GetDocument(ctx, in)
	if err != nil {
		return nil, err
	}
	var kept plainText
	err = json.Unmarshal([]byte(*out.Content), &kept)
	out.Content, out.DocumentFormat = &kept.Text, types.DocumentFormatText
	return out, err
}
