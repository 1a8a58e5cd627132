package cluster

import (
	"context"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/store"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// The wait for a racing delete is a multiple of what our own write took, since a busy API server slows both.
const (
	racingDeleteFactor   = 3
	shortestRacingDelete = 200 * time.Millisecond
	longestRacingDelete  = 2 * time.Second
)

// saveAnnotations waits after it has added the finalizer to an object with no resource. The API server carries
// out a delete that began before that write. The wait lets it land, so that storing intent fails and nothing is made.
func (o *Object) saveAnnotations(ctx context.Context, rec *record.Record) error {
	guarded, began := record.IsFinalized(o.Latest()), time.Now()
	if err := o.store.SaveAnnotations(ctx, rec); err != nil || guarded || rec.MayExist() {
		return err
	}
	select {
	case <-time.After(min(max(racingDeleteFactor*time.Since(began), shortestRacingDelete), longestRacingDelete)):
		return nil
	case <-ctx.Done():
		return outcome.KubernetesError("saving the finalizer", ctx.Err())
	}
}

// SaveApplied implements engine.Store.
func (o *Object) SaveApplied(ctx context.Context, rec *record.Record) error {
	if err := o.saveAnnotations(ctx, rec); err != nil || !rec.Applied.Doubts(record.Applied{}) {
		return err
	}
	if stored, err := record.Read(o.Latest(), o.Kind.Kind); err == nil && !rec.Applied.Doubts(stored.Applied) {
		return nil
	}
	return o.store.SaveStatus(ctx, rec, o.meanwhile(outcome.ReasonUpdating, "updating the resource"))
}

// SaveIntent implements engine.Store.
func (o *Object) SaveIntent(ctx context.Context, rec *record.Record) error {
	status, stored := o.meanwhile(outcome.ReasonCreating, "creating the resource"), report.Stored(o.Latest())
	if ready := stored.Ready(); ready.Reason == outcome.ReasonAWSError && ready.ObservedGeneration == o.generation {
		status.Conditions = stored // A create that keeps failing keeps showing why.
	}
	if err := o.store.SaveIntent(ctx, rec, status); err != nil {
		return err
	}
	o.Ending.MayVanish = o.isNew && !rec.Bound && rec.CreatedAt == nil
	return o.checkNoOtherShareCreates(ctx, rec)
}

// checkNoOtherShareCreates follows a stored intent, so that of two objects with one name at least one
// sees the other's. With no tag to tell whose the resource is, both would take it for theirs.
func (o *Object) checkNoOtherShareCreates(ctx context.Context, rec *record.Record) error {
	if kind := o.Kind.Kind; o.Options.WatchSelector == nil || kind.AlwaysTagged() || !kind.Named() || rec.Bound {
		return nil
	}
	holder, err := o.Holder(ctx, identity.Resource{
		Account: rec.Location.OwnerAccountID, Region: rec.Location.Region, Fields: rec.Identity,
	})
	if holder != "" {
		return outcome.Stop(outcome.Recoverable, outcome.ReasonKubernetesError, "%s has, or is creating, a resource of this name", holder)
	}
	return err
}

// SaveAdoption implements engine.Store.
func (o *Object) SaveAdoption(ctx context.Context, rec *record.Record, changes map[tree.Path]tree.Value) error {
	before := tree.Of(o.Latest())
	after := withChanges(before, changes, o.Kind.Kind.References)
	for name, text := range rec.Write().Annotations {
		after = after.With("metadata.annotations", after.Get("metadata.annotations").WithField(name, tree.String(text)))
	}
	if after.Equal(before) {
		return nil
	}
	// Admission freezes the identity while status locates a resource, as a read-only object's does.
	if before.Get("status.ackResourceMetadata").Exists() {
		if err := o.store.SaveStatusIfUnchanged(ctx, o.Record, o.meanwhile(outcome.ReasonAdopting, "adopting the resource")); err != nil {
			return err
		}
	}
	err := o.store.SaveSpec(ctx, after)
	o.generation = o.Latest().GetGeneration()
	return err
}

// withChanges replaces fields of an object's spec, and drops the references that stood for them.
func withChanges(object tree.Value, changes map[tree.Path]tree.Value, references []parts.Reference) tree.Value {
	for _, reference := range references {
		parent, _ := reference.Field.Split()
		if _, changed := changes[parent.Child(reference.Into)]; changed {
			object = object.With(reference.Field, tree.Value{})
		}
	}
	for path, value := range changes {
		if value.Exists() {
			// What AWS has is text, even where it looks like a substitution.
			alone := tree.Object().With(substitution.Declarations, object.Get(substitution.Declarations)).With(path, value)
			object = object.With(path, substitution.Escape(alone).Get(path))
		} else {
			object = object.Without(path)
		}
	}
	return object
}

// meanwhile returns the status of a pass that is under way.
func (o *Object) meanwhile(reason, message string) store.Report {
	return o.status(outcome.Outcome{Phase: outcome.Progressing, Reason: reason, Message: message})
}
