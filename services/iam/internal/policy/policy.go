// Package policy reads IAM policy documents.
package policy

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"
)

// Decode undoes the percent-encoding in which IAM returns a document. Other text stays as it is.
func Decode(document *string) *string {
	text := aws.ToString(document)
	// IAM encodes by RFC 3986, where + is not a space. JSON cannot start with %.
	if decoded, err := url.PathUnescape(text); err == nil && strings.HasPrefix(text, "%") {
		return &decoded
	}
	return document
}

// Pager is one of the SDK's paginators.
type Pager[Page any] interface {
	HasMorePages() bool
	NextPage(context.Context, ...func(*iam.Options)) (*Page, error)
}

// ReadInline returns inline policies by name. IAM lists only their names, so get fetches each.
func ReadInline[Page any](
	ctx context.Context, pager Pager[Page], names func(*Page) []string, get func(name *string) (*string, error),
) (map[string]string, error) {
	documents := map[string]string{}
	for pager.HasMorePages() {
		page, err := pager.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, name := range names(page) {
			document, err := get(&name)
			if IsNotFound(err) {
				// The list lags behind a delete.
				continue
			}
			if err != nil {
				return nil, err
			}
			documents[name] = aws.ToString(Decode(document))
		}
	}
	return documents, nil
}

// IsNotFound reports whether IAM says that the thing asked for is not there.
func IsNotFound(err error) bool {
	_, is := errors.AsType[*types.NoSuchEntityException](err)
	return is
}
