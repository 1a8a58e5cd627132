package bind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

var simpleTypes = map[string]*api.Type{
	"string": api.Text, "boolean": {Kind: model.Bool}, "integer": {Kind: model.Int64},
	"secretTarget": {Kind: model.String, Form: api.SecretTargetForm},
}

// addConfiguredFields adds the fields that config takes from other operations, or makes up.
func (d *Draft) addConfiguredFields() error {
	for _, path := range slices.Sorted(maps.Keys(d.config.Fields)) {
		cfg, pos := d.config.Fields[path], d.config.FieldPos(path)
		if cfg.From == "" && cfg.Type == "" {
			if cfg.As != "" {
				return pos.In("as").Errorf("as goes with from or type")
			}
			continue
		}
		root, name, _ := strings.Cut(path, ".")
		to := map[string]*api.Struct{"spec": d.Spec, "status": d.Status}[root]
		if to == nil || strings.Contains(name, ".") || to == d.Status && slices.Contains(sharedStatus, name) {
			return pos.Errorf("only a new top-level field of spec or status can be added, not %s", path)
		}
		field, err := d.configuredField(name, cfg, to == d.Status, pos)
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
		d.addAliases(field)
		if err := to.Add(field, pos); err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) configuredField(name string, cfg config.Field, fromOutput bool, pos config.Pos) (*api.Field, error) {
	if cfg.Type != "" {
		if simpleTypes[cfg.Type] == nil || cfg.From != "" || cfg.Doc == "" {
			return nil, pos.In("type").
				Errorf("type must be string, boolean or integer, or secretTarget; it needs doc, and stands instead of from")
		}
		return &api.Field{Go: names.Go(name), JSON: name, Type: simpleTypes[cfg.Type]}, nil
	}
	pos = pos.In("from")
	operationName, rest, _ := strings.Cut(cfg.From, ".")
	operation, err := d.operation(&config.Binding{Operation: operationName}, pos)
	if err != nil {
		return nil, err
	}
	root := operation.Input
	if fromOutput {
		root = operation.Output
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(rest, "[", "."), ".")
	if root.Member(first) == nil &&
		operation.Output.Member(first) != nil {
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
	field, err := d.registry.NewField(&member, name)
	if err == nil && (field == nil || fromOutput && holdsSecret(field)) {
		err = pos.Errorf("%s is a stream, or is sensitive and cannot be in status", cfg.From)
	}
	return field, err
}

var heldForms = map[string]api.Form{"integer": api.IntegerText, "boolean": api.BooleanText}

// adjustFields applies what config says of top-level fields. Nested ones are shared between
// kinds, so only their policies can be set here.
func (d *Draft) adjustFields() error {
	for _, path := range slices.Sorted(maps.Keys(d.config.Fields)) {
		cfg, pos := d.config.Fields[path], d.config.FieldPos(path)
		if strings.Count(path, ".") > 1 {
			err := pos.Only("a nested field; see shapes",
				"compare", "equal", "ordered", "atomic", "sensitive", "default", "enabledBy", "omittedIsNone", "writeOnly",
				"switch", "excludes")
			if err != nil {
				return err
			}
			continue
		}
		place, err := d.Place(path, nil, pos)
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
		if err := d.Spec.AddReference(field, cfg.Reference, d.service.Name(), pos.In("reference")); err != nil {
			return err
		}
	}
	return nil
}
