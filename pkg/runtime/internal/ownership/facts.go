package ownership

import "github.com/ackord/ackord/pkg/runtime/parts"

// Facts is all that a decision rests on: the record, the request and what a read showed.
type Facts struct {
	State State
	Wish  Wish
	Data  parts.Data
	// Resource is nil if AWS shows none.
	Resource *Resource
	Creation Creation
	Deletion Deletion
}

// Wish is what the user asks for.
type Wish string

// The wishes.
const (
	ToManage        Wish = "manage"
	ToAdopt         Wish = "adopt"
	ToAdoptOrCreate Wish = "adopt-or-create"
	ToObserve       Wish = "read-only"
	ToDelete        Wish = "delete"
)

// Resource is what is known of a resource that AWS shows.
type Resource struct {
	Tag   Tag
	Stage Stage
	// Recorded is set when it is the very resource that the record is bound to.
	Recorded bool
	// Misfit is set when it differs from spec in an immutable field.
	Misfit bool
	// LacksBoundary is set when it lacks the permissions boundary that the object's role requires.
	LacksBoundary bool
	// Offered is set when adopt-from names its owner.
	Offered bool
	// Held is set when another object of this cluster has it.
	Held bool
	// Bequeathed is set when that object is of this namespace, and has been deleted.
	Bequeathed bool
	// Restorable is set when a scheduled deletion can be cancelled.
	Restorable bool
	// StrangeTags is set when it has tags that the object did not send.
	StrangeTags bool
	// JustTagged is set while AWS may not show the owner tag that this object has written.
	JustTagged bool
	// TagMayBeCopied is set when AWS copies tags to this kind from other resources.
	TagMayBeCopied bool
}

// Tag says whom a resource's owner tag names.
type Tag string

// The owner tags. A kind without tags always has NoTag.
const (
	NoTag             Tag = "none"
	OurTag            Tag = "ours"
	OtherObjectTag    Tag = "another object's"
	OtherNamespaceTag Tag = "another namespace's"
	OtherClusterTag   Tag = "another cluster's"
	// HiddenTag is unknown for as long as the resource is coming or going.
	HiddenTag Tag = "hidden for now"
	// WithheldTag is unknown for good: the resource, which matches the record, has failed, and AWS refuses to show tags.
	WithheldTag Tag = "hidden for good"
)

// Stage is where a resource is in its life.
type Stage string

// The stages.
const (
	Settled Stage = "settled"
	// Unsettled is at work, or has failed.
	Unsettled Stage = "unsettled"
	// Scheduled will be deleted by AWS unless that is cancelled.
	Scheduled Stage = "scheduled"
	Going     Stage = "going"
)

// Creation is what is known of the last create, and of the next.
type Creation struct {
	// Succeeded is set when AWS answered the last create with success, and the reply may be of the resource that it shows.
	Succeeded bool
	// Recent is set while AWS may not show what the last create made.
	Recent bool
	// Searchable is set when a read can show that it made nothing.
	Searchable bool
	// SearchEdited is set when the search now goes by other values than the create had.
	SearchEdited bool
	// Dismissed is set when the user says that it made nothing.
	Dismissed bool
	// Running and Failed tell of a task that AWS carries out in its own time.
	Running, Failed bool
	// Died is set when what the last create made was never seen ready, and another would end the same way.
	Died bool
	// Stillborn is set when AWS was seen to end it so soon that it held no data.
	Stillborn bool
	// Idempotent is set when repeating a create with its token cannot make a second resource.
	Idempotent bool
	// Tagged is set when what a create makes is sure to have the owner tag.
	Tagged bool
	// Overwrites is set when a create that meets a resource updates it, and leaves its tags alone.
	Overwrites bool
	// TagsRefused is set when AWS refused that, so that the last create went without.
	TagsRefused bool
	// LacksReference is set when a create needs a value that a reference has yet to give.
	LacksReference bool
	// Asked is set when the user has asked for a new resource in place of a lost one.
	Asked bool
	// Named is set when the user names the resource, so that a restored one can take its place.
	Named bool
}

// LeftNothing reports whether a read that shows no resource settles an unconfirmed create.
func (c Creation) LeftNothing() bool { return c.Dismissed || c.Searchable && !c.Recent }

// Deletion is what is known of a deleted object's resource.
type Deletion struct {
	// Begun is set once AWS has accepted the delete, and Recent while it may not show that.
	Begun, Recent bool
	// JustAsked is set while AWS may not show a write that came just before the object was deleted.
	JustAsked bool
	// RetainBecause is empty if the resource is to be deleted.
	RetainBecause Cause
	Heir          Heir
	// Referred is set while other objects refer to this one, and Forced when it has force-delete.
	Referred, Forced bool
	// Insisted is set when the object or its namespace states the policy delete.
	Insisted bool
}

// Heir says whether another object of the kind and namespace names the same resource.
type Heir int

// How far a handover has come.
const (
	NoHeir Heir = iota
	HeirWaits
	HeirHasIt
	// HeirLeft was deleted while it was waited for, as when a rename is rolled back.
	HeirLeft
)
