package diagnosis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// The reasons that no controller gives. docs/troubleshooting.md explains each.
const (
	reasonMissing     = "Missing"
	reasonUnusable    = "Unusable"
	reasonNoCRD       = "NoCRD"
	reasonForbidden   = "Forbidden"
	reasonNotSeen     = "NotSeen"
	reasonOutdated    = "Outdated"
	reasonNoReport    = "NoReport"
	reasonTerminating = "Terminating"
	reasonNotSynced   = "NotSynced"
	reasonCycle       = "Cycle"
)

// newEntry says how an object stands by its own status.
func newEntry(kind Kind, stored *unstructured.Unstructured) *Entry {
	object, conditions := tree.Of(stored), report.Stored(stored)
	e := &Entry{
		Name:   Name{kind.Service, kind.Name, stored.GetNamespace(), stored.GetName()},
		object: object, kind: kind, Deleting: stored.GetDeletionTimestamp() != nil,
		ID:       cmp.Or(object.Get("status.awsID").Text(), object.Get("status.ackResourceMetadata.arn").Text()),
		Advisory: conditions.Find(core.ConditionAdvisory).Message,
	}
	observed, tracked, _ := unstructured.NestedInt64(stored.Object, "status", "observedGeneration")
	isOurs := func(finalizer string) bool { return strings.Contains(finalizer, sharedGroup) }
	switch finalizers := stored.GetFinalizers(); {
	case e.Deleting && !slices.ContainsFunc(finalizers, isOurs):
		e.set(Progressing, reasonTerminating,
			"its controller has let it go, and it waits for the finalizers "+some(finalizers))
		e.since(stored.GetDeletionTimestamp())
	case len(conditions) == 0:
		e.set(Unknown, reasonNotSeen, "no controller has reported on it")
		e.since(new(stored.GetCreationTimestamp()))
	case tracked && observed < stored.GetGeneration():
		change := "latest edit"
		if e.Deleting {
			change = "deletion"
		}
		e.set(Unknown, reasonOutdated, fmt.Sprintf("no controller has reported on its %s; before that it was %s",
			change, reasonOf(summary(conditions))))
	default:
		e.readConditions(conditions)
	}
	return e
}

func (e *Entry) set(state State, reason, message string) {
	e.State, e.Reason, e.Message = state, reason, message
}

func (e *Entry) since(moment *metav1.Time) {
	if moment != nil && !moment.IsZero() {
		e.Since = new(moment.UTC())
	}
}

func (e *Entry) readConditions(conditions report.Conditions) {
	main := summary(conditions)
	published := conditions.Find(core.ConditionConnectionPublished)
	isReady := main.Status == metav1.ConditionTrue &&
		(main.Type == core.ConditionReady || main.Type == core.ConditionResourceSynced)
	if isReady && published.Status == metav1.ConditionFalse {
		main, isReady = published, false
		main.Message = "the resource is Ready, and its connection details are not written: " + main.Message
	}
	e.since(main.LastTransitionTime)
	reason, message := reasonOf(main), main.Message
	if !oneWord.MatchString(main.Reason) {
		message = strings.Trim(message+": "+main.Reason, ": ")
	}
	switch {
	case isReady && e.Deleting:
		e.set(Unknown, reasonOutdated, "no controller has reported on its deletion")
	case isReady:
		e.set(Ready, outcome.ReasonSynced, "")
	case reason == outcome.ReasonWaitingForReference, e.Kind == fieldExport && reason == outcome.ReasonWaiting:
		e.set(Waiting, reason, message)
		e.waits = parseWaits(message + "; " + conditions.Find(core.ConditionReferencesResolved).Message)
	case reason == outcome.ReasonPaused, reason == outcome.ReasonPreview:
		e.set(Held, reason, message)
	case isFailing(conditions), main.Type == core.ConditionConnectionPublished && reason != outcome.ReasonWaiting:
		e.set(Failing, reason, message)
	default:
		e.set(Progressing, reason, message)
	}
	e.Message, e.Commands = e.splitCommands(e.Message)
}

// summary returns the condition that says most. Ours is always Ready. ACK's controllers spread the news over several.
func summary(conditions report.Conditions) core.Condition {
	ready := conditions.Ready()
	if ready.ObservedGeneration > 0 {
		return ready
	}
	resolved := conditions.Find(core.ConditionReferencesResolved)
	if resolved.Type != "" && resolved.Status != metav1.ConditionTrue {
		return resolved
	}
	for _, fault := range []core.ConditionType{core.ConditionTerminal, core.ConditionRecoverable} {
		if found := conditions.Find(fault); found.Status == metav1.ConditionTrue {
			return found
		}
	}
	if ready.Type != "" {
		return ready
	}
	return conditions.Find(core.ConditionResourceSynced)
}

var oneWord = regexp.MustCompile(`^[\w.]{1,64}$`)

// reasonOf makes up a reason where ACK gives none, or a sentence.
func reasonOf(condition core.Condition) string {
	switch {
	case condition.Type == core.ConditionReferencesResolved:
		return outcome.ReasonWaitingForReference
	case oneWord.MatchString(condition.Reason):
		return condition.Reason
	case condition.Type == core.ConditionTerminal, condition.Type == core.ConditionRecoverable:
		return strings.TrimPrefix(string(condition.Type), "ACK.")
	case condition.Status == metav1.ConditionTrue:
		return outcome.ReasonSynced
	}
	return reasonNotSynced
}

// isFailing allows for ACK, which leaves a fault's condition in place as False.
func isFailing(conditions report.Conditions) bool {
	return conditions.Find(core.ConditionTerminal).Status == metav1.ConditionTrue ||
		conditions.Find(core.ConditionRecoverable).Status == metav1.ConditionTrue
}
