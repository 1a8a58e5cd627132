package engine

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// fill returns the changes that make spec describe the resource, so that enforcing it sends nothing.
func (r *run) fill(ctx context.Context, o *observation) (map[tree.Path]tree.Value, error) {
	written := r.job.Desired
	for _, path := range r.kind.Identity {
		if inSpec(path) {
			r.job.Desired = r.job.Desired.With(path, r.identity.Get(path))
		}
	}
	unread, err := r.readEverything(ctx, o)
	if err != nil {
		return nil, err
	}
	o.fields = r.withPending(o.fields)
	for _, field := range r.kind.Fields {
		path := field.Path
		if path == path.Top() && !r.staysAsWritten(o, path) && !field.WriteOnly && !field.Sensitive && !slices.Contains(unread, path) {
			r.job.Desired = r.job.Desired.With(path, r.fillValue(o, path))
		}
	}
	// A value that would not read back as it was filled in is better left to AWS.
	for _, path := range r.unmet(o) {
		if !r.planner.Policies()[path].Required && !slices.Contains(r.kind.Identity, path) {
			r.job.Desired = r.job.Desired.With(path, tree.Value{})
		}
	}
	if unmet := r.unmet(o); len(unmet) > 0 {
		return nil, parts.Invalidf("spec cannot describe what AWS has for %s, so adopting would change it; write spec yourself, and use %s",
			listPaths(unmet), AdoptOrCreate)
	}
	return r.changesFrom(written, o), nil
}

// staysAsWritten reports whether the user's value is kept. One that says less than AWS does is
// completed, unless that could cost it a reference.
func (r *run) staysAsWritten(o *observation, path tree.Path) bool {
	set, policies := r.job.Desired.Get(path), r.planner.Policies()
	switch {
	case !set.Exists():
		return false
	case slices.Contains(r.kind.Identity, path):
		return true
	case slices.ContainsFunc(r.kind.References, func(reference parts.Reference) bool { return reference.Field.Within(path) }):
		return policies.Satisfied(path, set, o.get(path))
	}
	return policies.Same(path, set, o.get(path))
}

func (r *run) changesFrom(written tree.Value, o *observation) map[tree.Path]tree.Value {
	changes := map[tree.Path]tree.Value{}
	var replaced []tree.Path
	for _, name := range slices.Concat(written.Field("spec").Keys(), r.job.Desired.Field("spec").Keys()) {
		path := tree.Path("spec").Child(name)
		if before, after := written.Get(path), r.job.Desired.Get(path); !before.Equal(after) {
			if changes[path] = after; !r.planner.Policies().Satisfied(path, before, o.get(path)) {
				replaced = append(replaced, path)
			}
		}
	}
	if len(replaced) > 0 {
		r.note(true, "SpecReplaced", "%s now says what AWS has, since adopt changes nothing there", listPaths(replaced))
	}
	if tagging := r.kind.Tagging; tagging != nil {
		for _, path := range tagging.Fields {
			changes[path] = tree.Value{}
		}
		changes[tagging.Fields[0]] = userTags(o)
	}
	return changes
}

// readEverything reads each part, and returns the fields of those that AWS refuses to show. Left
// out of spec they are left alone, unless they grant access.
func (r *run) readEverything(ctx context.Context, o *observation) ([]tree.Path, error) {
	failed, err := r.readParts(ctx, o, func(parts.Update) bool { return true })
	var unread []tree.Path
	for _, update := range r.kind.Updates {
		cause := failed[update]
		if cause == nil {
			continue
		}
		if !awserr.Refused(cause) || awserr.Throttled(cause) || r.planner.NeedsRead(update, r.job.Desired, plan.Record{}) {
			return nil, cause
		}
		unread = append(unread, update.Paths()...)
		r.note(true, "NotFilled", "%s is left out of spec: %v", listPaths(update.Paths()), cause)
	}
	return unread, err
}

// fillValue returns what spec should say of a top-level field; absent if nothing.
func (r *run) fillValue(o *observation, path tree.Path) tree.Value {
	// Without its sensitive part, a setting would be sent wrong when it is next edited.
	if slices.ContainsFunc(r.kind.Fields, func(field parts.Field) bool {
		return field.Sensitive && field.Path.Within(path) && len(o.fields.Select(field.Path)) > 0
	}) {
		return tree.Value{}
	}
	value := o.get(path)
	for _, update := range r.kind.Updates {
		if collection, ok := update.(*parts.Collection); ok && collection.Field == path {
			for _, keep := range collection.Keep {
				value = value.Update("[]", func(item tree.Value) tree.Value {
					if item.Get(keep.Field).Text() == keep.Value {
						return tree.Value{}
					}
					return item
				})
			}
		}
	}
	if slices.ContainsFunc([]tree.Value{tree.List(), tree.Object(), tree.String("")}, value.Equal) && !r.planner.Policies()[path].Switch {
		return tree.Value{}
	}
	return value
}

// unmet lists the readable top-level fields in which the resource does not match the desired spec.
func (r *run) unmet(o *observation) []tree.Path {
	input := r.input(o)
	input.Record, input.Tags = plan.Record{}, nil
	// The next pass sees spec in normal form.
	if spec, err := r.kind.Schema(input.Desired.Field("spec")); err == nil {
		input.Desired = r.planner.Policies().Normalize(input.Desired.WithField("spec", spec))
	}
	todo := r.planner.Plan(input)
	paths := slices.Concat(todo.Immutable, todo.Inert)
	for _, action := range todo.Actions {
		paths = append(paths, action.Paths...)
	}
	for index, path := range paths {
		paths[index] = path.Top()
	}
	return slices.DeleteFunc(paths, func(path tree.Path) bool { return r.planner.Policies()[path].WriteOnly })
}

// userTags returns the resource's tags, without AWS's own and the controllers'; absent if none is left.
func userTags(o *observation) tree.Value {
	var tags tree.Value
	for _, key := range slices.Sorted(maps.Keys(o.ObservedTags)) {
		if !strings.HasPrefix(key, "aws:") && !strings.HasPrefix(strings.Replace(key, ":", "/", 1), "services.k8s.aws/") && !strings.EqualFold(key, parts.OwnerTag) {
			tags = tags.WithField(key, tree.String(o.ObservedTags[key]))
		}
	}
	return tags
}
