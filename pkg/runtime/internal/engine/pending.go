package engine

import "github.com/ackord/ackord/pkg/runtime/internal/tree"

// withPending returns the resource as it will be once AWS has applied the changes it has accepted.
func (r *run) withPending(observed tree.Value) tree.Value {
	for _, pending := range r.kind.Pending {
		value := observed.Get(pending.Value)
		if value.Exists() && !value.Equal(tree.List()) && !r.planner.Policies()[pending.Field].WriteOnly {
			observed = observed.With(pending.Field, value)
		}
	}
	return observed
}

// unapplied lists the fields of spec that only a pending change satisfies.
func (r *run) unapplied(o *observation) []tree.Path {
	var paths []tree.Path
	policies := r.planner.Policies()
	for _, pending := range r.kind.Pending {
		desired := r.job.Desired.Get(pending.Field)
		if o.get(pending.Value).Exists() && !policies.Satisfied(pending.Field, desired, o.get(pending.Field)) {
			paths = append(paths, pending.Field)
		}
	}
	return paths
}
