package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func (r *run) lifecycle() parts.Lifecycle {
	if r.kind.Lifecycle == nil {
		return parts.Lifecycle{}
	}
	return *r.kind.Lifecycle
}

func (r *run) stateOf(o *observation) string {
	if r.kind.Lifecycle == nil {
		return ""
	}
	return o.get(r.kind.Lifecycle.State).Text()
}

func (r *run) inState(o *observation, states []string) bool {
	return slices.Contains(states, r.stateOf(o))
}

// settled reports whether the resource is in a ready state.
func (r *run) settled(o *observation) bool {
	return o.Busy == "" && (r.kind.Lifecycle == nil || r.inState(o, r.kind.Lifecycle.Ready))
}

// unsettled explains a resource that is not in a ready state.
func (r *run) unsettled(o *observation) Outcome {
	switch lifecycle := r.lifecycle(); {
	case r.taskRuns():
		return r.awaitingTask()
	case r.inState(o, lifecycle.Failed):
		outcome := Stop(Terminal, ReasonFailed, "AWS reports the state %q", r.stateOf(o))
		if lifecycle.Cause != "" && o.get(lifecycle.Cause).Exists() {
			outcome.Message += ": " + o.get(lifecycle.Cause).Text()
		}
		return outcome
	case o.Busy != "":
		return Stop(Progressing, ReasonBusy, "%s", o.Busy)
	}
	return Stop(Progressing, ReasonBusy, "AWS reports the state %q", r.stateOf(o))
}

// activities describes the parts of the resource that are at work; empty if none is.
func (r *run) activities(o *observation) string {
	var busy []string
	for _, activity := range r.kind.Busy {
		for _, item := range o.fields.Select(activity.Items) {
			what := activity.What
			if activity.Name != "" {
				what += " " + item.Get(activity.Name).Text()
			}
			if state := item.Get(activity.State).Text(); slices.Contains(activity.States, state) {
				busy = append(busy, fmt.Sprintf("%s is %s", what, state))
			}
		}
	}
	return strings.Join(busy, "; ")
}
