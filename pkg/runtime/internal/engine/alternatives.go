package engine

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func (r *run) asksFor(path parts.Path) bool { return !r.job.Desired.Get(path).IsZero() }

// creation returns the way to create that spec asks for.
func (r *run) creation() parts.Alternative {
	for _, alternative := range r.kind.Alternatives {
		if slices.ContainsFunc(alternative.When, r.asksFor) {
			return alternative
		}
	}
	return parts.Alternative{Create: r.kind.Create}
}

// checkOneCreation refuses to guess between two sources for a new resource.
func (r *run) checkOneCreation() error {
	var set []parts.Path
	for _, alternative := range r.kind.Alternatives {
		if index := slices.IndexFunc(alternative.When, r.asksFor); index >= 0 {
			set = append(set, alternative.When[index])
		}
	}
	if len(set) > 1 {
		return parts.Invalidf("%s ask for different ways to create the resource; keep one", listPaths(set))
	}
	return nil
}

// sentAtCreate leaves out what the create does not take, so that it is not recorded as sent.
func (r *run) sentAtCreate(input plan.Input) plan.Input {
	for _, path := range r.creation().Unsent {
		input.Desired = input.Desired.Without(path)
	}
	return input
}
