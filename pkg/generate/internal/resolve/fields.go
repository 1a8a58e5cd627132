package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// sharedStatus lists the names that every kind's status already has.
var sharedStatus = []string{"ackResourceMetadata", "conditions", "observedGeneration", "observed", "ownership", "published", "preview", "lastHandledReconcile", "resourceStatus"}

// plumbing lists members that steer a call and say nothing of the resource.
var plumbing = []string{"DryRun", "NextToken", "Marker", "NextMarker", "IsTruncated", "RequestId"}

// unmarkedTokens lists what else idempotency tokens are called, in models that do not mark them.
var unmarkedTokens = []string{"ClientRequestToken", "IdempotencyToken", "AmznClientToken", "CreatorRequestId", "CallerReference"}

func (b *builder) isToken(member *model.Member) bool {
	return member.Shape.Kind == model.String &&
		(member.IdempotencyToken || member.Name == "ClientToken" || !b.configured && slices.Contains(unmarkedTokens, member.Name))
}

// omitted reports whether a member gets no field of its own.
func (b *builder) omitted(name string) bool {
	if slices.Contains(b.config.Omit, name) {
		b.used["omit/"+name] = true
		return true
	}
	return slices.Contains(plumbing, name)
}

func (b *builder) isAttributes(member *model.Member) bool {
	return b.config.Attributes != nil && member.Name == b.config.Attributes.Member && member.Shape.Kind == model.Map
}

// addMember adds a member's field. Members that are renamed to one name share a field.
func (b *builder) addMember(to *api.Struct, member *model.Member) error {
	name := b.config.Rename[member.Name]
	b.used["rename/"+member.Name] = true
	if name == "" && to == b.kind.Status && slices.Contains(sharedStatus, names.JSON(member.Name)) {
		name = "aws" + names.Go(member.Name)
	}
	field, err := b.registry.NewField(member, name)
	if field == nil || to == b.kind.Status && (holdsSecret(field) || b.isUnmarkedSecret(member)) {
		return err
	}
	b.addAliases(field)
	return to.Add(field, b.pos.In("rename", member.Name))
}

func (b *builder) addAliases(field *api.Field) {
	for _, member := range slices.Clone(field.Members) {
		for _, synonym := range b.synonymsOf(member) {
			if !field.Is(synonym) {
				field.Members = append(field.Members, synonym)
			}
		}
	}
	for _, member := range slices.Sorted(maps.Keys(b.config.Rename)) {
		if b.config.Rename[member] == field.JSON && !field.Is(member) {
			field.Members = append(field.Members, member)
		}
	}
}

func holdsSecret(field *api.Field) bool {
	holder := &api.Struct{Fields: []*api.Field{field}}
	return slices.ContainsFunc(append(api.Reachable(holder), holder), func(s *api.Struct) bool {
		return slices.ContainsFunc(s.Fields, func(f *api.Field) bool { return f.Policy.Sensitive })
	})
}

// addSpecFields gives spec a field for each member of the create's input.
func (b *builder) addSpecFields() error {
	b.kind.Spec = &api.Struct{Name: b.kind.Name + "Spec"}
	b.kind.Status = &api.Struct{Name: b.kind.Name + "Status"}
	if b.create == nil && b.config.Attributes != nil {
		return b.pos.In("attributes").Errorf("attributes has no effect when a hook replaces the create")
	}
	if b.create == nil {
		return nil
	}
	cfg := orZero(b.config.Create)
	for _, member := range b.create.Input.Members {
		_, constant := cfg.Constants[member.Name]
		mapped := constant || cfg.Input[member.Name] != "" || b.config.Input[member.Name] != ""
		isTags := b.createTags != nil && b.createTags.Segments[0].Member == member && (len(b.createTags.Segments) == 1 || b.createTags.each() > 0)
		if mapped || isTags || b.isToken(member) || b.isAttributes(member) || b.omitted(member.Name) {
			continue
		}
		if err := b.addMember(b.kind.Spec, member); err != nil {
			return err
		}
	}
	return b.addAttributes()
}

// addAttributes gives each key of the map of attributes a field.
func (b *builder) addAttributes() error {
	cfg, pos := b.config.Attributes, b.pos.In("attributes")
	if cfg == nil {
		return nil
	}
	member := b.create.Input.Member(cfg.Member)
	if member == nil || !b.isAttributes(member) || member.Shape.Elem.Kind != model.String {
		return pos.In("member").Errorf("%s has no map of strings named %q", b.create.Name, cfg.Member)
	}
	if (len(member.Shape.Keys) == 0) == (len(cfg.Spec) == 0) {
		return pos.Errorf("list the keys of %s under spec if the model does not, and only then", cfg.Member)
	}
	for _, key := range cfg.Status {
		if !slices.Contains(b.attributeKeys(member), key) {
			return pos.In("status", key).Errorf("%s has no key %q%s", cfg.Member, key, suggest.Hint(key, member.Shape.Keys))
		}
	}
	for _, key := range b.attributeKeys(member) {
		to := b.kind.Spec
		if slices.Contains(cfg.Status, key) {
			to = b.kind.Status
		}
		if !b.omitted(key) && b.create.Input.Member(key) == nil {
			if err := b.addMember(to, &model.Member{Name: key, Shape: member.Shape.Elem, Doc: b.describeAttribute(member, key)}); err != nil {
				return err
			}
		}
	}
	return nil
}

var simpleTypes = map[string]*api.Type{"string": api.Text, "boolean": {Kind: model.Bool}, "integer": {Kind: model.Int64}}

