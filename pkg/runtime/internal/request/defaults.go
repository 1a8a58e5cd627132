package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// A new resource takes the administrator's current defaults, and any other keeps those that it was
// created with. Only a read of AWS tells which this is.

// SpecFor returns the spec for a resource that a read has shown to exist, or to be absent.
func (r *Request) SpecFor(ctx context.Context, exists bool) (Spec, error) {
	switch {
	case r.Deletion != nil:
		return r.Spec, nil
	case exists || r.forNew == nil:
		return r.Spec, invalid(r.specFault)
	}
	r.forNew.build(ctx)
	return r.forNew.spec, cmp.Or(defaultsFailure(r.forNew.defaultsFault), invalid(r.forNew.fault))
}

// LikelySpec returns the spec to make that read with.
func (r *Request) LikelySpec(ctx context.Context) (Spec, error) {
	if r.forNew == nil || !r.forNew.likely {
		return r.SpecFor(ctx, true)
	}
	switch r.forNew.build(ctx); {
	case r.forNew.defaultsFault == nil:
		return r.SpecFor(ctx, false)
	case r.specFault != nil:
		// What spec lacks may be among the defaults.
		return r.Spec, defaultsFailure(fmt.Errorf("%w; without them, %w", r.forNew.defaultsFault, r.specFault))
	}
	// The fault blocks only a create: the object may yet find or adopt its resource.
	return r.Spec, nil
}

// newSpec is the spec of a resource that has yet to be created. It costs a read, so it is built when first needed.
type newSpec struct {
	builder *specBuilder
	names   substituter
	written tree.Value
	// likely is set when the resource probably does not exist.
	likely bool

	built                bool
	spec                 Spec
	fault, defaultsFault error
}

func (n *newSpec) build(ctx context.Context) {
	if n.built {
		return
	}
	n.built = true
	var current defaults.Values
	if n.builder.Options.EnableDefaults {
		current, n.defaultsFault = n.builder.cluster.Defaults(ctx)
	}
	current, err := n.names.expandDefaults(ctx, current.LeftOutOf(n.builder.Kind, n.written))
	n.defaultsFault = cmp.Or(n.defaultsFault, err)
	n.spec, n.fault = n.builder.build(ctx, current, nil)
}

// storedDefaults returns those that the resource was created with, for the fields that spec still
// leaves out, and the fields whose defaults went with the object's status.
func storedDefaults(kind *parts.Kind, written tree.Value, rec *record.Record) (defaults.Values, []tree.Path) {
	values := defaults.Values(rec.Defaults).LeftOutOf(kind, written)
	var names []string
	for _, path := range rec.Defaulted {
		if !values[path].Exists() && !defaults.IsSet(kind, written, path) {
			names = append(names, string(path))
		}
	}
	// Users can write the list, so it can do no more than ignore-field-drift does.
	lost, _ := annotation.ParseFieldList(strings.Join(names, ","), kind)
	return values, lost
}

func defaultsFailure(err error) error {
	if errors.Is(err, defaults.ErrInvalid) {
		return outcome.Stop(outcome.Terminal, outcome.ReasonInvalidDefaults, "%v", err)
	}
	if outcome.IsStop(err) {
		return err
	}
	return outcome.KubernetesError("finding the administrator's defaults", err)
}
