// Package engine runs one pass over one object: pass.go reads from top to bottom. All that it needs
// of Kubernetes is behind the Cluster interface, and all that it needs of AWS is in the kind's bindings.
package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// How long AWS may take to show a write, unless the kind or the operator says otherwise.
const (
	// SQS documents 60 seconds, the longest figure among services whose users name the resource.
	namedConsistency = time.Minute
	// EC2 advises waiting up to five minutes, and here a wrong guess makes a duplicate.
	unnamedConsistency = 5 * time.Minute
)

// Engine runs one kind's table of parts. It is safe for concurrent use on different objects.
type Engine struct {
	kind    *parts.Kind
	planner *plan.Planner
	global  bool
	// window is how long AWS may take to show a write.
	window time.Duration
	now    func() time.Time
	claims claims
}

// Config is what an Engine needs besides its kind.
type Config struct {
	Global bool
	// Consistency overrides the kind's own figure when it is not zero.
	Consistency time.Duration
	Now         func() time.Time
}

// New returns the engine of a kind.
func New(kind *parts.Kind, config Config) *Engine {
	return &Engine{
		kind: kind, planner: plan.New(kind), global: config.Global, now: config.Now,
		window: Window(kind, config.Consistency),
	}
}

// Window returns how long AWS may take to show a write to a kind. chosen is the operator's figure, or zero.
func Window(kind *parts.Kind, chosen time.Duration) time.Duration {
	if kind.Named() {
		return cmp.Or(chosen, kind.Consistency, namedConsistency)
	}
	return cmp.Or(chosen, kind.Consistency, unnamedConsistency)
}

// Cluster is the Kubernetes side of one pass over one object. Its errors end the pass, so they should come from package outcome.
type Cluster interface {
	// Request returns what the user asks for. It returns a request with an error too.
	Request(context.Context) (*request.Request, error)
	// Target returns the account and region to work in. It is not called for a resource that is retained.
	Target(context.Context) (remote.Target, error)
	// Policy returns what judges each change; nil if nothing does.
	Policy() gate.Policy
	Peers
	Store
	Exporter
	// Report ends the pass: it stores the record, and tells the user.
	Report(context.Context, Result)
}

// Peers is what the object's fate depends on among the cluster's other objects.
type Peers interface {
	// Holder names another object that has the resource; empty if none does.
	Holder(context.Context, identity.Resource) (string, error)
	// HolderOfOtherKind names an object of another kind that has the same owner tag, and the resource.
	HolderOfOtherKind(context.Context, identity.Resource) (string, error)
	// Predecessor returns the deleted object that has the resource to hand over; nil if there is none.
	Predecessor(context.Context, identity.Resource) (*identity.Predecessor, error)
	// Namesakes returns the records of the namespace's objects that may have a spec's unique values.
	Namesakes(ctx context.Context, desired tree.Value) ([]*record.Record, error)
	// Heir returns the object that names the resource in a deleted one's record; nil if none does.
	Heir(context.Context, *record.Record) (*identity.Heir, error)
	// Referrers names the objects, of any service, that a deletion must wait for.
	Referrers(context.Context) ([]string, error)
	// Leaving returns the ids and names by which a cycle may hold objects of the kind that are being deleted too.
	Leaving(context.Context) ([]string, error)
}

// Store makes a record durable part-way through a pass. No write to AWS follows a failed save.
type Store interface {
	// SaveApplied stores which fields and tags are set, and makes sure that the object cannot vanish unseen.
	// Digests may wait for the end of the pass, unless they doubt those that are stored.
	SaveApplied(context.Context, *record.Record) error
	// SaveIntent stores the whole record, and fails if the object has changed since it was read.
	SaveIntent(context.Context, *record.Record) error
	// SaveAdoption stores the annotations of a record, and in the same write replaces the given fields
	// of spec; an absent value removes one. It fails if the object has changed since it was read.
	SaveAdoption(context.Context, *record.Record, map[tree.Path]tree.Value) error
}

// Memory is what is worth keeping between an object's passes, and safe to lose.
type Memory struct {
	// sent holds the writes that AWS has accepted and has yet to show, by fingerprint.
	sent map[string]record.Sending
	// refused holds, by part, since when its writes have been refused.
	refused map[string]streak
	apart   apart
	// roomless holds, by part, a digest of the request for which removing old items first did not make room.
	roomless map[string]string
	secrets  secrets.Memory
	// deletedAt is when AWS accepted the delete, and taggedAt when an adoption last wrote the owner tag.
	deletedAt, taggedAt time.Time
	// restoredAt is when a scheduled deletion was last cancelled.
	restoredAt time.Time
}

// Result is how a pass ended.
type Result struct {
	outcome.Outcome
	// Decision is the last that was made; zero if the pass ended before any.
	Decision ownership.Decision
	// Withheld is what the gate kept the pass from doing; nil if nothing.
	Withheld *gate.Proposal
	// Repaired is set when a change or a deletion outside Kubernetes was undone.
	Repaired bool
	// TookOver is set when a deleted object has nothing left to wait for.
	TookOver bool
	// Drained is set when items were removed to make way for a delete.
	Drained bool
	// Foreseen is set when a check found the resource in use, and AWS was not asked to delete it.
	Foreseen bool
	// SecretDetails holds the credentials of the object's own resource, for its connection Secret.
	SecretDetails map[string]string
}