// addConfiguredFields adds the fields that config takes from other operations, or makes up.
func (b *builder) addConfiguredFields() error {
	for _, path := range slices.Sorted(maps.Keys(b.config.Fields)) {
		cfg, pos := b.config.Fields[path], b.fieldPos(path)
		if cfg.From == "" && cfg.Type == "" {
			if cfg.As != "" {
				return pos.In("as").Errorf("as goes with from or type")
			}
			continue
		}
		root, name, _ := strings.Cut(path, ".")
		to := map[string]*api.Struct{"spec": b.kind.Spec, "status": b.kind.Status}[root]
		if to == nil || strings.Contains(name, ".") || to == b.kind.Status && slices.Contains(sharedStatus, name) {
			return pos.Errorf("only a new top-level field of spec or status can be added, not %s", path)
		}
		field, err := b.configuredField(name, cfg, to == b.kind.Status, pos)
		if err != nil {
			return err
		}
		switch cfg.As {
		case "":
		case "list":
			field.Type = &api.Type{Kind: model.List, Elem: field.Type}
		case "map":
			field.Type = &api.Type{Kind: model.Map, Elem: field.Type}
		default:
			return pos.In("as").Errorf("as must be list or map, not %q", cfg.As)
		}
		b.addAliases(field)
		if err := to.Add(field, pos); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) configuredField(name string, cfg config.Field, fromOutput bool, pos config.Pos) (*api.Field, error) {
	if cfg.Type != "" {
		if simpleTypes[cfg.Type] == nil || cfg.From != "" || cfg.Doc == "" {
			return nil, pos.In("type").Errorf("type must be string, boolean or integer; it needs doc, and stands instead of from")
		}
		return &api.Field{Go: names.Go(name), JSON: name, Type: simpleTypes[cfg.Type]}, nil
	}
	pos = pos.In("from")
	operationName, rest, _ := strings.Cut(cfg.From, ".")
	operation, err := b.operation(&config.Binding{Operation: operationName}, pos)
	if err != nil {
		return nil, err
	}
	root := operation.Input
	if fromOutput {
		root = operation.Output
	}
	if first, _, _ := strings.Cut(strings.ReplaceAll(rest, "[", "."), "."); root.Member(first) == nil && operation.Output.Member(first) != nil {
		root = operation.Output
	}
	path, err := sdkPath(root, cmp.Or(rest, "."), pos)
	if err != nil {
		return nil, err
	}
	member := model.Member{Name: root.Name, Doc: operation.Doc}
	if len(path.Segments) > 0 {
		member = *path.Segments[len(path.Segments)-1].Member
	}
	member.Shape = path.Shape()
	field, err := b.registry.NewField(&member, name)
	if err == nil && (field == nil || fromOutput && holdsSecret(field)) {
		err = pos.Errorf("%s is a stream, or is sensitive and cannot be in status", cfg.From)
	}
	return field, err
}

// addStatusFields gives status a field for each member that describes the resource and is not in spec.
func (b *builder) addStatusFields() error {
	b.hasARN = b.config.ARN != ""
	for _, side := range []struct {
		members []*model.Member
		config  config.Binding
	}{{b.describing(b.read, b.resource), orZero(b.config.Read)}, {b.describing(b.create, b.created), orZero(b.config.Create)}} {
		b.hasARN = b.hasARN || side.config.Output[string(ARN)] != "" || slices.Contains(side.config.Covers, string(ARN))
		for _, member := range side.members {
			known := func(field *api.Field) bool { return field.Is(member.Name) }
			switch {
			case b.omitted(member.Name), b.isToken(member):
			case b.isAttributes(member):
				b.hasARN = b.hasARN || slices.ContainsFunc(b.attributeKeys(member), b.namesARN)
			case b.namesARN(member.Name) && member.Shape.Kind == model.String:
				b.hasARN = true
			case b.mayBeTagged() && isTagsMember(member):
			case slices.ContainsFunc(b.kind.Spec.Fields, known), slices.ContainsFunc(b.kind.Status.Fields, known):
				b.used["rename/"+member.Name] = true
			default:
				if err := b.addMember(b.kind.Status, member); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (b *builder) namesARN(member string) bool {
	return strings.EqualFold(member, "Arn") || strings.EqualFold(member, b.noun+"Arn") || containsFold(b.synonyms[byARN], member)
}

var heldForms = map[string]api.Form{"integer": api.IntegerText, "boolean": api.BooleanText}

// adjustFields applies what config says of top-level fields. Nested ones are shared between
// kinds, so only their policies can be set here.
func (b *builder) adjustFields() error {
	for _, path := range slices.Sorted(maps.Keys(b.config.Fields)) {
		cfg, pos := b.config.Fields[path], b.fieldPos(path)
		if strings.Count(path, ".") > 1 {
			if err := pos.Only("a nested field; see shapes", "compare", "equal", "ordered", "atomic", "sensitive", "default", "enabledBy", "omittedIsNone"); err != nil {
				return err
			}
			continue
		}
		place, err := b.place(path, nil, pos)
		if err != nil {
			return err
		}
		if len(place.Fields) == 0 || place.First {
			return pos.Errorf("%s is not a field of spec or status", path)
		}
		field := place.Fields[0]
		field.Doc = cmp.Or(cfg.Doc, field.Doc)
		if place.Root == Status {
			if err := pos.Only("a status field", "from", "as", "type", "doc"); err != nil {
				return err
			}
			continue
		}
		if cfg.Holds != "" {
			if heldForms[cfg.Holds] == api.Plain || !field.Type.IsText() {
				return pos.In("holds").Errorf("holds must be integer or boolean, on a string field")
			}
			field.Type = &api.Type{Kind: model.String, Form: heldForms[cfg.Holds]}
		}
		if err := b.kind.Spec.AddReference(field, cfg.Reference, b.service.Package, pos.In("reference")); err != nil {
			return err
		}
	}
	return nil
}
