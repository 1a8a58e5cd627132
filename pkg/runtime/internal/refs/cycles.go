package refs

import (
	"context"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// A queue's policy names the queue, and a queue and its dead-letter queue name each other. A create that waited for
// such a field would wait for ever, so it goes without, and an update sends the field.

// maxWalk bounds the objects that one search for a cycle looks at.
const maxWalk = 200

// describeUnready says why a source that is not Ready gives no value, and notes whether it waits for this object.
func (s *Sources) describeUnready(ctx context.Context, name string, source Key) string {
	if s.Bound || !s.awaitsSelf(ctx, source) {
		return "is not Ready"
	}
	s.circular[name] = true
	blocking := slices.DeleteFunc(s.Template.FieldsUsing(name), func(field tree.Path) bool {
		return s.canFollowCreate(s.heldAs(field))
	})
	if len(blocking) > 0 && source == s.Self {
		return "is this object, and cannot be created without " + tree.Join(blocking) +
			"; spell the value out, with $(aws.account) and $(aws.region)"
	}
	return "is not Ready, and waits for this object in turn"
}

// awaitsSelf reports whether an object is this one, or names it through objects that have no resource yet.
func (s *Sources) awaitsSelf(ctx context.Context, start Key) bool {
	seen := map[Key]bool{start: true}
	for next := []Key{start}; len(next) > 0 && len(seen) < maxWalk; next = next[1:] {
		if next[0] == s.Self {
			return true
		}
		object := s.lookUp(ctx, next[0]).Object
		if state := summarize(object); state.usable || state.ready {
			continue
		}
		for _, link := range Links(s.Kinds.Find(next[0].Service, next[0].Kind).References, object) {
			if !seen[link.Key] {
				seen[link.Key], next = true, append(next, link.Key)
			}
		}
	}
	return false
}

// canFollowCreate reports whether a resource can be made without a field, and be given it afterwards.
func (s *Sources) canFollowCreate(field tree.Path) bool {
	kind := s.Kind
	if kind.Tagging != nil && field == kind.Tagging.Fields[0] {
		return true
	}
	isNeeded := slices.ContainsFunc(kind.Fields, func(f parts.Field) bool {
		return f.Path.Within(field) && (f.Required || f.Immutable || f.Boundary)
	})
	choosesCreate := slices.ContainsFunc(kind.Alternatives, func(way parts.Alternative) bool {
		return slices.Contains(way.When, field)
	})
	isUpdated := slices.ContainsFunc(kind.Updates, func(u parts.Update) bool { return slices.Contains(u.Paths(), field) })
	return !isNeeded && !choosesCreate && (isUpdated || !s.neededToCreate(field)) &&
		!slices.Contains(slices.Concat(kind.Identity, kind.FoundBy, kind.Unique), field)
}

// feedsItself reports whether a name takes its value from a string that the name is part of, at any remove.
// The value would otherwise grow with each pass.
func (s *Sources) feedsItself(ctx context.Context, name string, link Link, target tree.Value) bool {
	type nameOf struct {
		object Key
		name   string
	}
	seen := map[nameOf]bool{}
	var leadsBack func(link Link, object tree.Value) bool
	leadsBack = func(link Link, object tree.Value) bool {
		path, err := substitution.ParseFieldPath(string(link.From))
		if err != nil || !path.InSpec() {
			return false
		}
		return slices.ContainsFunc(substitution.NamesIn(path.Get(object).Text()), func(used string) bool {
			at, source := nameOf{link.Key, used}, substitution.Declared(object)[used]
			if at == (nameOf{s.Self, name}) || source.ObjectFieldRef == nil || seen[at] || len(seen) >= maxWalk {
				return at == nameOf{s.Self, name}
			}
			seen[at] = true
			onward := sourceLink(source, link.Namespace)
			return leadsBack(onward, s.lookUp(ctx, onward.Key).Object)
		})
	}
	return leadsBack(link, target)
}
