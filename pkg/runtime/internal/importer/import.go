package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// stackPrefix starts the tags that CloudFormation puts on a stack's resources. Users cannot set them.
const stackPrefix = "aws:cloudformation:"

// TagFilter asks for a tag, with a value unless AnyValue is set.
type TagFilter struct {
	Key, Value string
	AnyValue   bool
}

// Import returns manifests for the resources that nobody else has, and that pass every filter.
func Import(ctx context.Context, config Config, filters []TagFilter) (Result, error) {
	i := &importing{run: newRun(config, false), filters: filters, parents: map[*parts.Kind]targets{}}
	return i.collect(ctx, i.judge)
}

type importing struct {
	*run
	filters []TagFilter
	// parents holds, by a child's kind, the resources that it can belong to.
	parents map[*parts.Kind]targets
}

func (i *importing) judge(ctx context.Context, item *survey.Item) verdict {
	switch listed := item.Listed; {
	case listed.Unfit != "":
		return verdict{skip: listed.Unfit}
	case listed.ManagedBy != "":
		return verdict{skip: "it is managed by " + listed.ManagedBy}
	}
	// A resource without tags goes by those of what it belongs to.
	tagged, err := i.nearestWithTags(ctx, item)
	switch {
	case err != nil:
		return verdict{failure: err}
	case len(i.filters) > 0 && tagged == nil:
		return verdict{skip: "it has no tags for --tag to match"}
	case tagged != nil && tagged.Existing.TagsUnread != nil:
		return verdict{skip: "AWS shows no tags, and so no owner, while " + whyUnsettled(tagged)}
	case tagged != nil && !i.passes(tagged):
		return verdict{unmatched: true}
	}
	if holder, err := i.objects.holder(ctx, item, i.Namespace); holder != "" || err != nil {
		return verdict{skip: holder + " has it", failure: err}
	}
	manifest := &Manifest{item: item, Namespace: i.Namespace, namespaceImplied: !i.NamespaceGiven}
	if tagged != nil {
		if claim, err := i.claimOn(ctx, tagged, manifest); claim != "" || err != nil {
			return verdict{skip: claim, failure: err}
		}
	}
	if item.Existing.Dying() {
		return verdict{skip: whyUnsettled(item)}
	}
	return verdict{manifest: manifest}
}

func whyUnsettled(item *survey.Item) string {
	return cmp.Or(item.Existing.Busy, fmt.Sprintf("its state is %q", item.Existing.State()))
}

func (i *importing) passes(item *survey.Item) bool {
	return !slices.ContainsFunc(i.filters, func(filter TagFilter) bool {
		value, has := item.Existing.ObservedTags[filter.Key]
		return !has || !filter.AnyValue && value != filter.Value
	})
}

// nearestWithTags returns the resource itself or, if its kind has no tags, its parent; nil if it has none with tags.
func (i *importing) nearestWithTags(ctx context.Context, item *survey.Item) (*survey.Item, error) {
	parent, hasParent := survey.ParentOf(item.Kind)
	switch {
	case item.Kind.Tagging != nil:
		return item, nil
	case !hasParent || parent.Tagging == nil:
		return nil, nil
	}
	findings := i.survey.Of(ctx, parent.Kind)
	if i.parents[item.Kind.Kind] == nil {
		i.parents[item.Kind.Kind] = targetsAmong(findings.Items, parent.From)
	}
	if found := i.parents[item.Kind.Kind].meantBy(item.Existing.Value(parent.Field).Text()); len(found) > 0 {
		return found[0].item, nil
	}
	unread := slices.IndexFunc(findings.Items, func(other *survey.Item) bool { return other.Listed.Err != nil })
	if unread >= 0 {
		cause := findings.Items[unread].Listed.Err
		return nil, fmt.Errorf("its %s may be one that could not be read: %w", parent.Name, cause)
	} else if len(findings.Failures) > 0 {
		return nil, fmt.Errorf("the owner of its %s is unknown: %w", parent.Name, findings.Failures[0])
	}
	return nil, nil
}

// claimOn says who else has a manifest's resource, by its own tags or its parent's; empty if nobody does.
// What an earlier object of the namespace left behind gets that object's name.
func (i *importing) claimOn(ctx context.Context, tagged *survey.Item, manifest *Manifest) (string, error) {
	subject, isOwn := "it", tagged == manifest.item
	if !isOwn {
		subject = fmt.Sprintf("it has no tags, and its %s %s", tagged.Kind.Name, tagged.Label())
		// A resource that an object of this namespace has is the user's, whatever made it.
		if held, err := i.objects.heldIn(ctx, tagged, i.Namespace); held || err != nil {
			return "", err
		}
	}
	observed := tagged.Existing.ObservedTags
	keys := slices.Sorted(maps.Keys(observed))
	switch owner := tagged.Existing.Owner(); {
	case slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, stackPrefix) }):
		stack := cmp.Or(observed[stackPrefix+"stack-name"], observed[stackPrefix+"stack-id"])
		return strings.TrimSpace(subject + " belongs to the CloudFormation stack " + stack), nil
	case owner != "":
		return i.claimByOwnerTag(ctx, tagged, manifest, subject)
	case slices.ContainsFunc(keys, tags.IsControllers):
		return subject + " has the tags of an ACK controller", nil
	}
	return "", nil
}

func (i *importing) claimByOwnerTag(
	ctx context.Context, tagged *survey.Item, manifest *Manifest, subject string,
) (string, error) {
	tag := tagged.Existing.Owner()
	owner, isOurs, err := i.ownerOf(ctx, tagged)
	switch {
	case err != nil:
		return "", err
	case !isOurs:
		return fmt.Sprintf("%s is owned by %s, of another cluster", subject, tag), nil
	case owner.namespace != i.Namespace:
		return fmt.Sprintf("%s is owned by %s, of another namespace; if that is gone, see ackord orphans",
			subject, tag), nil
	case tagged != manifest.item:
		return "", nil
	}
	if claim, err := i.claimByName(ctx, tagged, owner); claim != "" || err != nil {
		return claim, err
	}
	manifest.succeed(owner)
	return "", nil
}
