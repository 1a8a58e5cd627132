package importer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// shortener takes out of a filled spec what goes without saying.
type shortener struct {
	*survey.Item
	policies diff.Policies
	target   remote.Target
}

// shorten leaves out AWS's defaults, empty values and what AWS derives, wherever the planner agrees that the shorter
// spec still changes nothing. So a list that grants access stays whole.
func shorten(item *survey.Item, filled tree.Value, target remote.Target) tree.Value {
	s := shortener{item, diff.NewPolicies(item.Kind.Fields), target}
	var paths []tree.Path
	for _, name := range filled.Field("spec").Keys() {
		paths = append(paths, tree.Path("spec").Child(name))
	}
	shortest := filled
	for _, path := range paths {
		shortest = shortest.With(path, s.topField(path, filled.Get(path)))
	}
	if item.Existing.Matches(shortest) {
		return shortest
	}
	for _, path := range paths {
		if shorter := filled.With(path, shortest.Get(path)); item.Existing.Matches(shorter) {
			filled = shorter
		}
	}
	return filled
}

func (s shortener) topField(path tree.Path, value tree.Value) tree.Value {
	trimmed := s.trim(path, value, false)
	isName := slices.Contains(s.Kind.Identity, path) && !s.isUsual(path, value)
	if !trimmed.Exists() && (s.policies[path].Required || isName) {
		return value
	}
	return trimmed
}

// trim returns what to say of a value; absent if nothing. whole is set within what is sent as it is written.
func (s shortener) trim(path tree.Path, value tree.Value, whole bool) tree.Value {
	policy := s.policies[path]
	switch {
	case slices.Contains(s.Kind.List.Derived, path), s.isUsual(path, value):
		return tree.Value{}
	case policy.Switch:
		return value
	case value.IsList() && len(value.Items()) > 0:
		return s.trimItems(path, value.Items())
	case policy.Map && len(value.Keys()) > 0:
		for _, key := range value.Keys() {
			value = value.WithField(key, tidyDocument(policy.Compare, value.Field(key)))
		}
		return value
	case len(value.Keys()) > 0:
		var rest tree.Value
		for _, key := range value.Keys() {
			rest = rest.WithField(key, s.trim(path.Child(key), value.Field(key), whole || policy.Atomic))
		}
		if !rest.Exists() && whole {
			return tree.Object() // There it may say something by being there.
		}
		return rest
	case s.saysNothing(path, value, whole):
		return tree.Value{}
	}
	return tidyDocument(policy.Compare, value)
}

// trimItems also sorts a set, since AWS promises no order.
func (s shortener) trimItems(path tree.Path, items []tree.Value) tree.Value {
	for index, item := range items {
		if item.IsObject() {
			items[index] = s.trim(path+"[]", item, true)
		}
	}
	if !s.policies[path].Ordered {
		slices.SortStableFunc(items, func(a, b tree.Value) int { return strings.Compare(a.Text(), b.Text()) })
	}
	return tree.List(items...)
}

// saysNothing reports whether a value is empty, and AWS is not known to have another by default.
func (s shortener) saysNothing(path tree.Path, value tree.Value, whole bool) bool {
	_, hasUsual := s.Kind.List.Usual[path]
	switch {
	case !value.IsZero(), hasUsual && !value.IsString(), !s.policies.Default(path).IsZero():
		return false
	case value.IsString(), value.IsList():
		return true
	case value.JSON() == "0":
		// Within a setting, zero is a choice, such as of no retries.
		return path == path.Top()
	}
	return !whole
}

func (s shortener) isUsual(path tree.Path, value tree.Value) bool {
	if initial := s.policies.Default(path); initial.Exists() && s.same(path, initial, value) {
		return true
	}
	return slices.ContainsFunc(s.Kind.List.Usual[path], func(text string) bool {
		usual := tree.MustParse(s.expand(text))
		if start, open := strings.CutSuffix(usual.Text(), "*"); open && usual.IsString() {
			return strings.HasPrefix(value.Text(), start)
		}
		return s.same(path, usual, value)
	})
}

// same is stricter than the comparison of a field that accepts more than spec asks for, such as any key for an alias.
func (s shortener) same(path tree.Path, usual, value tree.Value) bool {
	return usual.Equal(value) || usual.IsZero() == value.IsZero() && s.policies[path].Equal == nil &&
		s.policies.Same(path, usual, value)
}

var variable = regexp.MustCompile(`\$\{(account|region|partition|arn|spec\.\w+)\}`)

// expand puts the resource's values into the JSON of a usual value.
func (s shortener) expand(text string) string {
	values := map[string]string{
		"account": s.target.Account, "region": s.target.Region, "partition": s.target.Partition,
		"arn": s.Existing.Value(parts.PathARN).Text(),
	}
	return variable.ReplaceAllStringFunc(text, func(match string) string {
		name := match[2 : len(match)-1]
		value, known := values[name]
		if !known {
			value = s.Existing.Value(tree.Path(name)).Text()
		}
		quoted := tree.String(value).JSON()
		return quoted[1 : len(quoted)-1]
	})
}
