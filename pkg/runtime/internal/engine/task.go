package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// createPart stands for the create among the parts that start tasks.
const createPart = "create"

// retryTaskAfter is long, since a task that fails may have disturbed the resource on its way.
const retryTaskAfter = time.Hour

// taskError says how a task failed.
type taskError string

func (e taskError) Error() string {
	return string(e) + "; it is sent again after an hour, or when this object is edited"
}

func isRunning(task core.Task) bool { return task.Failure == "" }

func (r *run) taskRuns() bool { return slices.ContainsFunc(r.state.Ownership.Tasks, isRunning) }

// taskInputs includes the annotations, since one may be what lets a failed task through.
func (r *run) taskInputs() string {
	return tree.String(fmt.Sprint(r.wantedDigest(), r.job.Annotations)).Digest()
}

// noteTask remembers the task in a write's reply, if it started one.
func (r *run) noteTask(part string, reply *observation) {
	task := r.kind.Task
	if task == nil || reply.get(task.ID).IsZero() || reply.get(task.ID).Equal(r.remembered().get(task.ID)) {
		return
	}
	r.state.Status = r.remembered().fields.With(task.ID.Top(), reply.get(task.ID.Top())).Field("status")
	others := slices.DeleteFunc(slices.Clone(r.state.Ownership.Tasks), func(other core.Task) bool { return other.Part == part })
	r.state.Ownership.Tasks = append(others, core.Task{Part: part, Wanted: r.taskInputs(), Time: metav1.NewTime(r.now())})
}

// followTask asks after the running task, and forgets the failures that hold nothing back any more.
// It comes before the read of the resource, so that the read shows what a finished task did.
func (r *run) followTask(ctx context.Context) error {
	var kept []core.Task
	for _, task := range r.state.Ownership.Tasks {
		if isRunning(task) {
			if over, err := r.readTask(ctx, &task); err != nil {
				return err
			} else if over {
				continue
			}
		}
		if isRunning(task) || task.Wanted == r.taskInputs() && r.now().Before(task.Time.Add(retryTaskAfter)) {
			kept = append(kept, task)
		}
	}
	r.state.Ownership.Tasks = kept
	return nil
}

// readTask fills in a task's failure, or reports that nothing is left to follow.
func (r *run) readTask(ctx context.Context, task *core.Task) (over bool, err error) {
	how, o := r.kind.Task, r.remembered()
	if how == nil || o.get(how.ID).IsZero() {
		return true, nil
	}
	if err := r.read(ctx, how.Read, o); notFound(how.Read, err) {
		return r.now().After(task.Time.Add(r.window)), nil
	} else if err != nil {
		return false, err
	}
	r.state.Status = o.fields.Field("status")
	state := o.get(how.State).Text()
	if !slices.Contains(how.Failed, state) {
		return !slices.Contains(how.Running, state), nil
	}
	summary := fmt.Sprintf("%s ended as %q", r.describeTask(*task), state)
	task.Failure, task.Time = strings.Join(append([]string{summary}, o.get(how.Cause).Strings()...), ": "), metav1.NewTime(r.now())
	// The write had no effect to wait for, and its token would only fetch the same failure.
	r.memory.sent = nil
	if intent := r.state.Ownership.Intent; intent != nil {
		r.state.Ownership.Intent = &core.Intent{Token: string(uuid.NewUUID()), Time: intent.Time}
	}
	return false, nil
}

func (r *run) describeTask(task core.Task) string {
	what := "the update of " + task.Part
	if task.Part == createPart {
		what = "the creation"
	}
	return fmt.Sprintf("%s (%s)", what, r.remembered().get(r.kind.Task.ID).Text())
}

// awaitingTask needs a task that runs.
func (r *run) awaitingTask() Outcome {
	task, reason := r.state.Ownership.Tasks[slices.IndexFunc(r.state.Ownership.Tasks, isRunning)], ReasonUpdating
	if task.Part == createPart {
		reason = ReasonCreating
	}
	return Stop(Progressing, reason, "waiting for AWS to finish %s", r.describeTask(task))
}

// taskFailure returns why a part's write is held back; nil if it is not.
func (r *run) taskFailure(part string) error {
	for _, task := range r.state.Ownership.Tasks {
		if task.Part == part && !isRunning(task) {
			return taskError(task.Failure)
		}
	}
	return nil
}
