package bind

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Batch says how one call can answer a read for several objects.
type Batch struct {
	// Key joins the value that picks out a resource to where a listed item has it.
	// With the place Owner, the item has it among its tags.
	Key Mapping
	// Carrier is the member of the input that takes the key; nil if the read lists everything.
	Carrier *model.Member
	// Filter is the filter that selects by keys. With none, a Carrier that is a list does.
	Filter *Filter
	// Lists is set when the request lists everything without its Carrier. PageSize, if there is
	// one, is the member that sets the size of a page.
	Lists    bool
	PageSize *model.Member
}

// Selects reports whether a request can name several keys.
func (b *Batch) Selects() bool {
	return b.Filter != nil || b.Carrier != nil && b.Carrier.Shape.Kind == model.List
}

var documentedLimit = regexp.MustCompile(`up to (\d+) \w+ to describe`)

// Most returns how many keys the Carrier takes, by the model or else by its docs; 0 if neither says.
func (b *Batch) Most() int {
	if match := documentedLimit.FindStringSubmatch(b.Carrier.Doc); match != nil && b.Carrier.Most == 0 {
		most, _ := strconv.Atoi(match[1]) // One that is too large for an int is no limit.
		return most
	}
	return b.Carrier.Most
}

// Exact reports whether a batch is the single request with more values.
func (b *Batch) Exact() bool { return b.Filter != nil && b.Filter.Member == b.Carrier }

func (d *Draft) findBatches() error {
	for _, binding := range []*Binding{d.Kind.Read, d.Kind.Find} {
		if binding == nil || !binding.Lists() {
			continue
		}
		if binding.Batch = d.batchFor(binding); binding.Batch != nil && binding.Batch.Lists {
			binding.Batch.PageSize = pageSizeMember(binding.Operation.Input)
		}
	}
	return nil
}

func (d *Draft) batchFor(read *Binding) *Batch {
	if len(read.Filters) > 1 {
		return nil // The filters would need taking apart.
	}
	keys := d.batchKeys(read)
	for _, key := range keys {
		if len(read.Filters) == 1 && read.Filters[0].Place.Path() == key.Place.Path() && read.Before == "" {
			return &Batch{Key: key, Carrier: read.Filters[0].Member, Filter: &read.Filters[0]}
		}
	}
	// Where the list is searched for the name, what is sent only says which list. Without it, AWS may pick a default.
	searched := d.Named() && slices.ContainsFunc(read.Conditions, func(c Condition) bool { return d.IsIdentity(c.Place.Path()) })
	var best *Batch
	for _, key := range keys {
		batch := d.batchByInput(read, key)
		if batch != nil && (batch.Selects() || !searched) && (best == nil || batch.Selects() && !best.Selects()) {
			best = batch
		}
	}
	for _, key := range keys {
		picked := slices.ContainsFunc(read.Conditions, func(c Condition) bool { return c.Place.Path() == key.Place.Path() })
		if best == nil && picked && !read.Sends(key.Place.Path()) {
			return &Batch{Key: key}
		}
	}
	return best
}

// batchKeys returns the values that a read tells resources apart by, those named after the kind first.
func (d *Draft) batchKeys(read *Binding) []Mapping {
	var keys []Mapping
	for _, condition := range read.Conditions {
		if condition.Excluded == nil {
			keys = append(keys, condition.Mapping)
		}
	}
	for _, output := range read.Outputs {
		if path := output.Place.Path(); d.IsIdentity(path) || slices.Contains(d.Kind.Handles, path) {
			keys = append(keys, output)
		}
	}
	keys = slices.DeleteFunc(keys, func(key Mapping) bool {
		return key.Place.Root != Owner &&
			(key.SDK.Each() > 0 || key.SDK.Shape().Kind != model.String || key.Place.Type.Kind != model.String)
	})
	rank := func(key Mapping) int {
		if key.Place.Root == Owner || strings.HasPrefix(key.SDK.Segments[0].Member.Name, d.noun.Word) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(keys, func(x, y Mapping) int { return rank(x) - rank(y) })
	return keys
}

func (d *Draft) batchByInput(read *Binding, key Mapping) *Batch {
	index := slices.IndexFunc(read.Inputs, func(m Mapping) bool {
		return m.Place.Path() == key.Place.Path() && len(m.SDK.Segments) == 1 && m.SDK.Segments[0].Key == ""
	})
	if index < 0 {
		return nil
	}
	carrier := read.Inputs[index].SDK.Segments[0].Member
	isList := carrier.Shape.Kind == model.List && carrier.Shape.Elem.Kind == model.String
	if !isList && (carrier.Shape.Kind != model.String || !carrier.Pointer) {
		return nil
	}
	batch := &Batch{Key: key, Carrier: carrier}
	if !carrier.Required && len(read.Filters) == 0 {
		batch.Filter = DocumentedFilter(read.Operation.Input, key.SDK.Segments[len(key.SDK.Segments)-1].Member)
	}
	// Only an operation that pages is surely a list: another may answer with some default.
	// Where AWS picks the id, nothing is looked for by it before a create.
	batch.Lists = canLeaveOut(carrier) && read.Paging != nil && (d.Named() || !batch.Selects())
	if !batch.Lists && !batch.Selects() {
		return nil
	}
	return batch
}

// canLeaveOut reports whether a request is whole without a member. Only docs say that one of several is needed.
func canLeaveOut(member *model.Member) bool {
	return !member.Required && !strings.Contains(member.Doc, "must be included in your request if")
}

func pageSizeMember(input *model.Shape) *model.Member {
	for _, name := range []string{"MaxResults", "MaxRecords", "MaxItems", "Limit"} {
		member := input.Member(name)
		if member != nil && member.Pointer && member.Shape.Kind == model.Int32 &&
			member.Most > 0 {
			return member
		}
	}
	return nil
}
