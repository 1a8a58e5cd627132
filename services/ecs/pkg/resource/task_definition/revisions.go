package taskdefinition

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ecs/apis/v1alpha1"
)

// searchDepth is how many of the newest revisions are asked for their owner tag, at one call each.
const searchDepth = 20

// readOwnRevision reads the newest active revision that has the owner tag or is the one in status. Others may register
// revisions in the family too. An object that has had none gets the newest, for the runtime to adopt or refuse.
func readOwnRevision(ctx context.Context, c *call, next op) error {
	known := c.ARN
	isOwn := func(r *call) bool {
		return r != nil && (r.ARN == known || c.IsOwner(r.ObservedTags[parts.OwnerTag]))
	}
	newest, err := readRevision(ctx, c, next, convert.Value(c.Spec.Family))
	if err != nil {
		return err
	}
	// A late read must not take the object, and the services that follow it, back to an earlier revision.
	if isOwn(newest) && revisionOf(newest.ARN) >= revisionOf(known) {
		return show(c, newest)
	}
	arns, err := revisions(ctx, c, types.TaskDefinitionStatusActive)
	if err != nil {
		return err
	}
	arns = arns[:min(len(arns), searchDepth)]
	if known != "" && !slices.Contains(arns, known) {
		arns = newestFirst(append(arns, known))
	}
	for _, arn := range arns {
		revision, err := readRevision(ctx, c, next, arn)
		if err != nil {
			return err
		}
		if isOwn(revision) {
			return show(c, revision)
		}
		newest = cmp.Or(newest, revision)
	}
	if newest == nil || known != "" {
		return parts.ErrNotFound
	}
	return show(c, newest)
}

// readRevision runs the read on a copy of the call. It returns nil unless the revision is active and of the family.
func readRevision(ctx context.Context, c *call, read op, name string) (*call, error) {
	r := *c
	r.Reply, r.Spec = parts.Reply{}, &api.TaskDefinitionSpec{Family: &name}
	r.Observed, r.Status = &api.TaskDefinitionSpec{}, &api.TaskDefinitionStatus{}
	err := read(ctx, &r)
	if isUnknown(err) {
		return nil, nil
	}
	if err != nil || !convert.OneOf(r.Status.Status, "ACTIVE") ||
		convert.Value(r.Observed.Family) != convert.Value(c.Spec.Family) {
		return nil, err
	}
	return &r, nil
}

// isUnknown goes by the message, since ECS also gives this code when it denies a call.
func isUnknown(err error) bool {
	return parts.HasMessage(err, "ClientException", "Unable to describe task definition", "does not exist")
}

func show(c, revision *call) error {
	c.Reply, *c.Observed, *c.Status = revision.Reply, *revision.Observed, *revision.Status
	hideValues(c.Desired, c.Observed)
	return nil
}

// revisions returns the family's ARNs, newest first.
func revisions(ctx context.Context, c *call, status types.TaskDefinitionStatus) ([]string, error) {
	pages := sdk.NewListTaskDefinitionsPaginator(c.Client,
		&sdk.ListTaskDefinitionsInput{FamilyPrefix: c.Spec.Family, Status: status})
	arns, err := convert.All(ctx, pages, func(page *sdk.ListTaskDefinitionsOutput) []string {
		return page.TaskDefinitionArns
	})
	return newestFirst(convert.Where(arns, func(arn string) bool {
		return strings.Contains(arn, "/"+convert.Value(c.Spec.Family)+":")
	})), err
}

func newestFirst(arns []string) []string {
	slices.SortFunc(arns, func(a, b string) int { return revisionOf(b) - revisionOf(a) })
	return arns
}

// revisionOf returns 0 for a text that names no revision.
func revisionOf(arn string) int {
	revision, _ := strconv.Atoi(arn[strings.LastIndex(arn, ":")+1:])
	return revision
}

// deregisterOwnRevisions leaves the current revision until last, so that an interrupted deletion is taken up again.
func deregisterOwnRevisions(ctx context.Context, c *call, next op) error {
	arns, err := revisions(ctx, c, types.TaskDefinitionStatusActive)
	if err != nil {
		return err
	}
	for _, arn := range convert.Without(arns, []string{c.ARN}) {
		revision, err := readRevision(ctx, c, describeTaskDefinition, arn)
		if err == nil && revision != nil && c.IsOwner(revision.ObservedTags[parts.OwnerTag]) {
			err = next(ctx, revision)
		}
		if err != nil {
			return err
		}
	}
	return next(ctx, c)
}

// carryTags gives a new revision the tags of the last. The owner tag is what finds it after a lost reply.
func carryTags(c *call, input *sdk.RegisterTaskDefinitionInput) error {
	tags := map[string]string{}
	maps.Copy(tags, c.ObservedTags)
	tags[parts.OwnerTag] = c.Owner
	input.Tags = convert.Where(tagsToSDK(tags), func(tag types.Tag) bool { return !strings.HasPrefix(*tag.Key, "aws:") })
	return nil
}
