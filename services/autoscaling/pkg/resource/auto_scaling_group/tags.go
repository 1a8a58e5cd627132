package autoscalinggroup

import (
	"context"
	"maps"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// isReserved reports whether a tag is the controller's or AWS's own.
func isReserved(key string) bool {
	return strings.HasPrefix(key, "services.k8s.aws") || strings.HasPrefix(key, "aws:")
}

// observeTags shows whether the tags that spec names are passed on. If it names none, it shows those that are not.
func observeTags(c *call, group *types.AutoScalingGroup) error {
	named := c.Desired.TagPropagateAtLaunch
	c.Observed.TagPropagateAtLaunch = maps.Clone(named)
	for _, tag := range group.Tags {
		key, passed := convert.Value(tag.Key), convert.Value(tag.PropagateAtLaunch)
		if _, isNamed := named[key]; isNamed && key != parts.OwnerTag || named == nil && !passed && !isReserved(key) {
			convert.Put(&c.Observed.TagPropagateAtLaunch, key, &passed)
		}
	}
	return nil
}

// groupTags never passes the owner tag on: an Instance of this object's name would take an instance for its own.
func groupTags(c *call, tags map[string]string) []types.Tag {
	return convert.FromEntries(tags, func(key, value string) types.Tag {
		passed := !isReserved(key)
		if named, ok := c.Desired.TagPropagateAtLaunch[key]; ok {
			passed = named
		} else if observed, ok := c.Observed.TagPropagateAtLaunch[key]; ok {
			passed = observed
		}
		return types.Tag{
			ResourceId: c.Spec.Name, ResourceType: new("auto-scaling-group"),
			Key: &key, Value: &value, PropagateAtLaunch: new(passed && key != parts.OwnerTag),
		}
	})
}

func addTags(ctx context.Context, c *call) error {
	_, err := c.Client.CreateOrUpdateTags(ctx, &sdk.CreateOrUpdateTagsInput{Tags: groupTags(c, c.Tags)})
	return err
}

func removeTags(ctx context.Context, c *call) error {
	tags := convert.Slice(c.TagKeys, func(key string) types.Tag {
		return types.Tag{ResourceId: c.Spec.Name, ResourceType: new("auto-scaling-group"), Key: &key}
	})
	_, err := c.Client.DeleteTags(ctx, &sdk.DeleteTagsInput{Tags: tags})
	return err
}

// setPropagation writes the tags again, since AWS has no other way to change whether one is passed on.
func setPropagation(ctx context.Context, c *call) error {
	c.Tags = maps.Clone(c.ObservedTags)
	maps.DeleteFunc(c.Tags, func(key, _ string) bool {
		_, named := c.Spec.TagPropagateAtLaunch[key]
		return !named
	})
	if len(c.Tags) == 0 {
		return nil
	}
	return addTags(ctx, c)
}
