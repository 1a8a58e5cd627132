// Package functions holds what several Lambda kinds need.
package functions

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Owned returns the one listed item that has the owner tag. Lambda's lists show no tags, so each is asked for its own.
func Owned[Page, T any](
	ctx context.Context, client *sdk.Client, owner string, pages convert.Paginator[Page, sdk.Options], items func(*Page) []T, arn func(T) *string,
) (*T, error) {
	candidates, err := convert.All(ctx, pages, items)
	if err != nil {
		return nil, err
	}
	var owned []T
	for _, candidate := range candidates {
		switch out, err := client.ListTags(ctx, &sdk.ListTagsInput{Resource: arn(candidate)}); {
		case parts.HasCode(err, "ResourceNotFoundException"): // Deleted since it was listed.
		case err != nil:
			return nil, err
		case out.Tags[parts.OwnerTag] == owner:
			owned = append(owned, candidate)
		}
	}
	return parts.Only(owned)
}
