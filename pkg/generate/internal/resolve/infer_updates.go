package resolve

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// inferFurtherUpdates makes steps of all the operations that are named for changing the kind or a part of it.
func (b *builder) inferFurtherUpdates() error {
	operations := slices.Clone(b.candidates.update)
	if b.create != nil && b.named() && strings.HasPrefix(b.create.Name, "Put") {
		operations = append(operations, b.create.Name)
	}
	operations = append(operations, b.fieldUpdates()...)
	for _, name := range slices.Sorted(maps.Keys(b.service.Operations)) {
		if b.updatesPart(name) {
			operations = append(operations, name)
		}
	}
	if promote := b.firstOperation("Update"+b.noun+"DefaultVersion", "SetDefault"+b.noun+"Version"); promote != nil && len(existing(b.service, b.candidates.update)) > 0 {
		b.noteGap(TopicUpdate, "all fields are immutable: an update may only add a version, which takes effect through "+promote.Name)
		return nil
	}
	for _, operation := range existing(b.service, operations) {
		if err := b.inferAttributeSteps(operation); err != nil {
			return err
		}
		cfg, lacking := b.stepFor(operation)
		if len(cfg.Step) == 0 {
			continue
		}
		update, err := b.step(cfg, config.Pos{})
		if err != nil {
			if len(b.kind.Updates) == 0 && b.reasons[TopicUpdate] == "" {
				b.explain(TopicUpdate, "all fields are immutable: "+err.Error())
			}
			continue
		}
		if b.mayReplace(update) {
			update.Always = slices.Compact(slices.Sorted(slices.Values(slices.Concat(update.Always, update.Fields))))
		}
		update.Name = names.JSON(operation.Name)
		b.kind.Updates = append(b.kind.Updates, update)
		b.config.Immutable = slices.Concat(b.config.Immutable, lacking)
		b.explain(TopicUpdate, "")
	}
	if main := existing(b.service, b.candidates.update); len(main) > 0 && len(b.kind.Updates) == 0 {
		b.noteGap(TopicUpdate, cmp.Or(b.reasons[TopicUpdate], "all fields are immutable: "+main[0].Name+" takes none of them"))
	}
	return nil
}

var updateVerb = regexp.MustCompile(`^(Update|Modify|Put|Set|Change)`)

// updatesPart reports whether an operation is named for a part of the kind, and not for a resource within it.
func (b *builder) updatesPart(operation string) bool {
	subject := updateVerb.ReplaceAllString(operation, "")
	if subject == operation || subject == b.noun || !strings.HasPrefix(subject, b.noun) {
		return false
	}
	for end := len(b.noun) + 1; end <= len(subject); end++ {
		if b.firstOperation("Create"+subject[:end], "Register"+subject[:end]) != nil {
			return false
		}
	}
	return true
}

// stepFor gathers the fields that an operation takes and that no other update has, and the paths within them that it lacks.
func (b *builder) stepFor(operation *model.Operation) (cfg config.Update, lacking []string) {
	cfg.Write = &config.Binding{Operation: operation.Name, Input: map[string]string{}}
	// An update that failed is mended by another.
	for _, state := range orZero(b.kind.Lifecycle).Failed {
		if strings.Contains(strings.ToLower(state), "update") {
			cfg.During = append(cfg.During, state)
		}
	}
	isMain := slices.Contains(b.candidates.update, operation.Name) || operation == b.create
	for _, field := range b.valueFields() {
		path := placeOf(Spec, field).Path()
		if !b.lacksUpdate(path) || len(field.Members) == 0 || b.mayAddress(field) || !isMain && !b.belongsIn(field, operation) {
			continue
		}
		inputs, uncovered, takes := b.inputsFor(field, operation, isMain)
		uncovered = slices.DeleteFunc(uncovered, b.isIdentity)
		// What lies in a list cannot be made immutable apart from the list.
		if takes && (len(uncovered) == 0 || isMain && !strings.ContainsAny(strings.Join(uncovered, ""), "[{")) {
			cfg.Step, lacking = append(cfg.Step, path), append(lacking, uncovered...)
			maps.Copy(cfg.Write.Input, inputs)
		}
	}
	return cfg, lacking
}

