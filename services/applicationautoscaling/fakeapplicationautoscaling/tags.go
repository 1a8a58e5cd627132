package fakeapplicationautoscaling

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	scaling "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"
)

// API reference, TagResource: only a target can be tagged, by its ARN.
func (f *Fake) withTags(arn *string, use func(map[string]string)) error {
	index := slices.IndexFunc(f.targets, func(t *target) bool { return aws.ToString(t.ScalableTargetARN) == *arn })
	if index < 0 {
		return &types.ResourceNotFoundException{ResourceName: arn}
	}
	use(f.targets[index].tags)
	return nil
}

func (f *Fake) ListTagsForResource(
	_ context.Context, in *scaling.ListTagsForResourceInput,
) (*scaling.ListTagsForResourceOutput, error) {
	out := &scaling.ListTagsForResourceOutput{}
	return out, f.withTags(in.ResourceARN, func(tags map[string]string) { out.Tags = tags })
}

func (f *Fake) TagResource(_ context.Context, in *scaling.TagResourceInput) (*scaling.TagResourceOutput, error) {
	return &scaling.TagResourceOutput{}, f.withTags(in.ResourceARN, func(tags map[string]string) {
		maps.Copy(tags, in.Tags)
	})
}

func (f *Fake) UntagResource(_ context.Context, in *scaling.UntagResourceInput) (*scaling.UntagResourceOutput, error) {
	return &scaling.UntagResourceOutput{}, f.withTags(in.ResourceARN, func(tags map[string]string) {
		maps.DeleteFunc(tags, func(key, _ string) bool { return slices.Contains(in.TagKeys, key) })
	})
}
