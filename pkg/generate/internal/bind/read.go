package bind

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
)

func (d *Draft) bindRead() (err error) {
	cfg, pos := deref.OrZero(d.config.Read), d.pos.In("read")
	if d.Kind.Read, err = d.bind("Read", d.read, cfg, sending{}, pos); err != nil {
		return err
	}
	read := d.Kind.Read
	if d.read == nil {
		if d.config.ARN != "" {
			return d.pos.In("arn").Errorf("arn has no effect when a hook replaces the read")
		}
		return nil
	}
	for _, mapping := range read.Inputs {
		if path := mapping.Place.Path(); strings.HasPrefix(path, "status.") && !slices.Contains(d.Kind.Handles, path) {
			d.Kind.Handles = append(d.Kind.Handles, path)
		}
	}
	read.readAs(d.Resource)
	fields := slices.DeleteFunc(d.ValueFields(),
		func(field *api.Field) bool { return slices.Contains(d.config.OwnReads(), PlaceOf(Spec, field).Path()) })
	inlineTags := d.Kind.Tagging != nil && d.Kind.Tagging.Read == nil
	err = d.bindOutputs(read, cfg, receiving{spec: fields, status: d.Status.Fields, arn: true, tags: inlineTags}, pos)
	if err != nil {
		return err
	}
	if err := d.pick(read, pos); err != nil {
		return err
	}
	if _, derived := d.derivedARN(); !derived {
		read.ARN, err = d.arnTemplate()
	}
	return cmp.Or(err, bindPaging(read, pos))
}

// pick makes sure that the kind's read answers with this resource. A list is searched for what it is not sent.
func (d *Draft) pick(read *Binding, pos config.Pos) error {
	d.pickPastPrefix(read)
	key := d.OwnKey()
	if !read.Lists() || read.Hooked() {
		if d.addresses(read) || !read.Lists() && key != nil && read.Sends(key.Top()) {
			return nil
		}
		return d.pickByIdentity(read, pos)
	}
	places := d.Identity
	if key != nil && key.Root != Spec {
		// A key that AWS made tells the resource from all others, wherever they are.
		places = []Place{*key}
	}
	for _, place := range places {
		switch condition, listed := read.ListedAt(place); {
		case read.Sends(place.Top()):
		case listed:
			read.Conditions = append(read.Conditions, Condition{Mapping: condition})
		case !d.addresses(read):
			return pos.Errorf("%s neither takes %s nor lists resources with it", read.Operation.Name, place.Path())
		}
	}
	return nil
}

// pickPastPrefix searches a list for a name that it takes only as a prefix, since it then has longer names too.
func (d *Draft) pickPastPrefix(read *Binding) {
	for _, input := range read.Inputs {
		isPrefix := strings.HasSuffix(input.SDK.Segments[0].Member.Name, "Prefix")
		condition, listed := read.ListedAt(input.Place)
		// A prefix that is itself the resource's name is called so in the list too.
		if isPrefix && listed && read.Lists() && d.IsIdentity(input.Place.Path()) &&
			!strings.HasSuffix(condition.SDK.Segments[0].Member.Name, "Prefix") {
			read.Conditions = append(read.Conditions, Condition{Mapping: condition})
		}
	}
}

// pickByIdentity makes a read that lists many resources pick out this one.
func (d *Draft) pickByIdentity(binding *Binding, pos config.Pos) error {
	for _, place := range d.Identity {
		index := slices.IndexFunc(binding.Outputs, func(m Mapping) bool { return m.Place.Path() == place.Path() })
		switch {
		case binding.Sends(place.Path()):
		case index >= 0 && binding.Lists():
			binding.Conditions = append(binding.Conditions, Condition{Mapping: binding.Outputs[index]})
		case !binding.Hooked():
			return pos.Errorf("%s neither takes %s nor lists resources with it", binding.Operation.Name, place.Path())
		}
	}
	return nil
}
