package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

func (b *builder) isRequired(field *api.Field) bool {
	path := placeOf(Spec, field).Path()
	if required := b.config.Fields[path].Required; required != nil {
		return *required
	}
	if b.named() && b.identity[0].Path() == path || slices.Contains(b.needed, path) {
		return true
	}
	return b.create != nil && slices.ContainsFunc(b.create.Input.Members, func(member *model.Member) bool {
		return member.Required && field.Is(member.Name)
	})
}

// resolvePolicies gives each spec field its policy, and makes sure that no edit could be
// accepted and then ignored.
func (b *builder) resolvePolicies() error {
	paths := b.specPaths()
	sections := [][]string{append([]string{"immutable"}, b.config.Immutable...), append([]string{"fields"}, slices.Sorted(maps.Keys(b.config.Fields))...)}
	for _, section := range sections {
		for _, path := range section[1:] {
			pos := b.pos.In(section[0], path)
			if section[0] == "fields" && strings.HasPrefix(path, "status.") && strings.Count(path, ".") == 1 {
				continue
			}
			if paths[path] == nil || !holdsValue(paths[path]) {
				return pos.Errorf("spec has no field %s that holds a value%s", path, suggest.Hint(path, slices.Collect(maps.Keys(paths))))
			}
			if section[0] == "immutable" && (strings.ContainsAny(path, "[{") || b.isIdentity(path)) {
				return pos.Errorf("%s lies inside a list or map, or is immutable already as part of the identity", path)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		field := paths[path]
		if field.Reference != nil {
			b.kind.References = append(b.kind.References, Reference{path, field.Reference})
		}
		if !holdsValue(field) {
			continue
		}
		policy, err := b.policyOf(path, field)
		if err != nil {
			return err
		}
		if err := b.markBoundary(policy); err != nil {
			return err
		}
		b.kind.Policies = append(b.kind.Policies, policy)
	}
	return nil
}

func (b *builder) policyOf(path string, field *api.Field) (*Policy, error) {
	cfg, pos := b.config.Fields[path], b.fieldPos(path)
	compare, err := api.CheckPolicy(field, cfg.Policy, pos)
	if err != nil {
		return nil, err
	}
	policy := &Policy{
		Path: path, Field: field, Policy: compare, Immutable: slices.Contains(b.config.Immutable, path),
		Map: field.Type.Kind == model.Map || field.Type.Kind == model.Document,
	}
	policy.Switch = field.Type.Struct != nil && len(field.Type.Struct.Fields) == 0
	if policy.EnabledBy = cfg.EnabledBy; cfg.EnabledBy != "" {
		if sibling := b.specPaths()[strings.TrimSuffix(path, field.JSON)+cfg.EnabledBy]; sibling == nil || sibling == field || sibling.Type.Kind != model.Bool {
			return nil, pos.In("enabledBy").Errorf("%s has no boolean sibling %q", path, cfg.EnabledBy)
		}
	}
	if policy.OmittedIsNone = cfg.OmittedIsNone; cfg.OmittedIsNone && !strings.Contains(path, "[]") {
		return nil, pos.In("omittedIsNone").Errorf("omittedIsNone is for the fields of a list's items")
	}
	if cfg.Missing != nil {
		var fits bool
		if policy.Missing, fits = api.LiteralJSON(*cfg.Missing, field.Type); !fits || orZero(b.updateOf(path)).Read == nil {
			return nil, pos.In("missing").Errorf("missing must fit the type of %s, whose part must have a read of its own", path)
		}
	}
	// Merging one member of a union with another that AWS has would set two.
	policy.Atomic = policy.Atomic || field.Type.Struct != nil && field.Type.Struct.Union
	if strings.Count(path, ".") > 1 {
		policy.Identity, policy.Required = b.isIdentity(path), b.isIdentity(path)
		return policy, nil
	}
	policy.Identity, policy.Required, policy.AtCreate = b.isIdentity(path), b.isRequired(field), b.anyCreateSends(path)
	if policy.Identity {
		return policy, nil
	}
	update := b.updateOf(path)
	switch {
	case update != nil:
	case !policy.AtCreate:
		return nil, pos.Errorf("%s is sent by no operation; give it a step or a collection", path)
	case !policy.Immutable && b.configured && !b.inferImmutable(field):
		return nil, pos.Errorf("no operation updates %s; give it a step or a collection, or list it under immutable", path)
	default:
		policy.Immutable = true
	}
	unread := b.unread(path, field, update)
	cfg.WriteOnly = cfg.WriteOnly || field.ReachesSecret() || policy.Immutable && slices.Contains(unread, path) && b.neverReported(field)
	switch {
	case cfg.WriteOnly && update != nil && update.Config.Collection != "":
		return nil, pos.In("writeOnly").Errorf("a collection must be readable")
	case len(unread) > 0 && b.configured && !cfg.WriteOnly:
		return nil, pos.Errorf("no read returns %s; map it under output, omit it, or mark %s writeOnly", strings.Join(unread, ", "), path)
	}
	policy.WriteOnly = cfg.WriteOnly || len(unread) > 0
	return policy, nil
}

// unread returns the paths at or below a field that no read fills.
func (b *builder) unread(path string, field *api.Field, update *Update) []string {
	read := b.kind.Read
	if update != nil && update.Read != nil {
		read = update.Read
	}
	if !read.fills(path) {
		return []string{path}
	}
	if slices.Contains(read.Covers, path) {
		return nil
	}
	var missing, filled []string
	whole := false
	for _, mapping := range read.Outputs {
		if mapping.Place.Top() == path {
			missing = append(missing, api.Uncovered(mapping.Place.Type, mapping.SDK.Shape(), mapping.Place.Path())...)
			filled, whole = append(filled, mapping.Place.Path()), whole || len(mapping.Place.Fields) == 1
		}
	}
	if !whole {
		for _, inner := range field.Type.Struct.Fields {
			if inner.Reference == nil {
				missing = append(missing, path+"."+inner.JSON)
			}
		}
	}
	return slices.DeleteFunc(missing, func(gap string) bool {
		return slices.ContainsFunc(filled, func(place string) bool { return place == gap || strings.HasPrefix(place, gap+".") })
	})
}
