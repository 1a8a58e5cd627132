package api

import (
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// Declared lists the names that every API package declares.
var Declared = []string{"GroupVersion", "AddToScheme"}

// Registry makes one API struct for each SDK shape of a service.
type Registry struct {
	service *model.Service
	config  *config.Config
	goNames map[string]string
	structs map[*model.Shape]*Struct
	// failed holds why a struct could not be made, so that no later kind takes it half done.
	failed map[string]error
	sent   map[*model.Shape]bool
}

// NewRegistry names every shape up front, so that a name does not depend on which shapes are in use.
func NewRegistry(service *model.Service, cfg *config.Config, kinds []string) (*Registry, error) {
	taken := map[string]bool{}
	for _, name := range Declared {
		taken[name] = true
	}
	for _, kind := range kinds {
		for _, suffix := range []string{"", "Spec", "Status", "List"} {
			taken[kind+suffix] = true
		}
	}
	shapes := slices.Sorted(maps.Keys(service.Shapes))
	for _, operation := range slices.Sorted(maps.Keys(service.Operations)) {
		shapes = append(shapes, service.Operations[operation].Input.Name, service.Operations[operation].Output.Name)
	}
	r := &Registry{service: service, config: cfg, goNames: map[string]string{}, structs: map[*model.Shape]*Struct{}, failed: map[string]error{}}
	r.sent = sentShapes(service)
	for _, shape := range slices.Sorted(maps.Keys(cfg.Shapes)) {
		pos, name := cfg.Pos.In("shapes", shape), cfg.Shapes[shape].Name
		switch {
		case !slices.Contains(shapes, shape):
			return nil, pos.Errorf("the SDK has no shape %q%s", shape, suggest.Hint(shape, shapes))
		case name == "":
		case taken[name] || !token.IsIdentifier(name) || !token.IsExported(name):
			return nil, pos.In("name").Errorf("%q is taken, or is not an exported Go name", name)
		default:
			r.goNames[shape], taken[name] = name, true
		}
	}
	for _, shape := range shapes {
		if r.goNames[shape] == "" {
			name := names.Go(shape)
			for taken[name] {
				name += "Data"
			}
			r.goNames[shape], taken[name] = name, true
		}
	}
	return r, nil
}

// TypeOf returns the API type of a shape; nil if a CRD cannot hold it.
func (r *Registry) TypeOf(shape *model.Shape) (*Type, error) {
	switch shape.Kind {
	case model.Stream:
		return nil, nil
	case model.Enum:
		return Text, nil
	case model.List, model.Map:
		elem, err := r.TypeOf(shape.Elem)
		if elem == nil {
			return nil, err
		}
		return &Type{Kind: shape.Kind, Elem: elem}, nil
	case model.Struct, model.Union:
		s, err := r.structOf(shape)
		if err != nil {
			r.failed[shape.Name] = err
			return nil, err
		}
		return &Type{Kind: model.Struct, Struct: s}, nil
	}
	return &Type{Kind: shape.Kind}, nil
}

// NewField returns the field for a member, under jsonName or else its usual name; nil if a CRD cannot hold it.
func (r *Registry) NewField(member *model.Member, jsonName string) (*Field, error) {
	t, err := r.TypeOf(member.Shape)
	if t == nil {
		return nil, err
	}
	field := &Field{
		Go: names.Go(member.Name), JSON: names.JSON(member.Name), Doc: Describe(member), Type: t,
		Members: []string{member.Name}, Policy: config.Policy{Sensitive: isSensitive(member)},
		looksSecret: looksSecret(member),
	}
	if jsonName != "" {
		field.Go, field.JSON = names.Go(jsonName), jsonName
	}
	return field, nil
}

func (r *Registry) structOf(shape *model.Shape) (*Struct, error) {
	if s := r.structs[shape]; s != nil {
		return s, r.failed[shape.Name]
	}
	s := &Struct{Name: r.goNames[shape.Name], Doc: Summary(shape.Doc), Union: shape.Kind == model.Union, Shape: shape}
	r.structs[shape] = s
	cfg, pos := r.config.Shapes[shape.Name], r.config.Pos.In("shapes", shape.Name)
	if s.Map = cfg.Map; s.Map && len(shape.Members)+len(cfg.Add) > 0 {
		return nil, pos.In("map").Errorf("map is for a shape with no members")
	}
	for section, named := range map[string][]string{"omit": cfg.Omit, "members": slices.Sorted(maps.Keys(cfg.Members))} {
		for _, name := range named {
			if shape.Member(name) == nil || section == "members" && slices.Contains(cfg.Omit, name) {
				return nil, pos.In(section, name).Errorf("%s has no member %q%s", shape.Name, name, suggest.Hint(name, MemberNames(shape)))
			}
		}
	}
	for _, member := range shape.Members {
		if slices.Contains(cfg.Omit, member.Name) || r.counts(shape, member) {
			continue
		}
		memberConfig, memberPos := r.memberConfig(shape, member.Name)
		if err := r.addMember(s, member, memberConfig, memberPos); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cfg.Add)) {
		if err := s.Add(&Field{Go: names.Go(name), JSON: name, Doc: cfg.Add[name], Type: Text}, pos.In("add", name)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (r *Registry) addMember(s *Struct, member *model.Member, cfg config.Member, pos config.Pos) error {
	field, err := r.NewField(member, cfg.Name)
	if field == nil {
		return err
	}
	field.Members = append(field.Members, cfg.Aliases...)
	if cfg.Masked {
		// With no member to copy from, the secret cannot reach the field.
		field.Members, field.Policy.Sensitive = nil, false
	}
	field.Recursive = cutsCycle(s.Shape, member)
	if err := field.DecideSecret(cfg.Secret, cfg.Policy, cfg.Reference != nil || !r.sent[s.Shape], pos); err != nil {
		return err
	}
	if field.Policy, err = CheckPolicy(field, cfg.Policy, pos); err != nil {
		return err
	}
	if err := s.Add(field, pos); err != nil {
		return err
	}
	return s.AddReference(field, cfg.Reference, r.service.Name(), pos.In("reference"))
}

// Err returns the first fault that has been met in the config of a shape.
func (r *Registry) Err() error {
	for _, shape := range slices.Sorted(maps.Keys(r.config.Shapes)) {
		if err := r.failed[shape]; err != nil {
			return err
		}
	}
	return nil
}

// CheckUsed refuses config for a shape that no kind holds.
func (r *Registry) CheckUsed(used []*Struct) error {
	for _, shape := range slices.Sorted(maps.Keys(r.config.Shapes)) {
		if !slices.ContainsFunc(used, func(s *Struct) bool { return s.Shape != nil && s.Shape.Name == shape }) {
			return r.config.Pos.In("shapes", shape).Errorf("no field of any kind has the shape %s", shape)
		}
	}
	return r.checkMembersUsed(used)
}

var fieldName = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*$`)

// Add adds a field, keeping the fields sorted and their names distinct.
func (s *Struct) Add(field *Field, pos config.Pos) error {
	if !fieldName.MatchString(field.JSON) {
		return pos.Errorf("%q cannot be the name of a field", field.JSON)
	}
	if s.Field(field.JSON) != nil {
		return pos.Errorf("%s would have two fields named %s; rename or omit one", s.Name, field.JSON)
	}
	for strings.HasPrefix(field.Go, "DeepCopy") && !strings.HasSuffix(field.Go, "Value") ||
		slices.ContainsFunc(s.Fields, func(other *Field) bool { return other.Go == field.Go }) {
		field.Go += "Value"
	}
	s.Fields = append(s.Fields, field)
	slices.SortFunc(s.Fields, func(a, b *Field) int { return strings.Compare(a.JSON, b.JSON) })
	return nil
}

// MemberNames returns the names of a shape's members.
func MemberNames(shape *model.Shape) []string {
	var memberNames []string
	for _, member := range shape.Members {
		memberNames = append(memberNames, member.Name)
	}
	return memberNames
}
