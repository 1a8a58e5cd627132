package reconciler

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// The longest texts that the API server takes in an Event.
const maxEventNote, maxEventAction = 1024, 128

func (p *pass) storedConditions() []core.Condition {
	// The state was decoded from the same status, so this cannot fail.
	conditions, _ := tree.Decode[[]core.Condition](tree.Of(p.object).Get("status.conditions"))
	return *conditions
}

func (p *pass) storedReady() core.Condition { return find(p.storedConditions(), core.ConditionReady) }

var requestIDs = regexp.MustCompile(`(RequestID|HostID): [^,]*`)

// settledMessage keeps the stored message while a fault differs only in its request id, so that
// each retry does not cost a write and an Event.
func (p *pass) settledMessage(message string) string {
	stored := p.storedReady()
	if stored.ObservedGeneration == p.generation && requestIDs.ReplaceAllString(stored.Message, "") == requestIDs.ReplaceAllString(message, "") {
		return stored.Message
	}
	return message
}

func find(conditions []core.Condition, kind core.ConditionType) core.Condition {
	if index := slices.IndexFunc(conditions, func(c core.Condition) bool { return c.Type == kind }); index >= 0 {
		return conditions[index]
	}
	return core.Condition{}
}

// conditions describes an outcome, keeping the transition time of each that has not changed.
func (p *pass) conditions(outcome engine.Outcome) []core.Condition {
	stored := p.storedConditions()
	var conditions []core.Condition
	add := func(kind core.ConditionType, holds bool, reason, message string) {
		condition := core.Condition{Type: kind, Status: metav1.ConditionFalse, Reason: reason, Message: message, ObservedGeneration: p.generation}
		if holds {
			condition.Status = metav1.ConditionTrue
		}
		before := find(stored, kind)
		if condition.LastTransitionTime = before.LastTransitionTime; before.Status != condition.Status {
			condition.LastTransitionTime = new(metav1.Now())
		}
		conditions = append(conditions, condition)
	}
	add(core.ConditionReady, outcome.Phase == engine.Synced, outcome.Reason, outcome.Message)
	add(core.ConditionResourceSynced, outcome.Phase == engine.Synced, outcome.Reason, outcome.Message)
	switch outcome.Phase {
	case engine.Terminal:
		add(core.ConditionTerminal, true, outcome.Reason, outcome.Message)
		add(core.ConditionStalled, true, outcome.Reason, outcome.Message)
	case engine.Recoverable:
		add(core.ConditionRecoverable, true, outcome.Reason, outcome.Message)
	}
	if p.hasAdopted() {
		add(core.ConditionAdopted, true, "Adopted", "the resource existed before this object")
	}
	if p.connection.Reason != "" {
		add(core.ConditionConnectionPublished, p.connection.Done(), p.connection.Reason, p.connection.Message)
	}
	if p.choice.Selector != "" {
		add(core.ConditionIAMRoleSelected, true, "Selected", "the IAMRoleSelector "+p.choice.Selector+" gives the role "+p.choice.Role.ARN)
	}
	if len(outcome.Advisories) > 0 {
		add(core.ConditionAdvisory, true, "Advisory", strings.Join(outcome.Advisories, "; "))
	}
	switch {
	case len(p.references.Targets) == 0, p.object.GetDeletionTimestamp() != nil:
	case len(p.references.Waiting) > 0:
		add(core.ConditionReferencesResolved, false, engine.ReasonWaitingForReference, strings.Join(p.references.Waiting, "; "))
	default:
		add(core.ConditionReferencesResolved, true, "Resolved", "every reference has its value")
	}
	if outcome.Reason == reasonPaused {
		// A pause looks at nothing, so these stay as they were last seen.
		kept := []core.ConditionType{core.ConditionConnectionPublished, core.ConditionIAMRoleSelected, core.ConditionReferencesResolved}
		conditions = append(conditions, slices.DeleteFunc(stored, func(c core.Condition) bool { return !slices.Contains(kept, c.Type) })...)
	}
	return conditions
}

// count puts the object in the metrics under its stored Ready condition.
func (p *pass) count() {
	ready := p.storedReady()
	p.memory.presence.Set(p.kind.Name, ready.Status == metav1.ConditionTrue, ready.Reason)
}

// announce logs what happened and records it as Events. A fault is announced when it is news.
func (p *pass) announce(ctx context.Context, outcome engine.Outcome) {
	events := outcome.Events
	faulty := outcome.Phase == engine.Terminal || outcome.Phase == engine.Recoverable
	if faulty && outcome.Message != p.storedReady().Message && !apierrors.IsConflict(outcome.Err) {
		events = append(events, engine.Event{Warning: true, Reason: outcome.Reason, Message: outcome.Message})
	}
	for _, event := range events {
		log.FromContext(ctx).Info(event.Reason, "detail", event.Message)
		if !event.LogOnly {
			p.record(event)
		}
	}
}

func (p *pass) warn(reason, message string) {
	p.record(engine.Event{Warning: true, Reason: reason, Message: message})
}

func (p *pass) record(event engine.Event) {
	eventType, message := corev1.EventTypeNormal, event.Message
	if event.Warning {
		eventType = corev1.EventTypeWarning
	}
	if len(message) > maxEventNote {
		const more = "... (see status)"
		message = strings.ToValidUTF8(message[:maxEventNote-len(more)], "") + more
	}
	p.events.Eventf(p.object, nil, eventType, event.Reason, cut(cmp.Or(event.Action, "Reconcile"), maxEventAction), "%s", message)
}
