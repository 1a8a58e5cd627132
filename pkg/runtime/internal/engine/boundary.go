package engine

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// boundaryField returns the field that must hold the target's permissions boundary; empty if none must.
func (r *run) boundaryField() parts.Path {
	index := slices.IndexFunc(r.kind.Fields, func(field parts.Field) bool { return field.Boundary })
	if index < 0 || r.job.Target.Boundary == "" {
		return ""
	}
	return r.kind.Fields[index].Path
}

// checkSpecHasBoundary refuses a spec that lacks or changes the boundary.
func (r *run) checkSpecHasBoundary() error {
	path := r.boundaryField()
	toBeFilled := r.job.Adoption.Policy == Adopt && !r.state.MayExist()
	if path == "" || toBeFilled || slices.Contains(r.job.Held, path) || r.job.Desired.Get(path).Text() == r.job.Target.Boundary {
		return nil
	}
	return parts.Invalidf("%s must be %s, the permissions boundary that the IAMRoleSelector requires", path, r.job.Target.Boundary)
}

func (r *run) lacksBoundary(o *observation) bool {
	path := r.boundaryField()
	return path != "" && o.get(path).Text() != r.job.Target.Boundary
}

// checkAdoptedHasBoundary keeps an object from taking over a more powerful resource than it could create.
func (r *run) checkAdoptedHasBoundary(o *observation) error {
	if r.lacksBoundary(o) {
		return parts.Invalidf("the existing %s lacks the permissions boundary %s, which the IAMRoleSelector requires, so it is not adopted",
			r.kind.Name, r.job.Target.Boundary)
	}
	return nil
}

// boundaryFirst takes every other write out of a plan until a read shows the boundary.
func (r *run) boundaryFirst(o *observation, todo *plan.Plan) error {
	if !r.lacksBoundary(o) {
		return nil
	}
	path := r.boundaryField()
	var now, later []plan.Action
	for _, action := range todo.Actions {
		if action.Send.Get(path).Text() == r.job.Target.Boundary && slices.Contains(action.Paths, path) {
			now = append(now, action)
		} else {
			later = append(later, action)
		}
	}
	if len(now) == 0 {
		return parts.Invalidf("this %s lacks the permissions boundary %s, which the IAMRoleSelector requires; nothing is sent until %s sets it and its drift is not ignored",
			r.kind.Name, r.job.Target.Boundary, path)
	}
	todo.Actions, todo.Record = now, todo.Record.WithoutUnsent(r.state.Record, later, now)
	return nil
}

// checkIsNotBoundary keeps the boundary itself from being created, adopted, edited or deleted by those whom it limits.
func (r *run) checkIsNotBoundary(o *observation) error {
	// Names that differ only in case are one name to IAM.
	if boundary := r.job.Target.Boundary; boundary != "" && !r.job.ReadOnly && strings.EqualFold(o.ARN, boundary) {
		return parts.Invalidf("%s is the permissions boundary that the IAMRoleSelector requires, so only a read-only object may name it", boundary)
	}
	return nil
}
