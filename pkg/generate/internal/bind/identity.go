package bind

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

func (d *Draft) bindIdentity() error {
	pos := d.pos.In("identity")
	if len(d.config.Identity) == 0 {
		return pos.Errorf("nothing shows what identifies a %s; set identity", d.name)
	}
	for _, text := range d.config.Identity {
		place, err := d.Place(text, nil, pos.In(text))
		if err != nil {
			return err
		}
		isField := len(place.Fields) == 1 || len(place.Fields) > 1 && place.Root == Spec
		if place.Root != ARN && (!isField || place.First) || !place.Type.IsText() {
			return pos.In(text).
				Errorf("%s cannot identify a resource: it must be arn, a string in spec, or a top-level string in status", text)
		}
		d.Identity, d.Kind.Identity = append(d.Identity, place), append(d.Kind.Identity, place.Path())
		if place.Root != Spec {
			d.Kind.Handles = append(d.Kind.Handles, place.Path())
		}
	}
	return nil
}

func (d *Draft) bindIncarnation() error {
	text, pos := d.config.Incarnation, d.pos.In("incarnation")
	if text == "" || text == "none" {
		return nil
	}
	place, err := d.Place(text, nil, pos)
	// An ARN that is made of names comes back with a later resource, as a name does.
	byARN := len(d.Identity) == 1 && d.Identity[0].Root == ARN && place.Root == Status
	if err == nil && !byARN && (place.Root != Status && place.Root != ARN || !d.Named()) {
		err = pos.Errorf("incarnation is a status field, of a kind that the user names, or its arn")
	}
	d.Kind.Incarnation = place.Path()
	return err
}

// Named reports whether the user names the resource.
func (fs *Fields) Named() bool {
	return !slices.ContainsFunc(fs.Identity, func(place Place) bool { return place.Root != Spec })
}

// IsIdentity reports whether a path is part of the identity.
func (fs *Fields) IsIdentity(path string) bool {
	return slices.ContainsFunc(fs.Identity, func(place Place) bool { return place.Path() == path })
}

// IdentityFor finds the part of the identity that a member takes, alone or in a list.
func (fs *Fields) IdentityFor(member *model.Member) (Place, bool) {
	shape, candidates := member.Shape, []string{member.Name}
	if shape.Kind == model.List {
		shape, candidates = shape.Elem, []string{strings.TrimSuffix(member.Name, "s"), strings.TrimSuffix(member.Name, "es")}
	}
	for _, place := range fs.Identity {
		is := fs.NamesARN
		if len(place.Fields) > 1 {
			is = func(string) bool { return fs.config.Input[member.Name] == place.Path() }
		} else if place.Root != ARN {
			is = place.Fields[0].Is
		}
		if slices.ContainsFunc(candidates, is) && api.Convertible(place.Type, shape) {
			return place, true
		}
	}
	return Place{}, false
}

// OwnKey returns the part of the identity that is the resource's own and no parent's; nil if it has none.
// A key that AWS makes up comes before one that the user gives.
func (fs *Fields) OwnKey() *Place {
	var given *Place
	for _, place := range fs.Identity {
		switch {
		case place.Root == ARN, place.Root == Status && (fs.namedForKind(place) || !fs.createTakesLike(place)):
			return &place
		case place.Root == Spec && given == nil && fs.namedForKind(place):
			given = &place
		}
	}
	return given
}

func (fs *Fields) namedForKind(place Place) bool {
	return slices.ContainsFunc(place.Fields[len(place.Fields)-1].Members, func(member string) bool {
		_, _, own := fs.noun.OwnKey(member)
		return own && (place.Root != Spec || !fs.namesOther(member))
	})
}

// namesOther reports whether a member of the create that looks like an own ARN names another resource.
func (fs *Fields) namesOther(member string) bool {
	_, how := naming.SplitKey(member)
	return how == naming.ByARN && !fs.NamesARN(member)
}

func (fs *Fields) createTakesLike(place Place) bool {
	return slices.ContainsFunc(place.Fields[0].Members, func(member string) bool {
		return naming.TakesLike(fs.create, member)
	})
}

// Reaches reports whether a binding's input surely picks out this one resource: it has a key that AWS made up
// for it alone, or all of the identity that must be set.
func (fs *Fields) Reaches(binding *Binding) bool {
	return fs.sendsOwnKey(binding) || !slices.ContainsFunc(fs.Identity, func(place Place) bool {
		return (place.Root != Spec || fs.IsRequired(place.Fields[0])) && !binding.Sends(place.Top())
	})
}

func (fs *Fields) sendsOwnKey(binding *Binding) bool {
	key := fs.OwnKey()
	own := func(place Place) bool {
		switch {
		case place.Root != Status:
			return place.Root == ARN
		case key == nil:
			return fs.namedForKind(place)
		}
		return place.Path() == key.Path() || slices.ContainsFunc(place.Fields[0].Members, fs.isOwnHandle)
	}
	return slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return own(m.Place) }) ||
		slices.ContainsFunc(binding.Filters, func(f Filter) bool { return own(f.Place) })
}

// isOwnHandle reports whether a member is named for the resource's id, ARN or URL.
func (fs *Fields) isOwnHandle(member string) bool {
	how, _, own := fs.noun.OwnKey(member)
	return own && how != naming.ByName && how != naming.ByNoun || strings.EqualFold(member, fs.noun.Word+"Url")
}

// addresses reports whether a binding's input can pick out this one resource. Less will do than for Reaches,
// since what is only in doubt is for the checks to report.
func (fs *Fields) addresses(binding *Binding) bool {
	lacksPart := slices.ContainsFunc(fs.Identity, func(place Place) bool {
		return (place.Root != Spec || fs.Named() && fs.IsRequired(place.Fields[0])) && !binding.Sends(place.Top())
	})
	handle := slices.IndexFunc(fs.Identity, func(place Place) bool { return place.Root != Spec })
	return !lacksPart || fs.sendsOwnKey(binding) || binding.Sends(api.ARNPath) ||
		handle >= 0 && binding.Sends(fs.Identity[handle].Path()) ||
		slices.ContainsFunc(binding.Inputs, func(m Mapping) bool {
			return m.Place.Root == Status && m.SDK.Segments[0].Member.Required
		})
}

// KeyPath returns the top-level field that holds the resource's own id or name; empty if it has none.
// An identifier that the user gives serves as either.
func (fs *Fields) KeyPath(want naming.Aspect) string {
	places := slices.Clone(fs.Identity)
	for _, field := range fs.Status.Fields {
		places = append(places, PlaceOf(Status, field))
	}
	for _, field := range fs.Spec.Fields {
		places = append(places, PlaceOf(Spec, field))
	}
	for _, place := range places {
		if len(place.Fields) == 1 && place.Type.IsText() &&
			slices.ContainsFunc(place.Fields[0].Members, func(member string) bool {
				how, rank, own := fs.noun.OwnKey(member)
				sure := own && (rank <= 1 || fs.IsIdentity(place.Path()))
				return sure && (how == want || how == naming.ByIdentifier || how == naming.ByNoun && place.Root == Spec)
			}) {
			return place.Path()
		}
	}
	return ""
}
