package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// meansNone reports whether a value asks for a step's setting to be deleted. ACK fills spec with empty objects and
// lists unasked, so those give up a protection only if the step says so.
func (p *Planner) meansNone(step *parts.Step, field tree.Path, value tree.Value) bool {
	if step.Delete == nil || p.policies[field].Switch && !step.DeleteWhenEmpty {
		return false
	}
	return value.Equal(tree.String("")) || isEmpty(value) && (step.DeleteWhenEmpty || !p.protects(field))
}

// isEmpty reports whether a value is an empty list, or an object of nothing but empty lists.
func isEmpty(value tree.Value) bool {
	hasItems := func(key string) bool { return !value.Field(key).Equal(tree.List()) }
	return value.Equal(tree.List()) || value.IsObject() && !slices.ContainsFunc(value.Keys(), hasItems)
}

// asksForNone reports whether a top-level field's value asks its step to delete the setting.
func (p *Planner) asksForNone(field tree.Path, value tree.Value) bool {
	return slices.ContainsFunc(p.kind.Updates, func(update parts.Update) bool {
		step, ok := update.(*parts.Step)
		return ok && slices.Contains(step.Fields, field) && p.meansNone(step, field, value)
	})
}
