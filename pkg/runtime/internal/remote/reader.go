// Package remote runs a kind's bindings against one resource in AWS. A Reader observes it, and a Writer changes it.
package remote

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Target is the account and region to work in.
type Target struct {
	Account, Region, Partition string
	// Boundary is the permissions boundary that resources must have, where their kind has a field for one.
	Boundary string
	Session  exchange.Session
}

// Reader reads the resource that one object means. It is a value: a copy with another field reads another.
type Reader struct {
	Kind     *parts.Kind
	Policies diff.Policies
	Target   Target
	// Request holds what every operation is told besides the target.
	Request parts.Request
	// Identity and Desired have spec at their root. Identity goes with every call.
	Identity, Desired tree.Value
	Secrets           secrets.Values
	// Guarded is set when changes need approval, so that a hook's write during a read must be refused.
	// With nothing to enforce, a read may have a name that does not say so.
	Guarded bool
	// Untouchable is the ARN of a resource that may not even be looked for; empty if there is none.
	Untouchable string
}

// call runs one binding, and adds what it learns to o.
func (r Reader) call(
	ctx context.Context, binding *parts.Binding, o *Observation, send tree.Value, terms exchange.Terms,
) error {
	for _, path := range r.Kind.Identity {
		if value := r.Identity.Get(path); value.Exists() {
			send = send.With(path, value)
		}
	}
	terms.MayWrite = terms.MayWrite || !r.Guarded
	x := &exchange.Exchange[parts.Request, parts.Reply]{
		Client: r.Target.Session.Client(terms), Send: r.Secrets.Reveal(send), Desired: r.Secrets.Reveal(r.Desired),
		Observed: o.Fields, Request: r.Request, Reply: o.Reply,
	}
	x.Request.Account, x.Request.Region, x.Request.Partition = r.Target.Account, r.Target.Region, r.Target.Partition
	if err := r.runHiding(ctx, binding, x); err != nil {
		return err
	}
	if r.describes(binding) && x.Client.Replies.Blank(binding.Operation) {
		return fmt.Errorf("%s: %w", binding.Operation, parts.ErrEmptyReply)
	}
	o.Fields, o.Reply = x.Observed, x.Reply
	return nil
}

// describes reports whether a binding's success says that something exists. Its reply must then show
// that thing, or it would pass for one with no settings and no owner.
func (r Reader) describes(binding *parts.Binding) bool {
	return binding == r.Kind.Read || binding == r.Kind.Find || r.Kind.Task != nil && binding == r.Kind.Task.Read
}

// Read runs one binding that reads, and adds what it learns to o.
func (r Reader) Read(ctx context.Context, binding *parts.Binding, o *Observation) error {
	return r.call(ctx, binding, o, r.Desired, exchange.Terms{})
}

// NotFound reports whether an error says that what a binding reads or removes is not there.
func NotFound(binding *parts.Binding, err error) bool {
	return errors.Is(err, parts.ErrNotFound) || awserr.Has(err, binding.NotFound...)
}

// Locate reads the resource that a record names, or that the object would have. It returns nil if AWS says that there is none.
func (r Reader) Locate(ctx context.Context, rec *record.Record) (*Observation, error) {
	return r.locate(ctx, rec, exchange.Terms{})
}

// LocateFirst is Locate for an object that has never had a resource. It takes a shared read's word for absence.
func (r Reader) LocateFirst(ctx context.Context, rec *record.Record) (*Observation, error) {
	return r.locate(ctx, rec, exchange.Terms{FirstSearch: true})
}

// locate makes its first call on the given terms.
func (r Reader) locate(ctx context.Context, rec *record.Record, terms exchange.Terms) (*Observation, error) {
	find := r.Kind.Find
	if known := Remembered(r.Kind, rec); known.HasHandles() && (rec.Pinned() || find == nil) {
		// Handles that AWS no longer knows are confirmed by a search: a later create may have changed them.
		if found, err := r.readResource(ctx, known, terms); found != nil || err != nil {
			return found, err
		}
		terms = exchange.Terms{}
	}
	if find == nil {
		return nil, nil
	}
	found := &Observation{kind: r.Kind}
	if err := r.call(ctx, find, found, r.Desired, terms); NotFound(find, err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	resource, err := r.Refresh(ctx, found)
	if resource == nil && err == nil && !r.Kind.Named() && !found.In(found.Lifecycle().Gone) {
		return nil, fmt.Errorf("%s finds the resource and %s does not show it yet", find.Operation, r.Kind.Read.Operation)
	}
	return resource, err
}

// Remains returns what AWS still lists of a record's resource that is gone; nil if nothing.
func (r Reader) Remains(ctx context.Context, rec *record.Record) (*Observation, error) {
	o := Remembered(r.Kind, rec)
	if len(o.Lifecycle().Gone) == 0 || !o.HasHandles() {
		return nil, nil
	}
	if err := r.Read(ctx, r.Kind.Read, o); err != nil && !NotFound(r.Kind.Read, err) {
		return nil, err
	} else if err != nil || !o.In(o.Lifecycle().Gone) {
		return nil, nil
	}
	return o, nil
}

// Refresh reads the resource whose handles o holds, and its tags, into o. It returns nil if the resource is not there.
func (r Reader) Refresh(ctx context.Context, o *Observation) (*Observation, error) {
	return r.readResource(ctx, o, exchange.Terms{})
}

func (r Reader) readResource(ctx context.Context, o *Observation, terms exchange.Terms) (*Observation, error) {
	// Names that differ only in case are one name to IAM.
	if r.Untouchable != "" && strings.EqualFold(o.ARN, r.Untouchable) {
		return nil, parts.Invalidf(
			"%s is the permissions boundary that the IAMRoleSelector requires, so only a read-only object may name it",
			r.Untouchable)
	}
	if err := r.call(ctx, r.Kind.Read, o, r.Desired, terms); NotFound(r.Kind.Read, err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if o.In(o.Lifecycle().Gone) {
		return nil, nil
	}
	if o.Settled() {
		o.Busy = o.activities()
	}
	if tagging := r.Kind.Tagging; tagging != nil && tagging.Read != nil && (r.Kind.AlwaysTagged() || o.ARN != "") {
		if err := r.Read(ctx, tagging.Read, o); err != nil && !NotFound(tagging.Read, err) {
			// Some services show no tags while a resource is coming or going.
			if o.Settled() {
				return nil, err
			}
			o.TagsUnread = err
		}
	}
	return o, nil
}
