// Package created tells whether a create made what it answered with.
package created

import (
	"context"
	"fmt"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Confirm runs a create, and looks for the owner tag on its result. AWS answers with a resource that has the same
// settings, which someone else may have made since the last read. A tag that is merely late claims it next time.
func Confirm[S, T any](ctx context.Context, c *parts.Call[sdk.Client, S, T], create parts.Op[sdk.Client, S, T]) error {
	if err := create(ctx, c); err != nil {
		return err
	}
	out, err := c.Client.DescribeTags(ctx, &sdk.DescribeTagsInput{ResourceArns: []string{c.ARN}})
	if err != nil {
		// Wrapped, it would pass for a refusal of the create.
		return fmt.Errorf("reading the tags of %s: %s", c.ARN, err.Error())
	}
	isOwners := func(tag types.Tag) bool {
		return convert.OneOf(tag.Key, parts.OwnerTag) && convert.OneOf(tag.Value, c.Owner)
	}
	if tagged := convert.Head(out.TagDescriptions); tagged != nil && !slices.ContainsFunc(tagged.Tags, isOwners) {
		return parts.Waitf("the create answered with %s, which does not have this object's owner tag", c.ARN)
	}
	return nil
}
