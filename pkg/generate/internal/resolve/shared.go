package resolve

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// shared is what a config says once for all its kinds.
type shared struct {
	*config.Config
	// used holds the settings that some kind took, by their keys.
	used map[string]bool
}

// infers reports whether inference decides all that config leaves open, which kinds there are included.
func (s shared) infers() bool { return s.Infer || len(s.Kinds) == 0 }

func (s shared) checkUsed() error {
	for _, key := range slices.Sorted(maps.Keys(s.Fields)) {
		if !s.used["fields/"+key] {
			return s.Pos.In("fields", key).Errorf("no kind takes %s from here", key)
		}
	}
	for _, key := range s.Pos.Keys() {
		if slices.Contains([]string{"arn", "notFound", "inferImmutable"}, key) && !s.used[key] {
			return s.Pos.In(key).Errorf("%s has no effect on any kind", key)
		}
	}
	return nil
}

// withNoun fills the kind's noun into a name that several kinds share.
func (b *builder) withNoun(name string) string { return strings.ReplaceAll(name, "<noun>", b.noun) }

// fieldPos returns where a field's settings are written.
func (b *builder) fieldPos(path string) config.Pos {
	if pos, ok := b.fieldSources[path]; ok {
		return pos
	}
	return b.pos.In("fields", path)
}

func (b *builder) takeField(path string, cfg config.Field, pos config.Pos) {
	b.config.Fields[path], b.fieldSources[path] = cfg, pos
}

func addsField(cfg config.Field) bool { return cfg.From != "" || cfg.Type != "" }

func isPattern(key string) bool { return strings.Contains(key, "*") }

// matches reports whether a key of fields covers a path. A star stays within one name.
func matches(key, fieldPath string) bool {
	plain := strings.NewReplacer(".", "/", "[]", "()")
	matched, _ := path.Match(plain.Replace(key), plain.Replace(fieldPath)) // A malformed key matches nothing, which is reported.
	return matched
}

// takeAddedFields takes the service's entries that add a field, where the kind names that field.
func (b *builder) takeAddedFields() error {
	own := b.config.Fields
	b.config.Fields, b.fieldSources, b.patterns = map[string]config.Field{}, map[string]config.Pos{}, map[string]config.Field{}
	for _, key := range slices.Sorted(maps.Keys(own)) {
		switch {
		case !isPattern(key):
			b.config.Fields[key] = own[key]
		case addsField(own[key]):
			return b.fieldPos(key).Errorf("a path with * cannot add a field")
		default:
			b.patterns[key] = own[key]
		}
	}
	for _, path := range slices.Concat(b.updatedPaths(), b.config.Immutable) {
		if _, has := own[path]; !has && addsField(b.shared.Fields[path]) {
			b.takeField(path, b.shared.Fields[path], b.shared.Pos.In("fields", path))
			b.shared.used["fields/"+path] = true
		}
	}
	return nil
}

// takeFieldSettings gives each field that has no entry the one that covers it: the kind's, or else the service's.
func (b *builder) takeFieldSettings() error {
	paths := b.specPaths()
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if _, written := b.fieldSources[path]; written || !holdsValue(paths[path]) || slices.Contains(b.pos.In("fields").Keys(), path) {
			continue
		}
		table, pos, used := b.patterns, b.pos.In("fields"), b.used
		keys := b.covering(table, path)
		if len(keys) == 0 {
			table, pos, used = b.shared.Fields, b.shared.Pos.In("fields"), b.shared.used
			keys = b.covering(table, path)
		}
		if len(keys) > 1 {
			return pos.In(keys[1]).Errorf("%s and %s both cover %s", keys[0], keys[1], path)
		}
		for _, key := range keys {
			cfg := table[key]
			cfg.From, cfg.As = b.config.Fields[path].From, b.config.Fields[path].As
			b.takeField(path, cfg, pos.In(key))
			used["fields/"+key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(b.patterns)) {
		if !b.used["fields/"+key] {
			return b.fieldPos(key).Errorf("%s covers no field of spec that lacks an entry", key)
		}
	}
	return b.takeEmptyDefaults(paths)
}

// covering returns the keys of a table that apply to a path. One that is the path itself comes before patterns.
func (b *builder) covering(table map[string]config.Field, path string) []string {
	var keys []string
	for key, cfg := range table {
		// In the kind that is referred to, a field of that name is its own name.
		refersHere := !isPattern(key) && orZero(cfg.Reference).Kind == b.kind.Name
		if !addsField(cfg) && !refersHere && matches(key, path) {
			keys = append(keys, key)
		}
	}
	if slices.Contains(keys, path) {
		return []string{path}
	}
	slices.Sort(keys)
	return keys
}

var emptyValues = map[model.Kind]config.Literal{
	model.String: {Texts: []string{""}}, model.Bool: {JSON: "false"}, model.Int32: {JSON: "0"}, model.Int64: {JSON: "0"},
	model.List: {JSON: "[]", IsList: true}, model.Map: {JSON: "{}"},
}

func (b *builder) takeEmptyDefaults(paths map[string]*api.Field) error {
	for _, path := range b.config.DefaultEmpty {
		cfg, pos := b.config.Fields[path], b.pos.In("defaultEmpty", path)
		if paths[path] == nil || !holdsValue(paths[path]) {
			return pos.Errorf("spec has no field %s that holds a value", path)
		}
		empty, ok := emptyValues[paths[path].Type.Kind]
		if !ok || cfg.Default != nil || cfg.Holds != "" {
			return pos.Errorf("%s has a default already, or is not a plain string, boolean, integer, list or map", path)
		}
		cfg.Default = &empty
		b.config.Fields[path] = cfg
	}
	return nil
}

// takeAddressing takes the service's not-found codes and ARN template, where the kind has none.
func (b *builder) takeAddressing() error {
	if read := orZero(b.config.Read); len(read.NotFound) == 0 && len(b.shared.NotFound) > 0 {
		for _, code := range b.shared.NotFound {
			read.NotFound = append(read.NotFound, b.withNoun(code))
		}
		b.config.Read, b.shared.used["notFound"] = &read, true
	}
	if b.hasARN || b.shared.ARN == "" {
		return nil
	}
	template := b.shared.ARN
	if len(b.identity) == 1 {
		template = strings.ReplaceAll(template, "<id>", "${"+b.identity[0].Path()+"}")
	}
	for _, mapping := range b.kind.Create.Inputs {
		if to := mapping.SDK.Segments; mapping.Place.Root == Constant && len(to) == 2 && to[1].Member.Name == "ResourceType" {
			template = strings.ReplaceAll(template, "<type>", mapping.Place.Texts[0])
		}
	}
	if strings.Contains(template, "<") {
		return b.shared.Pos.In("arn").Errorf("%s cannot fill in %s; give it an arn of its own", b.kind.Name, template)
	}
	b.config.ARN, b.hasARN, b.shared.used["arn"] = template, true, true
	return nil
}
