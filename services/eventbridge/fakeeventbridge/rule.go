package fakeeventbridge

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"

	"github.com/ackord/ackord/test/harness/fake"
)

const mostTargets = 5

// rule returns nil for one that does not exist.
func (f *Fake) rule(ctx context.Context, bus, name *string) (*eventbridge.DescribeRuleOutput, error) {
	rule, _ := f.moto.DescribeRule(ctx, &eventbridge.DescribeRuleInput{EventBusName: bus, Name: name})
	// API reference, DeleteRule: a managed rule is another service's to change.
	if rule != nil && rule.ManagedBy != nil {
		return nil, fake.Errorf("ManagedRuleException", "%s is a managed rule.", *name)
	}
	return rule, nil
}

// PutRule leaves an existing rule's tags alone.
func (f *Fake) PutRule(ctx context.Context, in *eventbridge.PutRuleInput) (*eventbridge.PutRuleOutput, error) {
	existing, err := f.rule(ctx, in.EventBusName, in.Name)
	if err != nil {
		return nil, err
	}
	// API reference, PutRule: an update's tags are ignored.
	if existing != nil {
		in.Tags = nil
	}
	out, err := f.moto.PutRule(ctx, in)
	if err == nil && existing == nil {
		f.tags[*out.RuleArn] = tagMap(in.Tags)
	}
	return out, err
}

// DeleteRule drops the tags too.
func (f *Fake) DeleteRule(ctx context.Context, in *eventbridge.DeleteRuleInput) (*eventbridge.DeleteRuleOutput, error) {
	existing, _ := f.rule(ctx, in.EventBusName, in.Name)
	out, err := f.moto.DeleteRule(ctx, in)
	if err == nil && existing != nil {
		delete(f.tags, *existing.Arn)
	}
	return out, err
}

// PutTargets has a quota, and fills in defaults.
func (f *Fake) PutTargets(ctx context.Context, in *eventbridge.PutTargetsInput) (*eventbridge.PutTargetsOutput, error) {
	if _, err := f.rule(ctx, in.EventBusName, in.Rule); err != nil {
		return nil, err
	}
	// API reference, PutTargets: a reply of success may list entries that failed.
	if f.FailEntries != "" {
		return &eventbridge.PutTargetsOutput{FailedEntryCount: 1, FailedEntries: []types.PutTargetsResultEntry{
			{TargetId: in.Targets[0].Id, ErrorCode: new(f.FailEntries), ErrorMessage: new("The entry failed.")},
		}}, nil
	}
	listed, err := f.moto.ListTargetsByRule(ctx,
		&eventbridge.ListTargetsByRuleInput{EventBusName: in.EventBusName, Rule: in.Rule})
	if err != nil {
		return nil, err
	}
	ids := map[string]bool{}
	for _, target := range slices.Concat(listed.Targets, in.Targets) {
		ids[*target.Id] = true
		// API reference, PutTargets: the count of an ECS target's tasks is 1 by default.
		if ecs := target.EcsParameters; ecs != nil {
			ecs.TaskCount = cmp.Or(ecs.TaskCount, new(int32(1)))
		}
	}
	// Recorded by LocalStack, test_add_exceed_fife_targets_per_rule: the code and the message.
	if len(ids) > mostTargets {
		return nil, fake.Errorf("LimitExceededException", "The requested resource exceeds the maximum number allowed.")
	}
	return f.moto.PutTargets(ctx, in)
}

// RemoveTargets can fail by entry.
func (f *Fake) RemoveTargets(
	ctx context.Context, in *eventbridge.RemoveTargetsInput,
) (*eventbridge.RemoveTargetsOutput, error) {
	if _, err := f.rule(ctx, in.EventBusName, in.Rule); err != nil && !in.Force {
		return nil, err
	}
	// API reference, RemoveTargets: a reply of success may list entries that failed.
	if f.FailEntries != "" {
		return &eventbridge.RemoveTargetsOutput{FailedEntryCount: 1, FailedEntries: []types.RemoveTargetsResultEntry{
			{TargetId: &in.Ids[0], ErrorCode: new(f.FailEntries), ErrorMessage: new("The entry failed.")},
		}}, nil
	}
	return f.moto.RemoveTargets(ctx, in)
}

// ListTargetsByRule has an order of its own, and short pages.
func (f *Fake) ListTargetsByRule(
	ctx context.Context, in *eventbridge.ListTargetsByRuleInput,
) (*eventbridge.ListTargetsByRuleOutput, error) {
	out, err := f.moto.ListTargetsByRule(ctx,
		&eventbridge.ListTargetsByRuleInput{EventBusName: in.EventBusName, Rule: in.Rule})
	if err == nil {
		// Assumed: targets are sorted by id, and a page may hold fewer than all.
		slices.SortFunc(out.Targets, func(a, b types.Target) int { return cmp.Compare(*a.Id, *b.Id) })
		out.Targets, out.NextToken = fake.Page(out.Targets, in.NextToken, 3)
	}
	return out, err
}
