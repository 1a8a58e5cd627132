package infer

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// stepFor gathers the fields that an operation takes and that no other update has, and the paths within them that
// it lacks.
func (s stepSearch) stepFor(operation *model.Operation) (cfg config.Update, lacking []string) {
	cfg.Write = &config.Binding{Operation: operation.Name}
	// An update that failed is mended by another.
	for _, state := range deref.OrZero(s.draft.Kind.Lifecycle).Failed {
		if strings.Contains(strings.ToLower(state), "update") {
			cfg.During = append(cfg.During, state)
		}
	}
	isMain := s.isMain(operation)
	for _, field := range s.draft.ValueFields() {
		path := bind.PlaceOf(bind.Spec, field).Path()
		if !s.draft.LacksUpdate(path) || len(field.Members) == 0 || s.mayAddress(field) ||
			!isMain && !s.belongsIn(field, operation) || field.Is("Overwrite") {
			continue
		}
		inputs, uncovered, takes := s.inputsFor(field, operation, isMain)
		uncovered = slices.DeleteFunc(uncovered, s.draft.IsIdentity)
		// What lies in a list cannot be made immutable apart from the list.
		if takes && (len(uncovered) == 0 || (isMain || s.spreads(field, operation)) && !strings.ContainsAny(strings.Join(uncovered, ""), "[{")) {
			cfg.Step, lacking = append(cfg.Step, path), append(lacking, uncovered...)
			for member, source := range inputs {
				put(&cfg.Write.Input, member, source)
			}
		}
	}
	return cfg, lacking
}

// mayAddress reports whether a field is a name that the read or the delete takes instead of the id.
// An update that takes it too is told which resource by it, and would not rename this one.
func (s stepSearch) mayAddress(field *api.Field) bool {
	return slices.ContainsFunc(s.synonyms.keys[naming.ByName], field.Is) &&
		slices.ContainsFunc([]*model.Operation{s.read, s.remove}, func(operation *model.Operation) bool {
			return operation != nil && api.MemberFor(field, operation.Input) != nil
		})
}

// inputsFor says whether an operation takes a field, by which members if not by its name, and what of it is left out.
func (s stepSearch) inputsFor(
	field *api.Field, operation *model.Operation, isMain bool,
) (inputs map[string]string, uncovered []string, takes bool) {
	path := bind.PlaceOf(bind.Spec, field).Path()
	found, takes := s.draft.OutputFor(field, operation.Input, false)
	if !takes {
		found, takes = s.updateMemberFor(field, operation.Input, isMain)
		inputs = map[string]string{found.String(): path}
	}
	if takes {
		return inputs, api.Uncovered(field.Type, found.Shape(), path), suppliesRequired(field.Type, found.Shape())
	}
	if s.draft.Swaps(operation, field) && s.draft.Kind.Read.Fills(path) {
		return nil, nil, true
	}
	if inputs := s.inputsInBatch(field, operation.Input); inputs != nil {
		return inputs, nil, true
	}
	if !s.spreads(field, operation) {
		return nil, nil, false
	}
	// The create wraps what the update takes one by one.
	inputs = map[string]string{}
	for _, inner := range field.Type.Struct.Fields {
		member, innerPath := api.MemberFor(inner, operation.Input), path+"."+inner.JSON
		if member != nil && len(api.Uncovered(inner.Type, member.Shape, innerPath)) == 0 &&
			api.MemberFor(inner, s.create.Input) == nil {
			if _, addresses := s.draft.IdentityFor(member); !addresses {
				inputs[member.Name] = innerPath
				continue
			}
		}
		uncovered = append(uncovered, innerPath)
	}
	return inputs, uncovered, len(inputs) > 0
}

// suppliesRequired reports whether a type has a field for each member that a shape requires.
func suppliesRequired(t *api.Type, shape *model.Shape) bool {
	return t.Struct == nil || !slices.ContainsFunc(shape.Members, func(member *model.Member) bool {
		return member.Required &&
			!slices.ContainsFunc(t.Struct.Fields, func(field *api.Field) bool { return field.Is(member.Name) })
	})
}

// belongsIn reports whether a member of a field's name, in the update of some part, is the field.
// One as plain as Name or Description may be the part's own.
func (s stepSearch) belongsIn(field *api.Field, operation *model.Operation) bool {
	verb, subject := naming.SplitVerb(operation.Name)
	// To associate adds, and only replaces where there can be no more than one.
	onlyAdds := verb == "Associate" && (!field.Type.IsText() || !s.facts.Updatable.Has(field.Members[0]))
	if onlyAdds || strings.Contains(subject, "Description") && !strings.Contains(field.Members[0], "Description") {
		return false
	}
	if s.facts.CreateOnly.Has(field.Members[0]) && !s.updatesPart(operation.Name) &&
		!strings.HasSuffix(operation.Name, field.Members[0]) {
		return false
	}
	plain := []string{
		"Name", "Description", "Type", "Status", "State", "Enabled", "Tags", "RoleArn", "Configuration", "Version",
	}
	return !slices.ContainsFunc(plain, field.Is) || strings.HasSuffix(operation.Name, field.Members[0]) ||
		slices.Contains([]string{"Configuration", "Config", "Metadata", "Settings", "Info", "Details", "Attributes"},
			strings.TrimPrefix(updateVerb.ReplaceAllString(operation.Name, ""), s.noun.Word))
}

// updateMemberFor finds a field in an update that calls it NewX, TargetX or XUpdate. The main one may also wrap the
// fields in one struct.
func (s stepSearch) updateMemberFor(field *api.Field, input *model.Shape, isMain bool) (bind.SDKPath, bool) {
	name := field.Members[0]
	renamed := &api.Field{
		Type: field.Type, Members: []string{"New" + name, "Target" + name, name + "Update", name + "ForUpdate"},
	}
	member := api.MemberFor(renamed, input)
	if member != nil && input.Member(name) == nil &&
		(field.Type.Elem == nil || !strings.HasSuffix(member.Name, "Update")) {
		return bind.MemberPath(input, member), true
	}
	if !isMain {
		return bind.SDKPath{}, false
	}
	for _, path := range (bind.SDKPath{Root: input}).Structs(model.Struct) {
		wrapper := path.Segments[0].Member
		_, taken := s.draft.AnyPlaceFor(wrapper)
		if taken || !wrapper.Required ||
			!(replies{s.noun, s.create}).mentionsNoun(path) {
			continue
		}
		if member := api.MemberFor(field, wrapper.Shape); member != nil {
			return bind.SDKPath{Root: input, Segments: []bind.Segment{{Member: wrapper}, {Member: member}}}, true
		}
		if s.unwraps(field, wrapper.Shape) {
			return path, true
		}
	}
	return bind.SDKPath{}, false
}
