// Package parts is the contract between generated code, hooks and the runtime.
// A kind is a table of parts; the runtime reads the table and does all the control flow.
package parts

import (
	"strings"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Path names a field, such as spec.policy, status.queueURL or spec.routes[].gatewayID.
type Path = tree.Path

// PathARN names the resource's ARN, wherever a status path may stand.
const PathARN Path = "status.ackResourceMetadata.arn"

// Service is everything that one controller manages.
type Service struct {
	// Name is the first label of the API group.
	Name string
	// Global is set when the region is no part of a resource's identity.
	Global    bool
	NewClient ClientFactory
	Kinds     []*Kind
	// Limits lists the known rate limits. The first that covers an operation applies.
	Limits []Limit
	// Referrers lists the references that point at the kinds, and those on a cycle through one.
	Referrers []Referrer
	// Trail is called only by a controller with a drift feed. It may be nil.
	Trail func() Trail
}

// Group returns the service's API group.
func (s Service) Group() string { return s.Name + ".services.k8s.aws" }

// Batching is a way to read several resources with one call.
type Batching int

// The ways to batch.
const (
	NoBatches Batching = iota
	// BatchByKeys names the resources in the request.
	BatchByKeys
	// BatchByList lists every resource.
	BatchByList
)

// Kind describes one kind of resource.
type Kind struct {
	Name, Plural string
	Schema       Schema
	// ObserveOnly says why every object of the kind is read-only; empty if the kind is managed.
	ObserveOnly string

	// Identity lists the fields that tell one resource from another: spec fields when the user
	// names it, status fields when AWS picks its id.
	Identity []Path
	// Handles lists the status fields that Read needs. Create or Find supplies them.
	Handles []Path
	// Incarnation is a status field that differs between two resources of the same name.
	Incarnation Path
	// Consistency is how long AWS may take to show a write. Zero picks a default.
	Consistency time.Duration

	// Find looks for the resource without its handles, by name or by owner tag, and fills them in.
	Find *Binding
	// FoundBy lists the editable spec fields that Find goes by, in a kind without tags.
	FoundBy []Path
	// Unique lists the spec fields in which no two resources agree, in a kind with tags whose id AWS picks.
	Unique []Path
	// List finds every resource of the kind; nil in a controller, and if AWS has no way to.
	List *List
	// Read fills in Observed and Status.
	Read *Binding
	// Batching says how one call can answer the Read of several objects.
	Batching Batching
	// Create makes exactly one call that writes. Its client never retries.
	Create *Binding
	// CreateTakesToken is set when repeating Create with the same token cannot make a second resource.
	CreateTakesToken bool
	// CreateNamesOwner is set when Create takes no tags, and marks the resource with its owner in a way that Find sees.
	CreateNamesOwner bool
	// Alternatives stand in for Create when spec asks for one.
	Alternatives []Alternative
	// Delete may add to Status, such as the id of a task for Read to report on through Busy.
	Delete *Binding
	// Data says what is lost with the resource.
	Data Data
	// Protects lists the fields that keep AWS's value when they are removed from spec. A path covers those below it.
	Protects []Path
	// InUse is checked before any collection is drained, so that a resource which AWS would refuse
	// to delete stays whole.
	InUse []Use

	// Busy lists the parts of a resource that can be at work while the whole is in a ready state.
	Busy []Activity
	// Coarse lists times in status that change with use, and may lag by a day.
	Coarse []Path
	// Pending lists the fields whose changes AWS reports before it applies them.
	Pending []Pending
	// Annotations lists those under the service's own prefix that hooks read.
	Annotations []Annotation
	// Awaits lists the refusals of a create, an update or the delete that pass by themselves.
	Awaits []Await

	Lifecycle *Lifecycle
	Task      *Task
	Tagging   *Tagging
	// Updates are run in order.
	Updates    []Update
	Fields     []Field
	References []Reference
	Connection Connection
}

// Named reports whether the user names the resource, so that there cannot be two of it.
func (k *Kind) Named() bool {
	for _, path := range k.Identity {
		if !strings.HasPrefix(string(path), "spec.") {
			return false
		}
	}
	return true
}

// AlwaysTagged reports whether each resource that an object has is given the owner tag.
func (k *Kind) AlwaysTagged() bool { return k.Tagging != nil && !k.Tagging.Optional }

// TagsAtCreate reports whether a resource that the controller creates carries the owner tag from the start.
func (k *Kind) TagsAtCreate() bool { return k.Tagging != nil && k.Tagging.AtCreate }

// MarkedAtCreate reports whether a search by owner can find a resource from the moment that it is created.
func (k *Kind) MarkedAtCreate() bool { return k.TagsAtCreate() || k.CreateNamesOwner }

// Binding is one AWS operation with its field map.
type Binding struct {
	// Operation names the call in messages.
	Operation string
	Run       Runner
	// NotFound lists the error codes that mean the thing read or removed is not there.
	NotFound []string
	// Full lists the error codes by which a collection's Add says that there is no room, where they could mean a rate.
	Full []string
}

// Alternative is another way to create a resource, such as from a snapshot.
type Alternative struct {
	// When lists the fields that each ask for it.
	When   []Path
	Create *Binding
	// Unsent lists the write-only fields that it leaves to the updates.
	Unsent []Path
}

// Pending names the place in status that holds a field's value while AWS has yet to apply it.
type Pending struct{ Field, Value Path }

// Annotation is one that hooks read. Name lacks the service's prefix.
type Annotation struct {
	Name string
	// Boolean is set when the value must be "true" or "false". No value may be empty.
	Boolean bool
}

// Await is a refusal that only its message tells from a fault in spec.
type Await struct {
	What, Code string
	// Messages holds texts, any of which the message contains.
	Messages []string
}

// Use is one kind of thing that keeps a resource from being deleted. Read fills in UsedBy.
type Use struct {
	What string
	Read *Binding
}

// Activity says which states of a part of a resource mean that it is at work.
type Activity struct {
	What string
	// Items matches the parts in status. State, and Name if there is one, are paths within each.
	Items, State, Name Path
	States             []string
}

// Lifecycle classifies a resource's states. A state that no list holds is busy.
type Lifecycle struct {
	State                         Path
	Ready, Failed, Deleting, Gone []string
	// Scheduled lists the failed states in which AWS will delete the resource unless that is
	// cancelled. It is not replaced, and counts as gone only for an object that is being deleted.
	Scheduled []string
	// Restore cancels a scheduled deletion, and leaves the resource usable. It may be nil.
	Restore *Binding
	// Cause is a status field that explains a failed state, or why the resource is going or gone.
	Cause Path
	// OneAtATime is set when a write may leave the resource busy, so it is read again after each.
	OneAtATime bool
}

// Tagging says how a kind's tags are read and written.
type Tagging struct {
	// Fields lists where spec holds tags.
	Fields []Path
	// AtCreate is set when Create sends the tags.
	AtCreate bool
	// Copied is set when AWS copies tags from another resource, so that the owner tag alone proves nothing.
	Copied bool
	// Optional is set when AWS cannot tag every resource of the kind. One that has no owner tag is then managed as
	// in a kind without tags, until spec gives it some.
	Optional bool
	// NoSlash is set when AWS may refuse a key that holds a slash. The controller's own keys have a colon instead.
	NoSlash bool
	// Most is how many tags a resource can have, if that is more than the usual 50.
	Most int
	// Read is nil when the kind's own Read returns the tags.
	Read, Add, Remove *Binding
}

// Reference fills a spec field from another object.
type Reference struct {
	// Field holds the reference, or a list of them. Into names its sibling that takes the value.
	Field Path
	Into  string
	// Service, Kind and Plural name the target's type, and From the field to take from it.
	Service, Kind, Plural string
	From                  Path
	// NeedsReady is set when it would do harm to start using a target that does not match its spec.
	NeedsReady bool
}
