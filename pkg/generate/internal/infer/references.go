package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

// referenceSearch gives references to the fields that take another resource's key.
type referenceSearch struct {
	*inference
	made []*guess
	// shapes is what config says of nested types, with the references that are found in them.
	shapes  map[string]config.Shape
	reasons map[string]string
	// taken holds the names that references have been given, as "struct.name".
	taken map[string]bool
}

func inferReferences(in *inference, made []*guess) *referenceSearch {
	s := &referenceSearch{in, made, maps.Clone(in.shared.Shapes), map[string]string{}, map[string]bool{}}
	closed := closedStructs(made)
	for _, g := range made {
		for _, at := range g.specMembers() {
			if g.choosesFields() && !closed[at.holder] && s.isOpen(g, at) {
				s.refer(g, at)
			}
		}
	}
	return s
}

// mostFrozenStructs bounds an immutable field that may hold references. Admission compares such a field member by
// member, so that a literal can give way to a reference, and the rule for a larger one is more than a CRD may have.
const mostFrozenStructs = 12

// closedStructs returns the structs that can take no reference: those in a field that can hold itself, which no path
// reaches all of, and those in a large immutable field.
func closedStructs(made []*guess) map[*api.Struct]bool {
	closed := map[*api.Struct]bool{}
	for _, g := range made {
		for _, at := range g.specMembers() {
			within := api.Reachable(&api.Struct{Fields: []*api.Field{at.field}})
			if at.field.Recursive || len(within) > mostFrozenStructs && slices.Contains(g.config.Immutable, at.path) {
				for _, inner := range within {
					closed[inner] = true
				}
			}
		}
	}
	return closed
}

// isOpen reports whether a field could take a reference, and config says nothing of that.
func (s *referenceSearch) isOpen(g *guess, at *specMember) bool {
	hasOne := slices.ContainsFunc(at.holder.Fields, func(field *api.Field) bool {
		return field.Reference != nil && field.Reference.Into == at.field
	})
	if hasOne || !at.holdsFreeText() || policyName.MatchString(at.member.Name) && !at.field.Type.IsList() ||
		at.holder.Union ||
		at.field.Policy.Sensitive {
		return false
	}
	if at.outer != nil {
		_, forAll := s.shared.Members[at.member.Name]
		_, forShape := s.shapes[at.holder.Shape.Name].Members[at.member.Name]
		return !forAll && !forShape
	}
	key := g.draft.OwnKey()
	_, rank, own := g.noun.OwnKey(at.member.Name)
	_, how := naming.SplitKey(at.member.Name)
	// Beside its own ServiceArn, a ServiceName is its own name.
	stem := strings.TrimSuffix(at.member.Name, "Name")
	own = own && (rank <= 1 || how == naming.ByName && g.draft.NamesARN(stem+"Arn"))
	return !own && (key == nil || key.Path() != at.path) && g.config.Fields[at.path].Holds == ""
}

// mayHaveTypeInFront reports whether a reference takes an id that its target trims before it sends that itself.
func (s *referenceSearch) mayHaveTypeInFront(reference *config.Reference) bool {
	return slices.ContainsFunc(s.made, func(target *guess) bool {
		add := deref.OrZero(deref.OrZero(target.config.Tags).Add)
		return target.name == reference.Kind && len(add.TrimPrefix) > 0 && strings.HasPrefix(reference.From, "status.")
	})
}

func (s *referenceSearch) refer(g *guess, at *specMember) {
	taken := keyTakenBy(at)
	reference, why := s.targetOf(g, at, taken)
	name := names.JSON(strings.Join(taken.words, "")) + "Ref"
	if at.field.Type.IsList() {
		name += "s"
	}
	slot := at.holder.Name + "." + name
	if reference == nil || s.taken[slot] || at.holder.Field(name) != nil {
		return
	}
	if s.taken[slot] = true; name != api.ReferenceName(at.field) {
		reference.Name = name
	}
	if at.outer == nil {
		g.setField(at.path, "reference", why, func(f *config.Field) { f.Reference = reference })
		unsettled := g.config.Fields[at.path].Compare+g.config.Fields[at.path].Equal == ""
		if unsettled && s.mayHaveTypeInFront(reference) && !g.draft.IsIdentity(at.path) {
			const why = "its target's id may have its type in front"
			g.setField(at.path, "compare", why, func(f *config.Field) { f.Compare = "id" })
		}
		return
	}
	shape := s.shapes[at.holder.Shape.Name]
	shape.Members = maps.Clone(shape.Members)
	put(&shape.Members, at.member.Name, config.Member{Reference: reference})
	put(&s.shapes, at.holder.Shape.Name, shape)
	s.reasons["shapes "+at.holder.Shape.Name+" members "+at.member.Name] = why
}
