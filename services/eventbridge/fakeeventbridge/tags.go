package fakeeventbridge

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"
)

func tagMap(tags []types.Tag) map[string]string {
	byKey := map[string]string{}
	for _, tag := range tags {
		byKey[*tag.Key] = *tag.Value
	}
	return byKey
}

// ListTagsForResource goes by the whole ARN. moto goes by its last name, and so mixes up the rules and buses of one.
func (f *Fake) ListTagsForResource(
	ctx context.Context, in *eventbridge.ListTagsForResourceInput,
) (*eventbridge.ListTagsForResourceOutput, error) {
	tags, known := f.tags[*in.ResourceARN]
	if !known {
		return f.moto.ListTagsForResource(ctx, in)
	}
	out := &eventbridge.ListTagsForResourceOutput{Tags: []types.Tag{}}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		out.Tags = append(out.Tags, types.Tag{Key: &key, Value: new(tags[key])})
	}
	return out, nil
}

// TagResource goes by the whole ARN.
func (f *Fake) TagResource(
	ctx context.Context, in *eventbridge.TagResourceInput,
) (*eventbridge.TagResourceOutput, error) {
	tags, known := f.tags[*in.ResourceARN]
	if !known {
		return f.moto.TagResource(ctx, in)
	}
	maps.Copy(tags, tagMap(in.Tags))
	return &eventbridge.TagResourceOutput{}, nil
}

// UntagResource goes by the whole ARN.
func (f *Fake) UntagResource(
	ctx context.Context, in *eventbridge.UntagResourceInput,
) (*eventbridge.UntagResourceOutput, error) {
	tags, known := f.tags[*in.ResourceARN]
	if !known {
		return f.moto.UntagResource(ctx, in)
	}
	maps.DeleteFunc(tags, func(key, _ string) bool { return slices.Contains(in.TagKeys, key) })
	return &eventbridge.UntagResourceOutput{}, nil
}
