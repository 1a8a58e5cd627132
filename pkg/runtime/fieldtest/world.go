package fieldtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxPasses ends a sync that keeps writing.
const maxPasses = 20

type call = exchange.Exchange[parts.Request, parts.Reply]

// world is one object and its resource, in an AWS that is always ready and shows each write at once.
type world struct {
	*subject
	// status adds to what AWS reports. unknown is a field that AWS does not learn from the create.
	status  tree.Value
	unknown tree.Path

	exists bool
	// stored has spec at its root.
	stored tree.Value
	tags   map[string]string
	record record.Record

	// The rest describes the apply that led here.
	before  *world
	object  tree.Value
	wire    *wire
	outcome outcome.Outcome
}

// apply returns the world once the engine has done what it can for an object.
func (w *world) apply(ctx context.Context, object tree.Value) *world {
	next := new(*w)
	next.before, next.object, next.wire, next.tags = w, object, &wire{replies: w.notes.Replies}, map[string]string{}
	maps.Copy(next.tags, w.tags)
	next.sync(ctx)
	return next
}

func (w *world) sync(ctx context.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			w.wire.writes, w.outcome = nil, outcome.New(outcome.Recoverable, "Panic", "%v", cause)
		}
	}()
	req, err := w.request(ctx, w.object)
	if err != nil {
		w.outcome = outcome.New(outcome.Terminal, outcome.ReasonInvalidSpec, "%v", err)
		return
	}
	client := w.service.NewClient(w.wire.config(), true)
	target := remote.Target{Account: account, Region: region, Partition: "aws", Session: oneClient{client}}
	e := engine.New(w.modelled(), engine.Config{Global: w.service.Global, Now: time.Now})
	var memory engine.Memory
	for range maxPasses {
		writes := len(w.wire.writes)
		e.Run(ctx, &cluster{req, target, &w.outcome}, &w.record, &memory)
		if w.outcome.Phase != outcome.Progressing || len(w.wire.writes) == writes {
			return
		}
	}
}

func (w *world) describe() string {
	return fmt.Sprintf("the object with %s is %s: %s", w.object.Field("spec").JSON(), w.outcome.Reason, w.outcome.Message)
}

// modelled returns the kind with its reads answered by the world, and its writes noted there.
func (w *world) modelled() *parts.Kind {
	kind := *w.kind
	kind.Read = &parts.Binding{Operation: kind.Read.Operation, Run: w.read}
	if kind.Find != nil {
		kind.Find = kind.Read
	}
	kind.Create = w.write(kind.Create, w.create)
	kind.Alternatives = slices.Clone(kind.Alternatives)
	for i, alternative := range kind.Alternatives {
		kind.Alternatives[i].Create = w.write(alternative.Create, w.create)
	}
	if kind.Tagging != nil {
		tagging := *kind.Tagging
		tagging.Read, tagging.Add, tagging.Remove = nil, w.write(tagging.Add, w.retag), w.write(tagging.Remove, w.retag)
		kind.Tagging = &tagging
	}
	kind.Updates = slices.Clone(kind.Updates)
	for i, update := range kind.Updates {
		take := func(x *call) { w.store(x.Desired, update.Paths()) }
		switch part := update.(type) {
		case *parts.Step:
			step := *part
			step.Read, step.Write, step.Delete = nil, w.write(part.Write, take), w.write(part.Delete, take)
			step.Finish = w.write(part.Finish, take)
			kind.Updates[i] = &step
		case *parts.Collection:
			collection := *part
			collection.Read, collection.Add, collection.Change = nil, w.write(part.Add, take), w.write(part.Change, take)
			collection.Remove = w.write(part.Remove, func(x *call) { w.removeItems(part.Field, x.Send.Get(part.Field)) })
			kind.Updates[i] = &collection
		}
	}
	return &kind
}

// write runs the real binding, and then has the world take its effect.
func (w *world) write(binding *parts.Binding, effect func(*call)) *parts.Binding {
	if binding == nil {
		return nil
	}
	wrapped := *binding
	wrapped.Run = func(ctx context.Context, x *call) error {
		writes := len(w.wire.writes)
		// A request that went out counts, even if the binding cannot do with its empty reply.
		err := binding.Run(ctx, x)
		if _, invalid := errors.AsType[*parts.InvalidError](err); invalid || err != nil && len(w.wire.writes) == writes {
			return err
		}
		effect(x)
		return w.read(ctx, x)
	}
	return &wrapped
}

func (w *world) read(_ context.Context, x *call) error {
	if !w.exists {
		return parts.ErrNotFound
	}
	x.Observed = w.stored.WithField("spec", merge(tree.Object(), w.stored.Field("spec")))
	for _, path := range w.kind.Handles {
		if path != parts.PathARN {
			x.Observed = x.Observed.With(path, tree.String("handle"))
		}
	}
	if lifecycle := w.kind.Lifecycle; lifecycle != nil && len(lifecycle.Ready) > 0 {
		x.Observed = x.Observed.With(lifecycle.State, tree.String(lifecycle.Ready[0]))
	}
	x.Observed = x.Observed.WithField("status", merge(merge(x.Observed.Field("status"), w.notes.Status.Value), w.status))
	arn := cmp.Or(w.notes.ARN, fmt.Sprintf("arn:aws:%s:%s:%s:resource", w.service.Name, region, account))
	x.Reply = parts.Reply{ARN: arn, ObservedTags: maps.Clone(w.tags)}
	return nil
}

func (w *world) create(x *call) {
	w.exists = true
	for _, policy := range w.kind.Fields {
		if policy.AtCreate {
			w.store(x.Desired, []tree.Path{policy.Path})
		}
	}
	if w.unknown != "" {
		w.stored = without(w.stored, w.unknown)
	}
	if w.kind.Tagging != nil && w.kind.Tagging.AtCreate {
		w.retag(x)
	}
}

func (w *world) store(desired tree.Value, paths []tree.Path) {
	for _, path := range paths {
		if !w.policyOf(path).WriteOnly {
			w.stored = w.stored.With(path, desired.Get(path))
		}
	}
}

func (w *world) retag(x *call) {
	maps.Copy(w.tags, x.Request.Tags)
	for _, key := range x.Request.TagKeys {
		delete(w.tags, key)
	}
}

func (w *world) removeItems(path tree.Path, removed tree.Value) {
	switch value := w.stored.Get(path); {
	case value.IsList():
		value = tree.List(slices.DeleteFunc(value.Items(), func(item tree.Value) bool { return slices.ContainsFunc(removed.Items(), item.Equal) })...)
		w.stored = w.stored.With(path, value)
	case w.policyOf(path).Map:
		for _, key := range removed.Keys() {
			value = value.WithField(key, tree.Value{})
		}
		w.stored = w.stored.With(path, value)
	case value.Equal(removed):
		w.stored = w.stored.With(path, tree.Value{})
	}
}
