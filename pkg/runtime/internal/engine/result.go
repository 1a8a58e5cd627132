package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// The reasons of the Events about a repair.
const (
	ReasonDriftRepaired = "DriftRepaired"
	ReasonRecreated     = "Recreated"
)

// journal is what has happened during a pass.
type journal struct {
	events []outcome.Event
	// written lists the fields that AWS took a write for, and drifted those of them that had been changed outside Kubernetes.
	written, drifted []tree.Path
	// decision is that of the last round.
	decision ownership.Decision
	// withheld is the proposal that the gate refused.
	withheld *gate.Proposal
	// created is set once a create is confirmed, and recreated when one succeeds in place of a resource that had gone.
	created, recreated bool
	tookOver, drained  bool
	// standstill is set when the last round left only what AWS will not take.
	standstill bool
}

func (j *journal) add(events ...outcome.Event) { j.events = append(j.events, events...) }

// all returns the events, with each field that was written named in one. A new resource's ARN may be known only by now.
func (j *journal) all(resource string) []outcome.Event {
	var events []outcome.Event
	if j.recreated {
		events = append(events, outcome.Warning(ReasonRecreated, "the resource was deleted outside Kubernetes, and has been created again: %s", resource))
	} else if j.created {
		events = append(events, outcome.Note("Created", "created %s", resource))
	}
	events = append(events, j.events...)
	edited := slices.DeleteFunc(slices.Clone(j.written), func(path tree.Path) bool { return slices.Contains(j.drifted, path) })
	if len(edited) > 0 {
		events = append(events, outcome.Note("Updated", "sent %s", tree.Join(edited)))
	}
	if fields := tree.Join(j.drifted); fields != "" {
		events = append(events, outcome.Warning(ReasonDriftRepaired, "set back what was changed outside Kubernetes: %s", fields))
	}
	return events
}

// failure returns the outcome of an error. Whatever AWS says against a deletion blocks it.
func (p *pass) failure(err error) outcome.Outcome {
	if p.req.Deletion == nil || outcome.IsStop(err) {
		return p.withoutQuotedSpec(outcome.Of(err))
	}
	return explainBlocked(p, err)
}

// result adds the journal to how the pass ended.
func (p *pass) result(ending outcome.Outcome) Result {
	ending.Events, ending.Advisories = p.journal.all(p.recordedName()), slices.Concat(p.req.Advisories, ending.Advisories)
	ending = withoutURLPasswords(ending)
	_, foreseen := errors.AsType[inUseError](ending.Err)
	return Result{
		Outcome: ending, Withheld: p.journal.withheld, Drained: p.journal.drained, Foreseen: foreseen, TookOver: p.journal.tookOver,
		Decision: p.journal.decision, Repaired: len(p.journal.drifted) > 0 || p.journal.recreated,
		SecretDetails: p.secretDetails(ending),
	}
}

// secretDetails gives an observer none, since it may name anybody's resource.
func (p *pass) secretDetails(ending outcome.Outcome) map[string]string {
	if ending.Phase != outcome.Synced || p.seen == nil || p.req.ReadOnly || p.req.Preview {
		return nil
	}
	return p.seen.SecretDetails
}

// withoutQuotedSpec hides the sensitive fields that the API server or a policy may quote. Neither is given a Secret's
// value, and AWS's words were dealt with as they came in.
func (p *pass) withoutQuotedSpec(ending outcome.Outcome) outcome.Outcome {
	quoting := []string{outcome.ReasonKubernetesError, outcome.ReasonPolicyDenied, outcome.ReasonPolicyUnavailable}
	if ours, theirs, quotes := strings.Cut(ending.Message, ": "); quotes && slices.Contains(quoting, ending.Reason) {
		objects := []tree.Value{p.req.Spec.Desired}
		if p.seen != nil {
			objects = append(objects, p.seen.Fields)
		}
		ending.Message = ours + ": " + secrets.NewHider(p.kind, secrets.Values{}, objects).Text(theirs)
	}
	return ending
}

// withoutURLPasswords covers the passwords that stand in fields which are not sensitive.
func withoutURLPasswords(ending outcome.Outcome) outcome.Outcome {
	ending.Message = parts.MaskPasswords(ending.Message)
	for index, advisory := range ending.Advisories {
		ending.Advisories[index] = parts.MaskPasswords(advisory)
	}
	for index, event := range ending.Events {
		ending.Events[index].Message = parts.MaskPasswords(event.Message)
	}
	return ending
}
