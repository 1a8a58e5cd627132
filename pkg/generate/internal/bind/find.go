package bind

import (
	"cmp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// bindFind binds the search for a resource whose handles are not known: by name if the user
// names it, and by owner tag if its create sends tags.
func (d *Draft) bindFind() error {
	if handle, derived := d.derivedARN(); derived {
		return d.bindDerivedFind(handle)
	}
	pos := d.pos.In("find")
	byTag := !d.Named() && d.Kind.Tagging != nil && d.Kind.Tagging.AtCreate && len(d.config.FoundBy) == 0
	if d.config.Find == nil && d.Named() && len(d.Kind.Handles) > 0 {
		return pos.Errorf(
			"%s needs %s; set find to the operation that looks it up by name, or arn if that is what it needs", d.read.Name,
			d.Kind.Handles[0])
	}
	if d.config.Find == nil {
		return nil
	}
	cfg := *d.config.Find
	operation, err := d.operation(&cfg, pos)
	if err != nil {
		return err
	}
	find, err := d.bind("Find", operation, cfg, sending{search: true}, pos)
	if d.Kind.Find = find; err != nil {
		return err
	}
	if operation == nil {
		d.trustFoundBy()
		return nil
	}
	reply, err := ReplyOf(operation, &cfg, pos)
	if err != nil {
		return err
	}
	find.readAs(reply)
	err = d.bindOutputs(find, cfg, receiving{spec: d.ValueFields(), status: d.Status.Fields, arn: true, tags: byTag}, pos)
	if err != nil {
		return err
	}
	if byTag && find.Lists() && !find.Fills(string(Tags)) && len(find.Filters) == 0 {
		find.TagsRead = d.tagsReadFor(find)
	}
	if err := cmp.Or(d.pickWhenFinding(find, byTag, pos), bindPaging(find, pos)); err != nil {
		return err
	}
	for _, handle := range d.Kind.Handles {
		if !find.Fills(handle) {
			return pos.Errorf("%s does not return %s", operation.Name, handle)
		}
	}
	find.Outputs = slices.DeleteFunc(find.Outputs, func(m Mapping) bool {
		addressesTags := find.TagsRead != nil && m.Place.Root != Spec && find.TagsRead.Sends(m.Place.Path())
		return !addressesTags && !slices.Contains(d.Kind.Handles, m.Place.Path())
	})
	return nil
}

// trustFoundBy takes config's word for the values that a hook searches by.
func (d *Draft) trustFoundBy() {
	fields := d.SpecPaths()
	for _, path := range d.config.FoundBy {
		if field := fields[path]; field != nil && isPlainValue(field.Type) && !d.Named() {
			d.Kind.FoundBy = append(d.Kind.FoundBy, path)
		}
	}
}

// tagsReadFor returns the read of tags if each item that a search lists says all that it needs; nil if not.
func (d *Draft) tagsReadFor(find *Binding) *Binding {
	read := d.Kind.Tagging.Read
	if read == nil || read.Hook != "" || slices.ContainsFunc(read.Inputs, func(m Mapping) bool {
		return (m.Place.Root == Status || m.Place.Root == ARN) && !find.Fills(m.Place.Top())
	}) {
		return nil
	}
	return read
}

func (d *Draft) pickWhenFinding(find *Binding, byTag bool, pos config.Pos) error {
	if d.Named() {
		return d.pickByIdentity(find, pos)
	}
	for _, mapping := range find.Outputs {
		lifecycle := deref.OrZero(d.Kind.Lifecycle)
		switch state, holdsState := mapping.NarrowedTo(lifecycle.State); {
		case !find.Lists():
		case mapping.Place.Root == Tags:
			find.Conditions = append(find.Conditions,
				Condition{Mapping: Mapping{mapping.SDK, Place{Root: Owner, Type: api.Text}}})
		case holdsState && len(lifecycle.Gone)+len(lifecycle.Ended) > 0:
			find.Conditions = append(find.Conditions,
				Condition{Mapping: state, Excluded: slices.Concat(lifecycle.Gone, lifecycle.Ended)})
		case len(d.config.FoundBy) > 0:
			if path := mapping.Place.Path(); slices.Contains(d.config.FoundBy, path) && isPlainValue(mapping.Place.Type) {
				// Where the owner tag tells whose a match is, one too many does no harm, and one too few may.
				exact := d.Kind.Tagging == nil || d.IsRequired(mapping.Place.Fields[0])
				find.Conditions = append(find.Conditions, Condition{Mapping: mapping, Exact: exact})
				d.Kind.FoundBy = append(d.Kind.FoundBy, path)
			}
		case !byTag && mapping.Place.Root == Spec && mapping.Place.Type.IsText() && d.IsRequired(mapping.Place.Fields[0]):
			// With no tag to go by, a resource that matches all that the create required is the candidate.
			find.Conditions = append(find.Conditions, Condition{Mapping: mapping})
		}
	}
	if !find.Hooked() && find.TagsRead == nil &&
		!slices.ContainsFunc(find.Conditions, func(c Condition) bool { return c.Excluded == nil }) {
		return pos.Errorf("%s lists no resources with tags or names to pick this one by", find.Operation.Name)
	}
	return nil
}

// checkFoundBy refuses a field that the search does not go by.
func (d *Draft) checkFoundBy() error {
	for _, path := range d.config.FoundBy {
		if d.Kind.Tagging != nil && !d.Kind.Tagging.AtCreate || !slices.Contains(d.Kind.FoundBy, path) {
			return d.pos.In("foundBy", path).
				Errorf("%s must be a string that find lists, or an integer, in a kind whose id AWS picks "+
					"and whose tags, if any, the create sends", path)
		}
	}
	return nil
}

func isPlainValue(t *api.Type) bool {
	return t.IsText() || t.Kind == model.Int32 || t.Kind == model.Int64
}
