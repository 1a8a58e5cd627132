package bind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// bindPolicies gives each spec field its policy.
func (d *Draft) bindPolicies() error {
	paths := d.SpecPaths()
	sections := [][]string{
		append([]string{"immutable"}, d.config.Immutable...),
		append([]string{"fields"}, slices.Sorted(maps.Keys(d.config.Fields))...),
	}
	for _, section := range sections {
		for _, path := range section[1:] {
			pos := d.pos.In(section[0], path)
			if section[0] == "fields" && strings.HasPrefix(path, "status.") && strings.Count(path, ".") == 1 {
				continue
			}
			if paths[path] == nil || !HoldsValue(paths[path]) {
				return pos.Errorf("spec has no field %s that holds a value%s", path,
					suggest.Hint(path, slices.Collect(maps.Keys(paths))))
			}
			if section[0] == "immutable" && (strings.ContainsAny(path, "[{") || d.IsIdentity(path)) {
				return pos.Errorf("%s lies inside a list or map, or is immutable already as part of the identity", path)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		field := paths[path]
		if field.Reference != nil {
			d.Kind.References = append(d.Kind.References, Reference{path, field.Reference})
		}
		if !HoldsValue(field) {
			continue
		}
		policy, err := d.policyOf(path, field)
		if err != nil {
			return err
		}
		if err := cmp.Or(d.markBoundary(policy), d.bindExcludes(policy)); err != nil {
			return err
		}
		d.Kind.Policies = append(d.Kind.Policies, policy)
	}
	return d.markWriteOnlyLeaves()
}

func (d *Draft) policyOf(path string, field *api.Field) (*Policy, error) {
	cfg, pos := d.config.Fields[path], d.config.FieldPos(path)
	compare, err := api.CheckPolicy(field, cfg.Policy, pos)
	if err != nil {
		return nil, err
	}
	policy := &Policy{
		Path: path, Field: field, Pos: pos, Policy: compare, Immutable: slices.Contains(d.config.Immutable, path),
		Map: field.Type.Kind == model.Map || field.Type.Kind == model.Document,
	}
	policy.Sensitive = cfg.Sensitive || policy.Sensitive && !d.hasSensitiveItems(path)
	if cfg.Switch && field.Type.Struct == nil {
		return nil, pos.In("switch").Errorf("%s is not an object", path)
	}
	policy.Switch = cfg.Switch || field.Type.Struct != nil && len(field.Type.Struct.Fields) == 0
	if policy.EnabledBy = cfg.EnabledBy; cfg.EnabledBy != "" {
		if sibling := d.SpecPaths()[strings.TrimSuffix(path, field.JSON)+cfg.EnabledBy]; sibling == nil || sibling == field ||
			sibling.Type.Kind != model.Bool {
			return nil, pos.In("enabledBy").Errorf("%s has no boolean sibling %q", path, cfg.EnabledBy)
		}
	}
	if policy.OmittedIsNone = cfg.OmittedIsNone; cfg.OmittedIsNone && !strings.Contains(path, "[]") {
		return nil, pos.In("omittedIsNone").Errorf("omittedIsNone is for the fields of a list's items")
	}
	if cfg.Missing != nil {
		var fits bool
		if policy.Missing, fits = api.LiteralJSON(*cfg.Missing, field.Type); !fits ||
			deref.OrZero(d.Kind.UpdateOf(path)).Read == nil {
			return nil, pos.In("missing").Errorf("missing must fit the type of %s, whose part must have a read of its own", path)
		}
	}
	// Merging one member of a union with another that AWS has would set two.
	policy.Atomic = policy.Atomic || field.Type.Struct != nil && field.Type.Struct.Union
	if strings.Count(path, ".") > 1 {
		policy.Identity, policy.Required = d.IsIdentity(path), d.IsIdentity(path)
		return policy, nil
	}
	policy.Identity, policy.Required, policy.AtCreate = d.IsIdentity(path), d.IsRequired(field), d.anyCreateSends(path)
	if policy.Identity {
		return policy, nil
	}
	policy.Unread = d.unread(path, field, d.Kind.UpdateOf(path))
	unreadWhole := slices.Contains(policy.Unread, path)
	policy.WriteOnly = cfg.WriteOnly || field.Type.IsSecret() || unreadWhole && field.ReachesSecret()
	return policy, nil
}

// hasSensitiveItems reports whether config says which field of a list's items is sensitive. The rest then is not,
// although the model may mark the whole list.
func (d *Draft) hasSensitiveItems(list string) bool {
	for path, cfg := range d.config.Fields {
		if cfg.Sensitive && strings.HasPrefix(path, list+"[].") {
			return true
		}
	}
	return false
}

// unread returns the paths at or below a field that no read fills.
func (d *Draft) unread(path string, field *api.Field, update *Update) []string {
	read := d.Kind.Read
	if update != nil && update.Read != nil {
		read = update.Read
	}
	if !read.Fills(path) {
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
		return slices.ContainsFunc(filled,
			func(place string) bool { return place == gap || strings.HasPrefix(place, gap+".") })
	})
}

// markBoundary accepts a permissions boundary only where the runtime can enforce one: the resource
// must have it from the start, and each read must show it.
func (d *Draft) markBoundary(policy *Policy) error {
	if !d.config.Fields[policy.Path].Boundary {
		return nil
	}
	pos := d.config.FieldPos(policy.Path).In("boundary")
	switch {
	case policy.Field.Type.Kind != model.String || !policy.AtCreate || !d.Kind.Read.Fills(policy.Path):
		return pos.Errorf("a boundary must be a string that the create sends and the kind's read returns")
	case slices.ContainsFunc(d.Kind.Policies, func(other *Policy) bool { return other.Boundary }):
		return pos.Errorf("a kind has one boundary at most")
	}
	policy.Boundary = true
	return nil
}
