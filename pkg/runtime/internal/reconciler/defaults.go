package reconciler

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

const reasonInvalidDefaults = "InvalidDefaults"

// defaulting is the administrator's defaults that a pass works with.
type defaulting struct {
	engine.Defaults
	// lost lists the fields whose defaults went with the object's status. They are left as AWS has them.
	lost []tree.Path
}

func (d *defaulting) fill(desired tree.Value) tree.Value {
	return defaults.Values(d.Values).Fill(desired)
}

func (d *defaulting) lostIn(field tree.Path) bool {
	return slices.ContainsFunc(d.lost, func(path tree.Path) bool { return path.Within(field) })
}

func (d *defaulting) paths() []tree.Path {
	paths := slices.AppendSeq(slices.Clone(d.lost), maps.Keys(d.Values))
	slices.Sort(paths)
	return paths
}

// storedDefaults returns those that the resource was created with, for the fields that spec still leaves out.
func (p *pass) storedDefaults() *defaulting {
	object := tree.Of(p.object)
	stored := &defaulting{Defaults: engine.Defaults{Values: defaults.Values(p.state.Defaults).LeftOutOf(p.kind, object)}}
	var record recordAnnotation
	_ = json.Unmarshal([]byte(p.object.GetAnnotations()[annotationRecord]), &record) // Missing or mangled: nothing is known to be lost.
	var lost []string
	for _, path := range record.Defaulted {
		if !stored.Values[path].Exists() && !defaults.IsSet(p.kind, object, path) {
			lost = append(lost, string(path))
		}
	}
	if len(lost) > 0 {
		// Users can write the annotation, so it can do no more than ignore-field-drift does.
		stored.lost, _ = ignoredFields(strings.Join(lost, ","), p.kind)
	}
	return stored
}

// syncWithDefaults gives a new resource the current defaults, and any other those that it was created with.
// Only a read of AWS tells which this is, so it starts with the likelier.
func (p *pass) syncWithDefaults(ctx context.Context) engine.Outcome {
	p.defaultsSource.Forget(p.self())
	stored := *p.defaults
	neverCreates := isReadOnly(p.object) || p.object.GetAnnotations()[engine.AdoptionPolicyAnnotation] == string(engine.Adopt)
	// An unconfirmed create may have made the resource, so it is repeated with the same values.
	if neverCreates || p.state.Ownership.Intent != nil || !p.Options.EnableDefaults && len(stored.paths()) == 0 {
		return p.sync(ctx)
	}
	asExisting := func() engine.Outcome {
		stored.Premise, p.defaults = engine.Exists, &stored
		return p.sync(ctx)
	}
	likelyExists := p.state.Ownership.Bound || len(stored.lost) > 0
	if likelyExists {
		if outcome := asExisting(); !errors.Is(outcome.Err, engine.ErrWrongPremise) {
			return outcome
		}
	}
	current, err := p.currentDefaults(ctx)
	if err == nil {
		p.defaults = &defaulting{Defaults: engine.Defaults{Values: current}}
		if likelyExists || len(current) > 0 {
			p.defaults.Premise = engine.Absent
		}
		if outcome := p.sync(ctx); !errors.Is(outcome.Err, engine.ErrWrongPremise) {
			return outcome
		}
		return asExisting()
	}
	if likelyExists {
		return defaultsFailure(err)
	}
	// The fault blocks only a create: the object may yet find or adopt its resource.
	switch outcome := asExisting(); {
	case errors.Is(outcome.Err, engine.ErrWrongPremise):
		return defaultsFailure(err)
	case outcome.Reason == engine.ReasonInvalidSpec && !p.state.MayExist():
		// What spec lacks may be among the defaults.
		failure := defaultsFailure(err)
		failure.Message += "; without them, " + outcome.Message
		return failure
	default:
		return outcome
	}
}

func (p *pass) currentDefaults(ctx context.Context) (defaults.Values, error) {
	if !p.Options.EnableDefaults {
		return nil, nil
	}
	values, err := p.defaultsSource.Current(ctx, p.self(), p.kind)
	return values.LeftOutOf(p.kind, tree.Of(p.object)), err
}

func defaultsFailure(err error) engine.Outcome {
	if errors.Is(err, defaults.ErrInvalid) {
		return engine.Stop(engine.Terminal, reasonInvalidDefaults, "%v", err)
	}
	return kubernetesFailure("finding the administrator's defaults", err)
}
