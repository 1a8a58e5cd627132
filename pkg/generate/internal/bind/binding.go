package bind

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Binding is one operation with its field map.
type Binding struct {
	// Role says what the binding is for, in Go's upper camel case.
	Role string
	// Operation is nil when Hook replaces it.
	Operation           *model.Operation
	Hook, Before, After string
	NotFound, Full      []string
	// Undescribed is set for a read whose reply lists what it leaves out.
	Undescribed *Undescribed

	// Item is the collection whose first item the inputs draw on; nil if they draw on none.
	Item    *api.Field
	Inputs  []Mapping
	Omitted []SDKPath
	// OmittedEmpty holds the members that are left out when empty, and SentEmpty those that are sent so when not set.
	OmittedEmpty, SentEmpty []SDKPath
	Filters                 []Filter
	Paging                  *model.Paging
	// Resource leads from the output to what describes the resource; nil if the output itself does.
	Resource *SDKPath
	// Beside holds the members of the output that describe the resource too.
	Beside []*model.Member
	// AbsentWithout holds members of the resource. A reply with none of them describes nothing.
	AbsentWithout []*model.Member
	// Batch is nil unless one call can answer the read for several objects.
	Batch *Batch
	// Listing is another operation, whose list can answer the read; nil if there is none.
	Listing *Binding
	// Conditions pick the resource out of a list.
	Conditions []Condition
	Outputs    []Mapping
	// ARN makes the ARN where AWS reports none: places, and constants for the text between.
	ARN []Place
	// Versions lists the places that the write must not lower.
	Versions []Place
	// FinalSnapshot is set for a delete that can take one.
	FinalSnapshot *FinalSnapshot
	// TagsRead is set for a search whose list shows no tags, so that each item is asked for its own.
	TagsRead *Binding
	// Covers lists the fields that hooks read or send.
	Covers []string
}

// Name returns the name of the operation, or of the hook that replaces it.
func (binding *Binding) Name() string {
	if binding.Operation == nil {
		return binding.Hook
	}
	return binding.Operation.Name
}

// Hooked reports whether hand-written code takes part.
func (binding *Binding) Hooked() bool { return binding.Hook+binding.Before+binding.After != "" }

// SeesReply reports whether a hook can read the reply, which one that only edits the input cannot.
func (binding *Binding) SeesReply() bool { return binding.Hook+binding.After != "" }

// Sends reports whether a binding's input carries a place's top-level field.
func (binding *Binding) Sends(path string) bool {
	return slices.Contains(binding.Covers, path) ||
		slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return m.Place.Top() == path }) ||
		slices.ContainsFunc(binding.Filters, func(f Filter) bool { return f.Place.Top() == path })
}

// Fills reports whether a binding's output reaches a top-level field.
func (binding *Binding) Fills(path string) bool {
	return binding != nil && (slices.Contains(binding.Covers, path) ||
		slices.ContainsFunc(binding.Outputs, func(m Mapping) bool { return m.Place.Top() == path }))
}

// FillsMember reports whether a whole member of the input is sent.
func (binding *Binding) FillsMember(member *model.Member) bool {
	return slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return m.SDK.is(member) })
}

// Lists reports whether the reply is a list of resources.
func (binding *Binding) Lists() bool { return binding.Resource != nil && binding.Resource.Each() > 0 }

// Described returns the members of the reply that describe the resource.
func (binding *Binding) Described() []*model.Member {
	if binding.Operation == nil {
		return nil
	}
	return Reply{cmp.Or(binding.Resource, &SDKPath{Root: binding.Operation.Output}), binding.Beside}.Members()
}

// ListedAt returns where each item of a reply has a place.
func (binding *Binding) ListedAt(place Place) (Mapping, bool) {
	for _, output := range binding.Outputs {
		if mapping, ok := output.NarrowedTo(place.Path()); ok {
			return mapping, true
		}
	}
	return Mapping{}, false
}

// Mapping joins a member of an operation's input or output to a place.
type Mapping struct {
	SDK   SDKPath
	Place Place
}

// NarrowedTo returns the part of a mapping that fills a path, which may lie deep in its place.
func (m Mapping) NarrowedTo(path string) (Mapping, bool) {
	if m.Place.Path() == path || m.Place.Type == nil || m.Place.Type.Struct == nil {
		return m, m.Place.Path() == path
	}
	for _, field := range m.Place.Type.Struct.Fields {
		place := Place{Root: m.Place.Root, Fields: append(slices.Clone(m.Place.Fields), field), Type: field.Type}
		if member := api.MemberFor(field, m.SDK.Shape()); member != nil && strings.HasPrefix(path+".", place.Path()+".") {
			return Mapping{
				SDKPath{m.SDK.Root, append(slices.Clone(m.SDK.Segments), Segment{Member: member})}, place,
			}.NarrowedTo(
				path,
			)
		}
	}
	return m, false
}

// Filter is one entry in a list of names and values.
type Filter struct {
	Member *model.Member
	Name   string
	Place  Place
}

// Condition tests a member of a listed item: that it equals Place, or else is none of Excluded.
// With the place Owner, the member holds tags and the owner tag is tested.
type Condition struct {
	Mapping
	Excluded []string
	// Exact is set when a place that is not set matches only a member that is empty.
	Exact bool
}
