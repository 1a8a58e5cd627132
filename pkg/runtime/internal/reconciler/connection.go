package reconciler

import (
	"context"
	"time"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/exports"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// connect carries out spec.connection before the outcome is stored, so that whoever has waited for
// Ready finds the details. It changes the outcome only to keep an object whose details cannot go.
func (p *pass) connect(ctx context.Context, outcome engine.Outcome) engine.Outcome {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTimeout)
	defer cancel()
	if isReadOnly(p.object) && outcome.Phase == engine.Synced && tree.Of(p.object).Get("spec.connection").Exists() {
		// An observer has no finalizer otherwise, and its details would outlive it.
		if err := p.saveAnnotation(ctx, p.state.Record); err != nil {
			return kubernetesFailure("preparing to publish the connection details", err)
		}
	}
	publisher := &exports.Publisher{Live: p.manager.GetAPIReader(), Writer: p.manager.GetClient(), Targets: p.Options.ExportTargets, Owner: p.object}
	switch {
	case outcome.Phase == engine.Released:
		if err := publisher.Withdraw(ctx); err != nil {
			events := outcome.Events
			outcome = kubernetesFailure("removing the connection details", err)
			outcome.Events = events
		}
	case p.object.GetDeletionTimestamp() == nil:
		var status tree.Value
		if outcome.Phase == engine.Synced && tree.Of(p.object).Get("spec.connection").Exists() {
			status, _ = encodeState(p.state, nil, p.generation) // Saving the status reports the fault.
		}
		p.connection = publisher.Connect(ctx, p.kind, status)
		if p.connection.Failed() && p.connection.Message != find(p.storedConditions(), core.ConditionConnectionPublished).Message {
			outcome.Events = append(outcome.Events, engine.Event{Warning: true, Reason: p.connection.Reason, Message: p.connection.Message})
		}
	}
	if publisher.Owner != p.object {
		p.object, p.memory.written = publisher.Owner, publisher.Owner.GetResourceVersion()
	}
	return outcome
}

// connectionWait shortens a wait after a failure to publish, since no watch sees a target mended.
func (p *pass) connectionWait(wait time.Duration) time.Duration {
	switch {
	case p.connection.Stale:
		return shortestWait
	case p.connection.Failed():
		return min(wait, p.Options.TerminalRetry)
	}
	return wait
}

// offerToExports lets FieldExports take values from a kind.
func (s *Set) offerToExports(kind *parts.Kind) (err error) {
	if !s.Options.FieldExports {
		return nil
	}
	if s.exports == nil {
		if s.exports, err = exports.NewController(s.manager, s.Service, s.Options); err != nil {
			return err
		}
	}
	return s.exports.Follow(kind)
}
