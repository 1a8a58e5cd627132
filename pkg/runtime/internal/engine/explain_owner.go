package engine

import (
	"cmp"
	"fmt"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
)

func whyNotOwned(p *pass, cause ownership.Cause) string {
	kind := p.kind.Name
	switch cause {
	case ownership.TakenByCluster:
		return fmt.Sprintf("%s (cluster/namespace/name) has adopted this %s, so this object has let go, "+
			"and will not change, delete or replace it.%s", p.rec.HandedTo, kind, howToAdopt(p, p.rec.HandedTo))
	case ownership.OnlyObserved:
		return fmt.Sprintf("this object has only observed its %s. To create another, delete this object and apply it again.%s",
			kind, p.req.Commands.Set("To adopt it", annotation.AdoptionPolicy, string(annotation.Adopt),
				annotation.AdoptionFields, annotation.FieldsFor(p.resource().Fields)))
	case ownership.HeldByOther:
		return fmt.Sprintf("this %s belongs to %s, so it is left alone. In one namespace, deleting that object hands it over; "+
			"from another, delete that object with the deletion policy retain.%s", kind, p.others.holder,
			p.req.Commands.Edit("To name another resource"))
	case ownership.HeldByOtherKind:
		return fmt.Sprintf("this %s belongs to %s, which has this object's name, so it is left alone.%s",
			kind, p.others.holder, p.req.Commands.Edit("To name another resource"))
	case ownership.NotOffered:
		return fmt.Sprintf("this %s belongs to %s (cluster/namespace/name), in another cluster or namespace, so it is left alone.%s",
			kind, p.seen.Owner(), howToAdopt(p, p.seen.Owner()))
	case ownership.OwnedByOther:
		return fmt.Sprintf("this %s exists and belongs to %s (cluster/namespace/name), so it is left alone.%s",
			kind, p.seen.Owner(), howToAdopt(p, p.seen.Owner()))
	case ownership.TagProvesLittle:
		return fmt.Sprintf("this %s exists, and AWS may have copied its owner tag from another resource, so it is left alone.%s",
			kind, howToAdopt(p, ""))
	case ownership.Misfit:
		misfits, _ := p.planner.Misfits(p.input()) // The facts hold that there is one.
		origin := "an earlier object of this name left in AWS"
		if p.rec.Bound {
			origin = "has taken the lost one's name"
		}
		return fmt.Sprintf("a %s that %s has %s, so it is left alone; make spec match it, or give this object another name.%s",
			kind, origin, p.seen.Describe(misfits[0]), p.req.Commands.Edit("To edit spec"))
	}
	return fmt.Sprintf("this %s exists and this object did not create or adopt it, so it is left alone.%s", kind, howToAdopt(p, ""))
}

// howToAdopt advises on a resource with the given owner tag, or with none.
func howToAdopt(p *pass, owner string) string {
	// A restored spec is the user's last word on the resource. Any other may never have been meant for it.
	policy, purpose := annotation.Adopt, "To adopt it and fill spec from it (adopt-or-create enforces spec instead)"
	if p.req.Adoption.Policy != "" || p.rec.Restored {
		policy, purpose = cmp.Or(p.req.Adoption.Policy, annotation.AdoptOrCreate), "To take it over"
	}
	pairs := []string{annotation.AdoptionPolicy, string(policy)}
	var advice string
	switch {
	case owner == "":
	case tags.Home(owner) == tags.Home(p.req.Owner):
		advice = " Deleting that object hands the resource over."
		purpose = "Once that owner is gone, to adopt it"
	case p.rec.Restored && !p.rec.Bound:
		pairs = []string{annotation.AdoptFrom, owner}
	default:
		pairs = append(pairs, annotation.AdoptFrom, owner)
	}
	switch {
	case p.rec.Bound:
		return advice + p.req.Commands.Delete("To adopt it, first delete this object and apply it again") +
			p.req.Commands.Set("Then", pairs...)
	case p.rec.Restored && !p.kind.Named() && p.kind.TagsAtCreate():
		return advice + p.req.Commands.Set(purpose, pairs...) + offerRecreate(p)
	}
	return advice + " Another name would give this object a resource of its own." + p.req.Commands.Set(purpose, pairs...)
}
