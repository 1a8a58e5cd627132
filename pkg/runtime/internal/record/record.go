// Package record is what the controller stores about an object: one type, with Read and Write.
// The stored format and its version are known only here.
package record

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Record ties an object to its resource, and says what has been set there.
type Record struct {
	// Location is empty until the resource may exist.
	Location core.ResourceMetadata
	// Bound is set once the resource is known to be this object's.
	Bound bool
	// Identity holds the values that identify the resource, by path.
	Identity map[string]string
	// Incarnation tells the resource from a later one of the same name.
	Incarnation string
	// Intent is set while a create may have reached AWS and its result is not confirmed.
	Intent    *core.Intent
	CreatedAt *metav1.Time
	// TagsRefused is set while the intended create may have been sent without tags, because AWS refused it with them.
	TagsRefused bool
	// Adopted is set when the resource existed before the object. Users can forge it, so it only adds caution.
	Adopted bool
	// Restored is set when the object shows signs of having had a resource, and its status is gone. It holds once Recognise has run.
	Restored bool
	// Mark tells which object the record was begun for; empty if an earlier release began it.
	Mark string
	// HandedTo is the owner in another cluster that has adopted the resource from this object.
	HandedTo string
	// AwaitedHeir names the object that a deleted one has waited to hand its resource to.
	AwaitedHeir string
	// AssumedRole is set when a role manages the resource, so that the controller's own credentials never stand in.
	AssumedRole bool
	// Usable is set while other objects can refer to the resource.
	Usable bool
	// ImmutableDiffers lets admission accept a correction of an immutable field.
	ImmutableDiffers bool
	Tasks            []core.Task
	// Standstill is set while the resource has all of spec that AWS will take, and that is not the whole.
	Standstill bool
	// Early lists the fields of status that other objects may take while the resource is not ready.
	Early []tree.Path
	// Sent holds, by fingerprint, the writes that AWS has begun on and has yet to show.
	Sent  map[string]Sending
	Start Start

	Applied Applied
	// Seals holds, by a secret field's digest, what tells whether a later version of its Secret has the same value.
	Seals map[string]secrets.Seal
	// Defaults holds the administrator's defaults that the resource was created with.
	Defaults map[tree.Path]tree.Value
	// Defaulted lists the fields that took a default. Unlike the values, it survives a backup.
	Defaulted []tree.Path

	// Substitutions holds the values that spec's names last had, but for those that only sensitive fields use.
	Substitutions map[string]string

	// Status holds the kind's own status fields, and Chosen what AWS chose for the fields that spec leaves out.
	Status, Chosen tree.Value

	// unstored is set when the object's status holds no record.
	unstored bool
}

// Recognise tells a restored object from one whose first pass ended between its annotation and its status.
// mark is the object's own, which differs after any restore.
func (r *Record) Recognise(mark string) {
	if r.unstored && (!r.Restored || r.Mark == mark) {
		r.Restored, r.Mark = false, mark
	}
}

// MayExist reports whether the object has, or may have, a resource.
func (r *Record) MayExist() bool { return r.Bound || r.Intent != nil }

// Pinned reports whether the record says where a resource is, be it only observed.
func (r *Record) Pinned() bool { return r.Location.OwnerAccountID != "" }

// HasAdopted reports whether the object owns a resource that it did not create.
func (r *Record) HasAdopted() bool { return r.Adopted && r.Bound && r.HandedTo == "" }

// Unpin lets the identity be edited again, unless a resource may exist. What the annotations hold stays.
func (r *Record) Unpin() {
	if !r.MayExist() {
		*r = Record{
			Adopted: r.Adopted, Restored: r.Restored, Mark: r.Mark, AssumedRole: r.AssumedRole,
			Applied: r.Applied.Paths(), Seals: r.Seals, Defaulted: r.Defaulted, Substitutions: r.Substitutions,
		}
	}
}

// WithdrawIntent drops an intent that gave the object no resource. An object that was bound stays
// pinned, or it would go on to create a second resource.
func (r *Record) WithdrawIntent() {
	r.Intent, r.Usable = nil, false
	r.Unpin()
}
