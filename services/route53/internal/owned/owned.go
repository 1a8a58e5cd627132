// Package owned marks and finds the zones and health checks of an object. Their creates take no tags, so the caller
// reference names the owner until a tag does.
package owned

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// perCall is the most tags that Route 53 changes at once, and the most resources whose tags it lists.
const perCall = 10

func mark(owner string) string { return fmt.Sprintf("%.12x-", sha256.Sum256([]byte(owner))) }

// CallerReference returns that of a create. It fits the 64 characters that a health check allows.
func CallerReference(request parts.Request) *string { return new(mark(request.Owner) + request.Token) }

// CreatedFor reports whether a caller reference is that of a create for the request's owner.
func CreatedFor(request parts.Request, reference string) bool {
	return strings.HasPrefix(reference, mark(request.Owner))
}

// Find returns the id of the resource that has the owner tag, or that has none and was created for the owner.
// It takes the caller references of the candidates, by their bare ids.
func Find(
	ctx context.Context,
	client *sdk.Client,
	request parts.Request,
	of types.TagResourceType,
	references map[string]string,
) (*string, error) {
	var matches []string
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(references)), perCall) {
		out, err := client.ListTagsForResources(ctx, &sdk.ListTagsForResourcesInput{ResourceType: of, ResourceIds: ids})
		if err != nil {
			return nil, err
		}
		owners := map[string]string{}
		for _, set := range out.ResourceTagSets {
			tags := convert.ToEntries(set.Tags, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
			owners[aws.ToString(set.ResourceId)] = tags[parts.OwnerTag]
		}
		matches = append(matches, convert.Where(ids, func(id string) bool {
			return request.IsOwner(owners[id]) || owners[id] == "" && CreatedFor(request, references[id])
		})...)
	}
	return parts.Only(matches)
}

// TenTagsAtATime divides a change of tags among calls.
func TenTagsAtATime[S, T any](
	ctx context.Context,
	c *parts.Call[sdk.Client, S, T],
	next parts.Op[sdk.Client, S, T],
) error {
	tags, removed := c.Tags, c.TagKeys
	for keys := range slices.Chunk(append(slices.Sorted(maps.Keys(tags)), removed...), perCall) {
		c.Tags = maps.Clone(tags)
		c.TagKeys = convert.Where(removed, func(key string) bool { return slices.Contains(keys, key) })
		maps.DeleteFunc(c.Tags, func(key, _ string) bool { return !slices.Contains(keys, key) })
		if err := next(ctx, c); err != nil {
			return err
		}
	}
	return nil
}
