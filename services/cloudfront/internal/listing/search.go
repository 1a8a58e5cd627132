package listing

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// List is one of this package's lists.
type List func(context.Context, *sdk.Client) ([]Item, error)

// Named returns the id of the resource with a name, which AWS keeps unique in an account.
func Named(ctx context.Context, client *sdk.Client, list List, name *string) (*string, error) {
	items, err := list(ctx, client)
	if err != nil {
		return nil, err
	}
	item, err := parts.Only(convert.Where(items, func(item Item) bool {
		return name != nil && convert.Value(item.Name) == *name
	}))
	return convert.Value(item).ID, err
}

// InAccount leaves out what other accounts share with this one, whose tags cannot be read.
func InAccount(items []Item, account string) []Item {
	return convert.Where(items, func(item Item) bool {
		return item.ARN == nil || strings.Contains(*item.ARN, ":"+account+":")
	})
}

// Owned returns the id of the resource that has the call's owner tag.
func Owned[S, T any](
	ctx context.Context, c *parts.Call[sdk.Client, S, T], list List, readTags parts.Op[sdk.Client, S, T],
) (*string, error) {
	items, err := list(ctx, c.Client)
	if err != nil {
		return nil, err
	}
	address := func(probe *parts.Call[sdk.Client, S, T], item *Item) { probe.ARN = convert.Value(item.ARN) }
	if items, err = parts.Owned(ctx, c, InAccount(items, c.Account), address, readTags, "NoSuchResource"); err != nil {
		return nil, err
	}
	item, err := parts.Only(items)
	return convert.Value(item).ID, err
}
