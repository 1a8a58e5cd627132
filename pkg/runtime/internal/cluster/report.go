package cluster

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/exports"
	"github.com/ackord/ackord/pkg/runtime/internal/lease"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/store"
)

// saveTimeout bounds the last writes of a pass, which are made even during shutdown.
const saveTimeout = 10 * time.Second

// Ending is how a pass ended in Kubernetes.
type Ending struct {
	engine.Result
	// SaveFault is why the result could not be stored.
	SaveFault error
	// Connection is how publishing the connection details went.
	Connection exports.Result
	// MayVanish is set from an object's first intent until a later write shows that it has outlived its create.
	// The API server carries out a delete that began before the finalizer was added, even after intent is stored.
	MayVanish bool
}

// Report implements engine.Cluster.
func (o *Object) Report(ctx context.Context, result engine.Result) {
	o.Ending.Result = result
	// What a deposed leader saw may be long out of date. All that it stores is news of the resource.
	deposed := errors.Is(context.Cause(ctx), lease.ErrLost)
	if deposed && o.Record.Snapshot().Equal(record.SnapshotOf(o.Latest())) || ctx.Err() != nil && o.learnedNothing(result.Outcome) {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTimeout)
	defer cancel()
	wrongCRD := o.isUnderWrongCRD() && result.Phase != outcome.Released
	if wrongCRD && o.mustStayUnwritten(ctx) {
		o.announce(ctx, outcome.Warning(result.Reason, "%s", result.Message))
		return
	}
	halted := deposed || wrongCRD || result.Reason == outcome.ReasonPaused || o.request.Faults.Mode != nil
	ending := o.withPreviewAdvice(result.Outcome)
	if !halted {
		ending = o.publishConnection(ctx, ending)
	}
	stored := report.Stored(o.Latest())
	ending.Message = stored.Steady(ending.Message, o.generation)
	o.announce(ctx, ending.Events...)
	if ending.Phase.IsFault() && !apierrors.IsConflict(ending.Err) {
		fault := outcome.Warning(ending.Reason, "%s", ending.Message)
		fault.Repeats = ending.Message == stored.Ready().Message
		o.announce(ctx, fault)
	}

	status := o.status(ending)
	if !halted {
		status.Preview, status.Handled = o.preview(result), report.Cut(o.request.ReconcileNow, report.MaxValueSize)
	}
	o.Ending.Outcome, o.Ending.SaveFault = ending, o.save(ctx, ending, status)
	if apierrors.IsConflict(o.Ending.SaveFault) {
		o.memory.Store.Doubt()
	}
}

// learnedNothing reports whether a pass that shutdown cut short has no grounds to unsay Ready.
func (o *Object) learnedNothing(ending outcome.Outcome) bool {
	ready := report.Stored(o.Latest()).Ready()
	return ending.Phase == outcome.Recoverable && len(ending.Events) == 0 &&
		ready.Reason == outcome.ReasonSynced && ready.ObservedGeneration == o.generation
}

func (o *Object) withPreviewAdvice(ending outcome.Outcome) outcome.Outcome {
	switch {
	case ending.Reason != outcome.ReasonPreview:
	case o.Options.DryRun:
		ending.Message += "; it waits because the controller runs with --dry-run"
	default:
		ending.Message += "; to go ahead, remove the annotation " + annotation.Preview + "." +
			o.request.Commands.Remove("To do so", annotation.Preview)
	}
	return ending
}

func (o *Object) preview(result engine.Result) *core.Preview {
	switch {
	case result.Withheld != nil:
		return report.Preview(result.Withheld)
	case o.request.Preview && (result.Phase == outcome.Synced || result.Phase == outcome.Held):
		return report.NoChange()
	}
	return nil
}

func (o *Object) status(ending outcome.Outcome) store.Report {
	findings := report.Findings{
		Outcome: ending, Generation: o.generation, Adopted: o.Record.HasAdopted(), Connection: o.Ending.Connection, Role: o.role,
	}
	if !o.deleting() {
		findings.References = o.request.References
	}
	return store.Report{Generation: o.generation, Conditions: report.Stored(o.Latest()).Next(findings)}
}

func (o *Object) save(ctx context.Context, ending outcome.Outcome, status store.Report) error {
	switch {
	case ending.Phase == outcome.Released:
		return o.store.Release(ctx)
	case apierrors.IsConflict(ending.Err):
		// The object changed under the pass, which is no fault to report.
		o.store.KeepUnsaved(o.Record)
		return ending.Err
	}
	var annotationFault error
	if o.Record.MayExist() && !o.deleting() {
		annotationFault = o.store.SaveAnnotations(ctx, o.Record)
	}
	if err := o.store.SaveStatus(ctx, o.Record, status); err != nil {
		o.store.KeepUnsaved(o.Record)
		return err
	}
	o.store.KeepUnsaved(nil)
	o.Ending.MayVanish = false
	return annotationFault
}

func (o *Object) announce(ctx context.Context, happened ...outcome.Event) {
	for _, event := range happened {
		// With no resource version, a repeat is counted whatever has been written to the object since.
		object := o.Latest()
		regarding := &corev1.ObjectReference{
			APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Namespace: object.GetNamespace(), Name: object.GetName(), UID: object.GetUID(),
		}
		if o.request != nil && o.request.Deletion != nil && o.request.Deletion.GoingNamespace != nil {
			// A namespace that is going refuses Events. Those about the Namespace itself are kept in "default".
			going := o.request.Deletion.GoingNamespace
			regarding = &corev1.ObjectReference{APIVersion: "v1", Kind: "Namespace", Name: object.GetNamespace(), UID: going.GetUID()}
			event.Message = object.GetKind() + " " + object.GetName() + ": " + event.Message
		}
		report.Announce(ctx, o.Events, regarding, event)
	}
}
