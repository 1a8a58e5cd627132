package engine

import (
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// coarseLag is how far a coarse time in status may lag.
const coarseLag = 24 * time.Hour

// keepStatus stores what was observed, except for changes that are not worth a write: a list in
// another order, and a coarse time that has moved little.
func (r *run) keepStatus(o *observation) {
	stored, latest := r.remembered().fields, o.fields
	for _, path := range r.kind.Coarse {
		before, errBefore := time.Parse(time.RFC3339, stored.Get(path).Text())
		after, errAfter := time.Parse(time.RFC3339, latest.Get(path).Text())
		if errBefore == nil && errAfter == nil && after.Sub(before).Abs() < coarseLag {
			latest = latest.With(path.Top(), stored.Get(path.Top()))
		}
	}
	status := latest.Field("status")
	for _, name := range status.Keys() {
		if before := r.state.Status.Field(name); before.IsList() && (diff.Policies{}).Same("", before, status.Field(name)) {
			status = status.WithField(name, before)
		}
	}
	r.state.Metadata.ARN, r.state.Status = o.ARN, status
}

// chosen returns the values that AWS has and spec leaves out.
func (r *run) chosen(o *observation) tree.Value {
	chosen := o.fields
	for _, path := range r.planner.Policies().Leaves("spec", r.job.Desired.Field("spec")) {
		if path != "spec" {
			chosen = chosen.Without(path)
		}
	}
	for _, field := range r.kind.Fields {
		if field.Sensitive {
			chosen = chosen.Update(field.Path, func(tree.Value) tree.Value { return tree.Value{} })
		}
	}
	return chosen.Field("spec")
}
