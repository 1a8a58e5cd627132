package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// filling is how the policy adopt rewrites spec, so that enforcing it sends nothing.
type filling struct {
	*pass
	// desired is spec afterwards, without tags.
	desired tree.Value
	// changes holds the new value of each top-level field that differs; an absent one is removed.
	changes  map[tree.Path]tree.Value
	warnings []outcome.Event
}

// isLastingRefusal reports whether a read would fail the same way if an adoption waited.
func isLastingRefusal(err error) bool { return awserr.Refused(err) && !awserr.Throttled(err) }

// fill goes on without each part whose read fails in a way that excuses accepts.
func fill(ctx context.Context, p *pass, excuses func(error) bool) (*filling, error) {
	f := &filling{pass: p, desired: p.spec.Desired, changes: map[tree.Path]tree.Value{}}
	for _, path := range p.kind.Identity {
		if path.Within("spec") {
			f.desired = f.desired.With(path, p.aws.Identity.Get(path))
		}
	}
	p.aws.Desired = f.desired
	unread, err := f.readEverything(ctx, excuses)
	if err != nil {
		return nil, err
	}
	in := p.input()
	in.Desired, in.Observed = f.desired, p.planner.WithPending(in.Observed)
	templated := p.templatedFields()
	if f.desired, err = p.planner.Fill(in, slices.Concat(unread, templated)); err != nil {
		return nil, err
	}
	f.listChanges(in.Observed)
	return f, f.keepTemplates(templated)
}

// readEverything reads each part, and returns the fields of those that AWS does not show. Left
// out of spec they are left alone, unless they grant access.
func (f *filling) readEverything(ctx context.Context, excuses func(error) bool) ([]tree.Path, error) {
	failed, err := f.aws.ReadParts(ctx, f.seen, func(parts.Update) bool { return true })
	var unread []tree.Path
	for _, part := range failed {
		if !excuses(part.Err) || f.planner.NeedsRead(part.Part, f.desired, record.Applied{}) {
			return nil, part.Err
		}
		unread = append(unread, part.Part.Paths()...)
		f.warnings = append(f.warnings,
			outcome.Warning("NotFilled", "%s is left out of spec: %v", tree.Join(part.Part.Paths()), part.Err))
	}
	return unread, err
}

func (f *filling) listChanges(observed tree.Value) {
	var replaced []tree.Path
	for _, name := range slices.Concat(f.spec.Desired.Field("spec").Keys(), f.desired.Field("spec").Keys()) {
		path := tree.Path("spec").Child(name)
		if before, after := f.spec.Desired.Get(path), f.desired.Get(path); !before.Equal(after) {
			if f.changes[path] = after; !f.planner.Policies().Satisfied(path, before, observed.Get(path)) {
				replaced = append(replaced, path)
			}
		}
	}
	if len(replaced) > 0 {
		f.warnings = append(f.warnings,
			outcome.Warning("SpecReplaced", "%s now says what AWS has, since adopt changes nothing there", tree.Join(replaced)))
	}
	if tagging := f.kind.Tagging; tagging != nil {
		for _, path := range tagging.Fields {
			f.changes[path] = tree.Value{}
		}
		if f.changes[f.req.TagField] = f.seen.UserTags(); f.req.TagField != f.req.TagField.Top() {
			f.changes[f.req.TagField] = tags.AsList(f.seen.UserTags())
		}
	}
}

// tags returns those that the filled spec asks for, with the controller's defaults.
func (f *filling) tags() map[string]string {
	all := map[string]string{}
	maps.Copy(all, f.req.DefaultTags)
	for _, key := range f.seen.UserTags().Keys() {
		all[key] = f.seen.ObservedTags[key]
	}
	return all
}

func (f *filling) describe() []plan.Change {
	var changes []plan.Change
	for _, path := range slices.Sorted(maps.Keys(f.changes)) {
		if from := f.spec.Desired.Get(path); !from.Equal(f.changes[path]) {
			changes = append(changes, f.planner.Change(fillOperation, path, from, f.changes[path]))
		}
	}
	return changes
}

// addTo notes the fields and tags that the user did not write.
func (f *filling) addTo(earlier record.Filled) record.Filled {
	written := func(path tree.Path) bool { return f.spec.Desired.Get(path).Exists() }
	tagged := func(key string) bool { _, set := f.req.Tags[key]; return set }
	names := slices.DeleteFunc(slices.Clone(f.kind.Identity), func(path tree.Path) bool { return !f.desired.Get(path).Exists() })
	fields := slices.DeleteFunc(append(f.planner.SetPaths(f.desired), names...), written)
	return earlier.With(fields, slices.DeleteFunc(f.seen.UserTags().Keys(), tagged))
}
