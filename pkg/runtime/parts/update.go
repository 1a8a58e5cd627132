package parts

// Update is a Step or a Collection.
type Update interface {
	// Paths returns the top-level spec fields that the part writes.
	Paths() []Path
	// Reader returns the part's own read; nil if the kind's Read covers its fields.
	Reader() *Binding
	// Needed names the earlier parts that must be complete before this one is written.
	Needed() []string
}

// Step is a group of fields with the write that sets them.
type Step struct {
	Name string
	// Fields is empty in a step that only reads more of status.
	Fields []Path
	// Read runs only while a field of the step is, or lately was, set.
	Read, Write *Binding
	// Finish follows each Write, with the same values, once the resource has settled. The record keeps it due across a crash.
	Finish *Binding
	// Delete runs when all the step's fields have been removed.
	Delete *Binding
	// DeleteWhenEmpty lets an empty object or list ask for Delete even in a field that protects.
	DeleteWhenEmpty bool
	// WhileDeleting lets what spec sets be sent before a delete, as a deletion protection needs.
	WhileDeleting bool
	// Replaces is set when Write replaces the whole setting, and resets what is left out of it.
	// It is sent every field, with AWS's value for those never set. Otherwise only changed fields are sent.
	Replaces bool
	// Together is set when the fields of a replacing step only make sense with each other, so that
	// AWS's values are not sent back for those that spec leaves out.
	Together bool
	// OnlyChanged is set when Write refuses some values of an object even as they are, so that it gets only those that change.
	OnlyChanged bool
	// Always lists fields that each Write needs. Where spec omits one, AWS's value is sent back.
	Always []Path
	// Companions lists fields that only some writes need.
	Companions []Companions
	// Separable is set when the other fields are still to be sent after AWS has refused one.
	Separable bool
	// Inseparable lists groups of fields that are sent together or not at all.
	Inseparable [][]Path
	// During lists the states, besides ready ones, in which the step may run.
	During []string
	// Needs names the earlier parts that must be complete first.
	Needs []string
}

// Companions says that a write which gives any field in When a value other than zero needs those in
// Send too. Where spec omits one, AWS's value is sent back.
type Companions struct{ When, Send []Path }

// Paths implements Update.
func (s *Step) Paths() []Path { return s.Fields }

// Reader implements Update.
func (s *Step) Reader() *Binding { return s.Read }

// Needed implements Update.
func (s *Step) Needed() []string { return s.Needs }

// Collection is a field that AWS changes item by item: a list, a map, or a single value that is
// attached and detached. Each write finds only its own items in that field of Call.Spec.
type Collection struct {
	Name  string
	Field Path
	// Key lists the paths, within an item, that identify it. With none, the whole item does.
	Key []Path
	// Without Change, an item that differs is removed and added again.
	Read, Add, Change, Remove *Binding
	// ReadItem reads the value under one key of a map, where Read gives only the keys.
	ReadItem *Binding
	// Batch is the most items that one write takes. Zero means one.
	Batch int
	// RemoveFirst is set when old items must go before new ones come.
	RemoveFirst bool
	// GrantsAccess makes an omitted field mean no items, rather than left alone.
	GrantsAccess bool
	// Keep picks out items that AWS owns, which are never removed.
	Keep  []Match
	Drain Drain
	// During lists the states, besides ready ones, in which the collection may be changed.
	During []string
	// Needs names the earlier parts that must be complete first.
	Needs []string
	// Separable is set when an item that AWS refuses is to hold up no other.
	Separable bool
	// IgnoreKeyCase is set for a map whose keys are the same to AWS in any letter case.
	IgnoreKeyCase bool
	Shared        Sharing
	// WhileDeleting lets an edited item be sent before a delete, as a deletion protection needs.
	WhileDeleting bool
}

// Sharing says when the items that spec never listed are someone else's, and so are not removed.
type Sharing int

// The ways to share a collection. Each needs a Key.
const (
	NotShared Sharing = iota
	SharedAlways
	// SharedUnlessListed holds while spec has no item. Adoption does not fill such a field, which would end that.
	SharedUnlessListed
)

// Paths implements Update.
func (c *Collection) Paths() []Path { return []Path{c.Field} }

// Reader implements Update.
func (c *Collection) Reader() *Binding { return c.Read }

// Needed implements Update.
func (c *Collection) Needed() []string { return c.Needs }

// Match picks out items by the text of one field.
type Match struct {
	Field Path
	Value string
}

// Drain says which items are removed before the resource is deleted.
type Drain int

// The ways to drain a collection.
const (
	// DrainNone leaves the items to go with the resource.
	DrainNone Drain = iota
	// DrainAll removes every item.
	DrainAll
	// DrainCycles removes the items that refer to objects which are being deleted too. A resource
	// that turns out to be in use thus keeps working.
	DrainCycles
	// DrainListed removes every item, but none while AWS has one that spec does not list: someone else relies on that.
	DrainListed
)
