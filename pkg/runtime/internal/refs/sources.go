package refs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxValueBytes bounds the values of one object's names together, since its status holds them.
const maxValueBytes = 128 << 10

// Sources finds the values of one object's substitutions. It is used for one pass.
type Sources struct {
	Resolver
	Self     Key
	Template *substitution.Template
	Kinds    substitution.Kinds
	// ConfigMap is nil when none may be read.
	ConfigMap func(context.Context, types.NamespacedName) (*corev1.ConfigMap, error)

	found Result
	// circular holds the names whose sources have no resource, and wait for this object.
	circular map[string]bool
	// configMaps has two keys of one ConfigMap come from the same version.
	configMaps map[Key]*corev1.ConfigMap
}

// Read returns the values of the names that have one. An error is a fault in the spec.
func (s *Sources) Read(ctx context.Context) (map[string]string, error) {
	s.circular, s.configMaps = map[string]bool{}, map[Key]*corev1.ConfigMap{}
	values, size := map[string]string{}, 0
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(s.Template.Sources)) {
		link, read := sourceLink(s.Template.Sources[name], s.Namespace), s.readObject
		if link.IsConfigMap() {
			read = s.readConfigMap
		}
		value, obstacle, err := read(ctx, name, link)
		if size += len(value); err == nil && size > maxValueBytes {
			return nil, fmt.Errorf("%s: the values may have at most %d bytes together", substitution.Declarations, maxValueBytes)
		}
		switch {
		case err != nil:
			faults = append(faults, fmt.Errorf("%s.%s: %w", substitution.Declarations, name, err))
			continue
		case obstacle != "":
			s.found.Waiting = append(s.found.Waiting, fmt.Sprintf("$(%s) in %s waits for %s, which %s",
				name, tree.Join(s.Template.FieldsUsing(name)), link.Key, obstacle))
		default:
			values[name] = value
		}
		s.found.Targets = append(s.found.Targets, link.Key)
	}
	return values, errors.Join(faults...)
}

func (s *Sources) readConfigMap(ctx context.Context, _ string, link Link) (value, obstacle string, _ error) {
	if s.ConfigMap == nil {
		return "", "", errors.New("ConfigMaps are not read; an administrator can set the chart's " +
			"enableConfigMapSubstitutions, or --enable-configmap-substitutions")
	}
	if s.configMaps[link.Key] == nil {
		read, err := s.ConfigMap(ctx, types.NamespacedName{Namespace: link.Namespace, Name: link.Name})
		if apierrors.IsNotFound(err) {
			return "", "does not exist", nil
		} else if err != nil {
			s.found.Poll = true
			return "", "cannot be read: " + err.Error(), nil
		}
		s.configMaps[link.Key] = read
	}
	value, present := s.configMaps[link.Key].Data[string(link.From)]
	if !present {
		return "", fmt.Sprintf("has no key %q in its data", link.From), nil
	}
	return value, "", nil
}

func (s *Sources) readObject(ctx context.Context, name string, link Link) (text, obstacle string, _ error) {
	source := s.Template.Sources[name].ObjectFieldRef
	if err := cmp.Or(s.Kinds.CheckSource(source), s.checkNamespace(link.Key)); err != nil {
		return "", "", err
	}
	target, fields := s.lookUp(ctx, link.Key), s.Template.FieldsUsing(name)
	value, seen := ValueAt(target.Object, link.From), summarize(target.Object)
	if seen.deleting && value.Exists() {
		s.found.Leaving = append(s.found.Leaving, value.Text())
	}
	needsReady := !slices.ContainsFunc(record.EarlyFields(target.Object), link.From.Within) &&
		slices.ContainsFunc(fields, func(field tree.Path) bool { return !s.canDoWithoutReady(field, seen) })
	switch {
	case target.Err != nil:
		obstacle = "cannot be read: " + target.Err.Error()
	case !target.Object.Exists():
		obstacle = "does not exist"
	case value.IsList() || value.IsObject():
		return "", "", fmt.Errorf("%q of %s holds several values; name one of them", link.From, link.Key)
	case s.feedsItself(ctx, name, link, target.Object):
		return "", "", fmt.Errorf("%q of %s is itself made from $(%s)", link.From, link.Key, name)
	case seen.deleting && !s.Deleted:
		obstacle = "is being deleted"
	case !seen.deleting && !seen.ready && needsReady:
		obstacle = s.describeUnready(ctx, name, link.Key)
	case value.Text() == "":
		obstacle = "has no " + string(link.From)
	case parts.MaskPasswords(value.Text()) != value.Text():
		return "", "", fmt.Errorf("%q of %s has a URL with a password, and so cannot be a source", link.From, link.Key)
	default:
		return value.Text(), "", nil
	}
	s.found.Poll = s.found.Poll || !target.Watched
	return "", obstacle, nil
}

func (s *Sources) checkNamespace(key Key) error {
	if key.Namespace != s.Namespace && !s.CrossNamespace {
		return fmt.Errorf("it names the namespace %q; references stay in their own unless --enable-cross-namespace is set",
			key.Namespace)
	}
	return nil
}

// lookUp finds nothing of a kind that is not known, or in a namespace that is out of reach.
func (s *Sources) lookUp(ctx context.Context, key Key) Target {
	plural := s.Kinds.Find(key.Service, key.Kind).Plural
	if plural == "" || s.checkNamespace(key) != nil {
		return Target{}
	}
	return s.Lookup(ctx, key, plural)
}

// Hold adds to the result of the ...Ref fields what the substitutions came to. A field with a string that is
// unresolved is left alone, as one with such a reference is.
func (s *Sources) Hold(result Result, unresolved []substitution.Use) Result {
	result.Targets = append(result.Targets, s.found.Targets...)
	result.Waiting = append(result.Waiting, s.found.Waiting...)
	result.Leaving = append(result.Leaving, s.found.Leaving...)
	result.Poll = result.Poll || s.found.Poll
	// A field is deferred only if the cycle is all that it waits for.
	blocked := slices.Clone(result.Held)
	for _, use := range unresolved {
		field := s.heldAs(use.Field)
		switch {
		case use.InReference:
			continue // The reference is held already.
		case s.circular[use.Name] && s.canFollowCreate(field):
			result.Deferred = append(result.Deferred, field)
		case s.waitsByItem(field):
			result.Pending = append(result.Pending, plan.Unresolved)
			continue
		default:
			blocked = append(blocked, field)
		}
		result.Held, result.Desired = append(result.Held, field), result.Desired.With(use.Field, tree.Value{})
	}
	result.Deferred = slices.DeleteFunc(result.Deferred, func(field tree.Path) bool {
		return slices.Contains(blocked, field)
	})
	return result
}

// heldAs returns the path by which the planner knows a field. Tags have one, wherever spec has them.
func (s *Sources) heldAs(field tree.Path) tree.Path {
	if tagging := s.Kind.Tagging; tagging != nil && slices.Contains(tagging.Fields, field) {
		return tagging.Fields[0]
	}
	return field
}
