// Package refs fills spec fields from other objects, and wakes objects when those change.
package refs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Key names an object of any service.
type Key struct {
	Service, Kind, Namespace, Name string
}

func (k Key) String() string { return k.Kind + " " + k.Namespace + "/" + k.Name }

// Target is the result of looking for an object.
type Target struct {
	// Object is absent if there is none, or if Err is set.
	Object tree.Value
	Err    error
	// Watched is set when a change to the object will wake those that refer to it.
	Watched bool
}

// Lookup finds the object that a reference names.
type Lookup func(ctx context.Context, key Key, plural string) Target

// Resolver resolves the references of one object.
type Resolver struct {
	Kind      *parts.Kind
	Namespace string
	// Bound is set when the object's own resource exists, and Deleted when the object is being deleted.
	Bound, Deleted bool
	CrossNamespace bool
	Lookup         Lookup
}

// Result is a spec with its references taken out and their values put in.
type Result struct {
	Desired tree.Value
	Targets []Key
	// Held lists the top-level fields that lack a value, and Waiting says why.
	Held    []tree.Path
	Waiting []string
	// Deferred lists those of Held that wait only for objects which wait for this one. A create goes without them.
	Deferred []tree.Path
	// Pending holds what stands in Desired for the waiting references of lists that grant access.
	// Those lists are not held, so that one missing target does not keep other access open.
	Pending []string
	// Unready holds the values that are not to be put to use yet, since their targets are not Ready.
	Unready []plan.Unready
	// Poll is set when no watch will tell that a wait is over.
	Poll bool
	// Leaving holds the values of targets that are being deleted.
	Leaving []string
}

// Resolve resolves all that it can. An error is a fault in the spec.
func (r Resolver) Resolve(ctx context.Context, desired tree.Value) (Result, error) {
	var result Result
	faults := []error{checkRivals(r.Kind.References, desired)}
	for _, reference := range r.Kind.References {
		parentPath, name := reference.Field.Split()
		desired = desired.Update(parentPath, func(parent tree.Value) tree.Value {
			field, literal := parent.Field(name), parent.Field(reference.Into)
			if !field.Exists() {
				return parent
			}
			parent = parent.WithField(name, tree.Value{})
			if !field.IsList() {
				if !literal.IsZero() {
					faults = append(faults, fmt.Errorf("%s and %s are both set; keep one", reference.Field, parentPath.Child(reference.Into)))
				}
				value, err := r.follow(ctx, reference, field, &result)
				faults = append(faults, err)
				return parent.WithField(reference.Into, value)
			}
			values := literal.Items()
			for _, item := range field.Items() {
				value, err := r.follow(ctx, reference, item, &result)
				if faults = append(faults, err); value.Exists() && !slices.ContainsFunc(values, value.Equal) {
					values = append(values, value)
				}
			}
			return parent.WithField(reference.Into, tree.List(values...))
		})
	}
	result.Desired = desired
	return result, errors.Join(faults...)
}

// follow returns one reference's value; absent, with the cause in result, if it has to wait.
func (r Resolver) follow(ctx context.Context, reference parts.Reference, ref tree.Value, result *Result) (tree.Value, error) {
	key := Key{Service: reference.Service, Kind: reference.Kind, Namespace: ref.Get("from.namespace").Text(), Name: ref.Get("from.name").Text()}
	parentPath, _ := reference.Field.Split()
	field := parentPath.Child(reference.Into).Top()
	switch {
	case key.isUnresolved():
		// The substitution says what it waits for.
		return r.wait(field, tree.Value{}, result), nil
	case key.Name == "":
		return tree.Value{}, fmt.Errorf("%s needs from.name", reference.Field)
	case key.Namespace == "":
		key.Namespace = r.Namespace
	case key.Namespace != r.Namespace && !r.CrossNamespace:
		return tree.Value{}, fmt.Errorf("%s names the namespace %q; references stay in their own unless --enable-cross-namespace is set",
			reference.Field, key.Namespace)
	}
	result.Targets = append(result.Targets, key)
	target := r.Lookup(ctx, key, reference.Plural)
	value, seen := ValueAt(target.Object, reference.From), summarize(target.Object)
	// An edit that leaves the target Ready wakes nobody, so it is polled.
	outdated := reference.NeedsReady && isOutdated(target.Object)
	unready := reference.NeedsReady && (!seen.ready || outdated)
	result.Poll = result.Poll || outdated || unready && !target.Watched

	var obstacle string
	switch {
	case target.Err != nil:
		obstacle = "cannot be read: " + target.Err.Error()
	case !target.Object.Exists():
		obstacle = "does not exist"
	case seen.deleting:
		obstacle = "is being deleted"
		if value.Exists() {
			result.Leaving = append(result.Leaving, value.Text())
		}
		if r.Deleted && !value.IsZero() {
			// The target waits for this object, which may need the value to let go of it.
			return value, nil
		}
	case !seen.ready && !r.canDoWithoutReady(field, seen), unready && !r.Bound && r.neededToCreate(field):
		obstacle = "is not Ready"
	case value.IsZero():
		obstacle = "has no " + string(reference.From)
	default:
		if unready {
			result.Unready = append(result.Unready, plan.Unready{Field: field, Value: value.Text(), Target: key.String()})
		}
		return value, nil
	}
	result.Waiting = append(result.Waiting, fmt.Sprintf("%s waits for %s, which %s", reference.Field, key, obstacle))
	result.Poll = result.Poll || !target.Watched
	// The status of a target that has no resource may still show an earlier one's value.
	if !seen.deleting {
		value = tree.Value{}
	}
	return r.wait(field, value, result), nil
}

