package engine

import (
	"errors"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Defaults says what of a job's desired state is the administrator's, and when that is right.
type Defaults struct {
	// Values are in Desired already. A create stores them with its intent.
	Values  map[tree.Path]tree.Value
	Premise Premise
}

// Premise is what a job assumes of its resource: a new one takes the current defaults, and one that exists must not.
type Premise int

// The premises. With none, the job is right either way.
const (
	Exists Premise = iota + 1
	Absent
)

// ErrWrongPremise is the Err of a run that sent nothing, because a read showed its premise to be wrong.
var ErrWrongPremise = errors.New("the resource has just appeared or gone")

func wrongPremise() Outcome {
	return Outcome{Phase: Progressing, Reason: ReasonCreating, Message: ErrWrongPremise.Error(), Err: ErrWrongPremise}
}

// withDefaults adds the defaulted fields to what AWS chose, since spec leaves them out too.
func (r *run) withDefaults(chosen tree.Value, o *observation) tree.Value {
	object := tree.Object().WithField("spec", chosen)
	for path, value := range r.job.Defaults.Values {
		if o.get(path).Exists() {
			value = o.get(path)
		}
		object = object.With(path, value)
	}
	return object.Field("spec")
}
