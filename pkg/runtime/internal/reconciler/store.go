package reconciler

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/exports"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// SaveRecord implements engine.Store.
func (p *pass) SaveRecord(ctx context.Context, record plan.Record) error {
	if err := p.saveAnnotation(ctx, record); err != nil {
		return err
	}
	// The state was decoded from the same status, so this cannot fail.
	stored, _ := tree.Decode[map[string]string](tree.Of(p.object).Get("status.ownership.applied"))
	if !record.Doubts(*stored) {
		return nil
	}
	state := *p.state
	state.Record = record
	return p.saveStatus(ctx, &state, p.conditions(engine.Stop(engine.Progressing, engine.ReasonUpdating, "updating the resource")), false)
}

func (p *pass) saveAnnotation(ctx context.Context, record plan.Record) error {
	text := encodeRecord(record, p.defaults.paths()...)
	finalizers := p.object.GetFinalizers()
	if !slices.Contains(finalizers, p.finalizer()) {
		finalizers, p.addedFinalizer = append(finalizers, p.finalizer()), true
	} else if p.object.GetAnnotations()[annotationRecord] == text {
		return nil
	}
	return p.patchMetadata(ctx, finalizers, tree.Object().WithField(annotationRecord, tree.String(text)))
}

// SaveIntent implements engine.Store.
func (p *pass) SaveIntent(ctx context.Context, state *engine.State) error {
	if err := p.checkIntentIsNews(state.Ownership.Intent); err != nil {
		return err
	}
	conditions := p.conditions(engine.Stop(engine.Progressing, engine.ReasonCreating, "creating the resource"))
	if ready := p.storedReady(); ready.Reason == engine.ReasonAWSError && ready.ObservedGeneration == p.generation {
		// A create that keeps failing keeps showing why.
		conditions = p.storedConditions()
	}
	if err := p.saveStatus(ctx, state, conditions, true); err != nil {
		return err
	}
	if p.addedFinalizer && !state.Ownership.Bound && state.Ownership.CreatedAt == nil {
		p.memory.firstCreate = p
	}
	return p.checkNoOtherShareCreates(ctx, state)
}

func (p *pass) release(ctx context.Context) error {
	finalizers := slices.DeleteFunc(p.object.GetFinalizers(), func(name string) bool { return name == p.finalizer() })
	return p.patchMetadata(ctx, finalizers, tree.Value{})
}

func (p *pass) saveOutcome(ctx context.Context, outcome engine.Outcome) error {
	var recordErr error
	if p.state.MayExist() && p.object.GetDeletionTimestamp() == nil {
		recordErr = p.saveAnnotation(ctx, p.state.Record)
	}
	if err := p.saveStatus(ctx, p.state, p.conditions(outcome), false); err != nil {
		p.keepUnsaved()
		return err
	}
	p.memory.unsaved, p.memory.firstCreate = nil, nil
	return recordErr
}

// patchMetadata fails if the object has changed, since it replaces the list of finalizers whole.
func (p *pass) patchMetadata(ctx context.Context, finalizers []string, annotations tree.Value) error {
	var names []tree.Value
	for _, name := range finalizers {
		names = append(names, tree.String(name))
	}
	patch := tree.Object().
		With("metadata.resourceVersion", tree.String(p.object.GetResourceVersion())).
		With("metadata.finalizers", tree.List(names...)).
		With("metadata.annotations", annotations)
	patched := p.object.DeepCopy()
	if err := p.manager.GetClient().Patch(ctx, patched, client.RawPatch(types.MergePatchType, []byte(patch.JSON()))); err != nil {
		return fmt.Errorf("saving the finalizer: %w", err)
	}
	p.object, p.memory.written = patched, patched.GetResourceVersion()
	return nil
}

type patchOperation struct {
	Op    string     `json:"op"`
	Path  string     `json:"path"`
	Value tree.Value `json:"value"`
}

// statusAttempts bounds the writes of one status to an object that keeps changing.
const statusAttempts = 5

// saveStatus writes status if it differs. Unless locked, it succeeds on an object that has been
// edited meanwhile: what it says of the resource is no less true, and must not be lost.
func (p *pass) saveStatus(ctx context.Context, state *engine.State, conditions []core.Condition, locked bool) error {
	for attempt := 1; ; attempt++ {
		err := p.patchStatus(ctx, state, conditions, locked)
		if locked || !apierrors.IsConflict(err) || attempt == statusAttempts || !p.catchUp(ctx, state) {
			return err
		}
	}
}

// patchStatus fails if the object has changed.
func (p *pass) patchStatus(ctx context.Context, state *engine.State, conditions []core.Condition, locked bool) error {
	status, err := encodeState(state, conditions, p.generation)
	status = p.withReport(status).WithField("published", tree.Of(p.object).Get(exports.PathPublished))
	if err != nil || status.Equal(tree.Of(p.object).Field("status")) {
		return err
	}
	operations := []patchOperation{{"add", "/status", status}, {"replace", "/metadata/resourceVersion", tree.String(p.object.GetResourceVersion())}}
	patch, err := json.Marshal(operations)
	if err != nil {
		return err
	}
	patched := p.object.DeepCopy()
	if err := p.manager.GetClient().Status().Patch(ctx, patched, client.RawPatch(types.JSONPatchType, patch)); err != nil {
		// The write may have landed all the same.
		p.memory.written = "unknown"
		return fmt.Errorf("saving status: %w", err)
	}
	p.object, p.memory.written = patched, patched.GetResourceVersion()
	if locked && state.Ownership.Intent != nil && !tree.Of(patched).Get("status.ownership.intent").Exists() {
		return errors.New("the API server dropped status.ownership; apply the CRDs that came with this controller")
	}
	return nil
}