// wait holds a field, or in a list that waits by item returns what stands for the one item.
func (r Resolver) wait(field tree.Path, last tree.Value, result *Result) tree.Value {
	if !r.waitsByItem(field) {
		result.Held = append(result.Held, field)
		return tree.Value{}
	}
	if last.IsZero() {
		last = tree.String(plan.Unresolved)
	}
	result.Pending = append(result.Pending, last.Text())
	return last
}

// ValueAt returns a field of a target as the objects that name it take it.
func ValueAt(object tree.Value, path tree.Path) tree.Value {
	parsed, err := substitution.ParseFieldPath(string(path))
	if err != nil {
		return tree.Value{}
	}
	return parsed.Read(object)
}

// waitsByItem reports whether a reference in a list holds up only its own item.
func (r Resolver) waitsByItem(field tree.Path) bool {
	return !r.neededToCreate(field) && slices.ContainsFunc(r.Kind.Updates, func(update parts.Update) bool {
		collection, ok := update.(*parts.Collection)
		return ok && collection.Field == field && (collection.GrantsAccess || collection.Separable)
	})
}

func (r Resolver) neededToCreate(field tree.Path) bool {
	if r.Kind.TagsAtCreate() && slices.Contains(r.Kind.Tagging.Fields, field) {
		return true
	}
	return slices.ContainsFunc(r.Kind.Fields, func(f parts.Field) bool { return f.Path == field && f.AtCreate })
}

// canDoWithoutReady reports whether it is enough that the target's resource exists. Objects in
// a cycle could otherwise never become Ready, an edit to a target would unsettle its users, and one
// setting that AWS will not take would keep them from being made.
func (r Resolver) canDoWithoutReady(field tree.Path, target summary) bool {
	return target.usable && (r.Bound || !r.neededToCreate(field) || target.waiting || target.standstill)
}

// isOutdated reports whether an object's status is of an earlier spec. ACK's controllers do not say.
func isOutdated(object tree.Value) bool {
	observed := object.Get("status.observedGeneration")
	return observed.Exists() && !observed.Equal(object.Get("metadata.generation"))
}

// SelectorOf returns the IAMRoleSelector that an object names; empty if it names none.
func SelectorOf(object tree.Value) string {
	return object.Get("metadata.annotations").Field(core.AnnotationRoleSelector).Text()
}

// summary is what a reference depends on in its target, besides the value.
type summary struct {
	ready, usable, waiting, standstill, deleting bool
}

func summarize(object tree.Value) summary {
	s := summary{usable: !object.Get("status.ownership.usable").IsZero(), deleting: object.Get("metadata.deletionTimestamp").Exists()}
	s.standstill = record.AtStandstill(object)
	for _, condition := range object.Get("status.conditions").Items() {
		// ACK's controllers set this one too, so the target may be one of theirs.
		if condition.Field("type").Text() == string(core.ConditionResourceSynced) {
			s.ready = condition.Field("status").Text() == "True"
			s.waiting = condition.Field("reason").Text() == outcome.ReasonWaitingForReference
		}
	}
	return s
}
