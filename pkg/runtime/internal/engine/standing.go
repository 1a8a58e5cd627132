package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func (u *update) summarize(result sendings) outcome.Outcome {
	ending := u.standing(result)
	ending.Advisories = advisories(u.todo)
	return ending
}

func advisories(todo plan.Plan) []string {
	var all []string
	for _, path := range todo.Inert {
		all = append(all, fmt.Sprintf("%s has no effect without the setting that it belongs to", path))
	}
	for _, path := range todo.Stuck {
		all = append(all, fmt.Sprintf("%s was removed from spec, and AWS cannot reset it, so it keeps its last value", path))
	}
	for _, kept := range todo.Kept {
		how, value := "was removed from spec", "another value"
		if kept.Emptied {
			how = "is not ended by {}"
		}
		if kept.Reset.Exists() {
			value = kept.Reset.JSON()
		}
		all = append(all, fmt.Sprintf(
			"%s %s, and keeps its last value because it protects; to weaken it, set it to %s", kept.Path, how, value))
	}
	if len(todo.LeftAsAdopted) > 0 {
		all = append(all, fmt.Sprintf("spec no longer has what adoption filled in, and AWS keeps its "+
			"values: %s; to change one, set it",
			tree.Join(todo.LeftAsAdopted)))
	}
	return all
}

// standing names the gravest thing that keeps the object from being synced.
func (u *update) standing(result sendings) outcome.Outcome {
	todo, faults := u.todo, slices.Concat(u.unread, result.faults)
	switch due := plan.PathsOf(todo.Due()); {
	case len(faults) > 0:
		return u.withWaits(outcome.Of(faults...))
	case !u.seen.Settled():
		return explain(u.pass, ownership.NotSettled)
	case len(todo.Immutable) > 0:
		return outcome.New(outcome.Terminal, outcome.ReasonInvalidSpec,
			"AWS cannot change %s once the resource exists, and has %s.%s",
			tree.Join(todo.Immutable), u.seen.Describe(todo.Immutable[0]), howToReplace(u.pass))
	case len(todo.Repeated) > 0:
		return outcome.New(outcome.Terminal, outcome.ReasonInvalidSpec,
			"%s twice, with different settings; keep one", strings.Join(todo.Repeated, " and "))
	case len(result.abandoned) > 0:
		ending := u.withWaits(outcome.New(outcome.Terminal, outcome.ReasonFailed,
			"AWS accepted the change to %s, and then gave it up%s. It is sent again when this object is edited",
			tree.Join(result.abandoned), cmp.Or(u.cause(), "; its events may say why")))
		ending.Message += "." + u.offerRetry()
		return ending
	case len(result.persisting) > 0:
		return u.withWaits(outcome.New(outcome.Terminal, outcome.ReasonDifferencePersists,
			"AWS accepted %s and still reports another value%s; it will be sent again when spec or that value changes",
			tree.Join(result.persisting), u.cause()))
	case len(due) > 0:
		return u.withWaits(updating("waiting for AWS to show the change to %s", tree.Join(due)))
	case len(u.in.Coming) > 0:
		return u.withWaits(updating("AWS has yet to apply the change to %s", tree.Join(u.in.Coming)))
	case u.req.Waits():
		return u.withWaits(outcome.Of(u.waitForReferences()))
	case len(todo.Waits()) > 0:
		return outcome.New(outcome.Progressing, outcome.ReasonWaitingForReference, "%s", strings.Join(todo.Waits(), "; "))
	case len(todo.Applied.Assumed) > 0:
		return explainAssumed(u.pass, todo.Applied.Assumed, todo.Withheld)
	}
	return outcome.New(outcome.Synced, outcome.ReasonSynced, "AWS matches spec")
}

// cause is AWS's account of the resource's state, to follow a clause; empty if it gives none.
func (u *update) cause() string {
	if cause := u.seen.Cause(); cause != "" {
		return " (it says: " + cause + ")"
	}
	return ""
}

func updating(format string, args ...any) outcome.Outcome {
	return outcome.New(outcome.Progressing, outcome.ReasonUpdating, format, args...)
}

// withWaits adds the writes that something else holds up.
func (u *update) withWaits(ending outcome.Outcome) outcome.Outcome {
	ending.Message = strings.Join(append([]string{ending.Message}, u.todo.Waits()...), "; ")
	return ending
}