// mayAddress reports whether a field is a name that the read or the delete takes instead of the id.
// An update that takes it too is told which resource by it, and would not rename this one.
func (b *builder) mayAddress(field *api.Field) bool {
	return slices.ContainsFunc(b.synonyms[byName], field.Is) && slices.ContainsFunc([]*model.Operation{b.read, b.remove}, func(operation *model.Operation) bool {
		return operation != nil && api.MemberFor(field, operation.Input) != nil
	})
}

// inputsFor says whether an operation takes a field, by which members if not by its name, and what of it is left out.
func (b *builder) inputsFor(field *api.Field, operation *model.Operation, isMain bool) (inputs map[string]string, uncovered []string, takes bool) {
	path := placeOf(Spec, field).Path()
	found, takes := b.outputFor(field, operation.Input, false)
	if !takes && isMain {
		found, takes = b.updateMemberFor(field, operation.Input)
		inputs = map[string]string{found.String(): path}
	}
	if takes {
		return inputs, api.Uncovered(field.Type, found.Shape(), path), suppliesRequired(field.Type, found.Shape())
	}
	swaps := &Binding{Operation: operation}
	if b.inferSwaps(swaps, []*api.Field{field}); len(swaps.Inputs) > 0 && b.kind.Read.fills(path) {
		return nil, nil, true
	}
	if !isMain || field.Type.Struct == nil || field.Type.Struct.Union || !b.isNamedForNoun(field.Members[0]) {
		return nil, nil, false
	}
	// The create wraps what the update takes one by one.
	inputs = map[string]string{}
	for _, inner := range field.Type.Struct.Fields {
		member, innerPath := api.MemberFor(inner, operation.Input), path+"."+inner.JSON
		if member != nil && len(api.Uncovered(inner.Type, member.Shape, innerPath)) == 0 && api.MemberFor(inner, b.create.Input) == nil {
			if _, addresses := b.identityFor(member); !addresses {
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
		return member.Required && !slices.ContainsFunc(t.Struct.Fields, func(field *api.Field) bool { return field.Is(member.Name) })
	})
}

// belongsIn reports whether a member of a field's name, in the update of some part, is the field.
// One as plain as Name or Description may be the part's own.
func (b *builder) belongsIn(field *api.Field, operation *model.Operation) bool {
	plain := []string{"Name", "Description", "Type", "Status", "State", "Enabled", "Tags", "RoleArn", "Configuration", "Version"}
	return !slices.ContainsFunc(plain, field.Is) || strings.HasSuffix(operation.Name, field.Members[0]) ||
		slices.Contains([]string{"Configuration", "Config", "Metadata", "Settings", "Info", "Details", "Attributes"}, strings.TrimPrefix(updateVerb.ReplaceAllString(operation.Name, ""), b.noun))
}

// updateMemberFor finds a field in an update that calls it NewX or XUpdate, or wraps the fields in one struct.
func (b *builder) updateMemberFor(field *api.Field, input *model.Shape) (SDKPath, bool) {
	name := field.Members[0]
	renamed := &api.Field{Type: field.Type, Members: []string{"New" + name, name + "Update", name + "ForUpdate"}}
	if member := api.MemberFor(renamed, input); member != nil && input.Member(name) == nil && (field.Type.Elem == nil || !strings.HasSuffix(member.Name, "Update")) {
		return memberPath(input, member), true
	}
	for _, path := range parts(SDKPath{Root: input}, model.Struct) {
		wrapper := path.Segments[0].Member
		if _, taken := b.anyPlaceFor(wrapper); taken || !wrapper.Required || !b.mentionsNoun(path) {
			continue
		}
		if member := api.MemberFor(field, wrapper.Shape); member != nil {
			return SDKPath{input, []Segment{{Member: wrapper}, {Member: member}}}, true
		}
		if b.unwraps(field, wrapper.Shape) {
			return path, true
		}
	}
	return SDKPath{}, false
}

var saysReplaces = regexp.MustCompile(`(?i)\b(replaces|overwrit\w+|replaced with)\b`)

// mayReplace reports whether a write may reset what it is not sent. Such a write gets every field.
func (b *builder) mayReplace(update *Update) bool {
	return len(update.Always) > 0 || saysReplaces.MatchString(update.Write.Operation.Doc) || slices.ContainsFunc(update.Write.Inputs, func(m Mapping) bool {
		_, isLock := b.lockFor(m.SDK.Segments[0].Member)
		return len(m.SDK.Segments) > 1 || isLock && !lockPrefix.MatchString(m.SDK.Segments[0].Member.Name)
	})
}
