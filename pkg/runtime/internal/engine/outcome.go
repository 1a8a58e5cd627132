package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Phase says what the caller should do next.
type Phase int

// The phases.
const (
	// Synced means that a read showed no difference.
	Synced Phase = iota
	// Progressing means that AWS is at work, and should be polled.
	Progressing
	// Recoverable means a fault that may pass.
	Recoverable
	// Terminal means a fault that probably needs a person.
	Terminal
	// Released means that the object has no resource left, and can go.
	Released
	// Held means that the user has asked for nothing to be written.
	Held
)

// The reasons of the Ready condition.
const (
	ReasonSynced              = "Synced"
	ReasonCreating            = "Creating"
	ReasonAdopting            = "Adopting"
	ReasonNotFound            = "NotFound"
	ReasonUpdating            = "Updating"
	ReasonDeleting            = "Deleting"
	ReasonBusy                = "Busy"
	ReasonFailed              = "Failed"
	ReasonNotOwned            = "NotOwned"
	ReasonInvalidSpec         = "InvalidSpec"
	ReasonUnsupported         = "Unsupported"
	ReasonAWSError            = "AWSError"
	ReasonKubernetesError     = "KubernetesError"
	ReasonDeletionBlocked     = "DeletionBlocked"
	ReasonDifferencePersists  = "DifferencePersists"
	ReasonCreateUnconfirmed   = "CreateUnconfirmed"
	ReasonTargetChanged       = "TargetChanged"
	ReasonPreview             = "Preview"
	ReasonWaiting             = "Waiting"
	ReasonWaitingForReference = "WaitingForReference"
)

// Outcome is the result of a run.
type Outcome struct {
	Phase           Phase
	Reason, Message string
	// InUse is set when AWS refused a delete because something depends on the resource.
	InUse bool
	// Foreseen is set when a check found the resource in use, and AWS was not asked.
	Foreseen bool
	// Drained is set when items were removed to make way for a delete.
	Drained bool
	// Repaired is set when a change or a deletion outside Kubernetes was undone.
	Repaired bool
	// Withheld is what a preview or the gate kept the run from doing; nil if nothing.
	Withheld *Proposal
	// Err is the error behind a fault, if there was one.
	Err        error
	Advisories []string
	Events     []Event
}

// Event is something that happened during a run.
type Event struct {
	Warning bool
	// LogOnly spares Kubernetes a write for what status says too.
	LogOnly         bool
	Reason, Message string
	// Action, if set, keeps Kubernetes from counting the event as a repeat of another with the same reason.
	Action string
}

// Stop returns an outcome with a formatted message.
func Stop(phase Phase, reason, format string, args ...any) Outcome {
	return Outcome{Phase: phase, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Failure classifies the errors of AWS calls. The whole is terminal only if each one is.
func Failure(errs ...error) Outcome {
	outcome := Outcome{Phase: Terminal, Reason: ReasonAWSError, Err: errors.Join(errs...)}
	var messages []string
	for _, err := range errs {
		messages = append(messages, err.Error())
		if isInvalid(err) {
			outcome.Reason = ReasonInvalidSpec
		} else if _, failed := errors.AsType[taskError](err); failed {
			outcome.Reason = ReasonFailed
		} else if !awserr.Terminal(err) {
			outcome.Phase = Recoverable
		}
	}
	outcome.Message = strings.Join(messages, "; ")
	if !slices.ContainsFunc(errs, func(err error) bool { return !isWait(err) }) {
		return Stop(Progressing, ReasonWaiting, "%s", outcome.Message)
	}
	return outcome
}

func isWait(err error) bool {
	_, ok := errors.AsType[*parts.WaitError](err)
	return ok
}

func isInvalid(err error) bool {
	_, invalid := errors.AsType[*parts.InvalidError](err)
	return invalid
}

func storeFailure(err error) Outcome {
	return Outcome{Phase: Recoverable, Reason: ReasonKubernetesError, Message: err.Error(), Err: err}
}

func (r *run) note(warning bool, reason, format string, args ...any) {
	r.events = append(r.events, Event{Warning: warning, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

// finish attaches the run's events, and hides sensitive values that AWS may have quoted.
func (r *run) finish(outcome Outcome) Outcome {
	outcome.Events, outcome.Withheld = r.events, r.withheld
	for _, field := range r.kind.Fields {
		if !field.Sensitive || field.Secret {
			continue
		}
		for _, secret := range tree.List(r.job.Desired.Select(field.Path)...).Strings() {
			if secret != "" {
				outcome.Message = strings.ReplaceAll(outcome.Message, secret, plan.Hidden)
			}
		}
	}
	outcome.Message = parts.MaskPasswords(outcome.Message)
	return outcome
}

func listPaths(paths []tree.Path) string {
	var names []string
	for _, path := range paths {
		names = append(names, string(path))
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
