package bind

import (
	"maps"
	"slices"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

func (d *Draft) collection(cfg config.Update, pos config.Pos) (*Update, error) {
	field, err := d.specField(cfg.Collection, pos.In("collection"))
	if err != nil {
		return nil, err
	}
	update := &Update{Name: field.JSON, Config: cfg, Fields: []string{cfg.Collection}}
	update.Separable = cfg.Separable != nil && *cfg.Separable
	if err := d.checkCollection(cfg, pos); err != nil {
		return nil, err
	}
	for _, write := range []struct {
		key     string
		config  *config.Binding
		binding **Binding
	}{{"add", cfg.Add, &update.Add}, {"change", cfg.Change, &update.Change}, {"remove", cfg.Remove, &update.Remove}} {
		if write.config == nil && write.key == "change" {
			continue
		}
		what := sending{collection: field, adds: write.key == "add"}
		binding, err := d.bindWrite(names.Go(write.key)+field.Go, write.config, what, pos.In(write.key))
		switch {
		case err != nil:
			return nil, err
		case len(binding.NotFound) > 0 && write.key != "remove":
			return nil, pos.In(write.key, "notFound").Errorf("notFound has no effect on %s", write.key)
		case binding.Item != nil && cfg.Batch > 1:
			return nil, pos.In("batch").Errorf("%s takes one item at a time", binding.Operation.Name)
		case binding.Item == nil && !binding.Sends(cfg.Collection) && !binding.Hooked():
			return nil, pos.In(write.key).
				Errorf("%s has no member for an item of %s; map it under input", binding.Operation.Name, cfg.Collection)
		}
		*write.binding = binding
	}
	update.Remove.NotFound = d.notFoundForPart(update.Remove, false)
	if err := d.readItemOf(update, field, pos.In("readItem")); err != nil {
		return nil, err
	}
	return update, d.readOf(update, []*api.Field{field}, pos)
}

func (d *Draft) readItemOf(update *Update, field *api.Field, pos config.Pos) (err error) {
	if update.Config.ReadItem == nil {
		return nil
	}
	if field.Type.Kind != model.Map || field.Type.Elem.Kind != model.String || update.Config.Read == nil {
		return pos.Errorf("readItem goes with a map of strings whose read lists the keys")
	}
	update.ReadItem, err = d.bindPartRead("ReadItemOf"+field.Go, update.Config.ReadItem, sending{collection: field},
		receiving{entryOf: field}, pos)
	if err != nil {
		return err
	}
	read := update.ReadItem
	takesValue := slices.ContainsFunc(read.Outputs, func(m Mapping) bool { return m.Place.Root == Value })
	if takesValue && !read.Sends(string(Key)) || !takesValue && !read.SeesReply() {
		return pos.Errorf("map key under input, and value under output")
	}
	read.NotFound = d.notFoundForPart(read, false)
	return nil
}

func (d *Draft) checkCollection(cfg config.Update, pos config.Pos) error {
	paths := d.SpecPaths()
	for _, section := range [][]string{
		append([]string{"key"}, cfg.Key...), append([]string{"keep"}, slices.Sorted(maps.Keys(cfg.Keep))...),
	} {
		for _, inner := range section[1:] {
			if path := cfg.Collection + "[]." + inner; paths[path] == nil {
				return pos.In(section[0], inner).
					Errorf("there is no field %s%s", path, suggest.Hint(path, slices.Collect(maps.Keys(paths))))
			}
		}
	}
	if cfg.Batch < 0 {
		return pos.In("batch").Errorf("batch must be 1 or more")
	}
	if !slices.Contains([]string{"", "all", "listed", "cycles"}, cfg.Drain) {
		return pos.In("drain").Errorf("drain must be all, listed or cycles, not %q", cfg.Drain)
	}
	if cfg.Shared != "" && (cfg.Shared != "always" && cfg.Shared != "unlessListed" || len(cfg.Key) == 0) {
		return pos.In("shared").Errorf("shared must be always or unlessListed, and needs key")
	}
	if cfg.Change != nil && len(cfg.Key) == 0 && paths[cfg.Collection].Type.Kind != model.Map {
		return pos.In("change").Errorf("change needs key, to tell a changed item from a new one")
	}
	if cfg.IgnoreKeyCase && paths[cfg.Collection].Type.Kind != model.Map {
		return pos.In("ignoreKeyCase").Errorf("ignoreKeyCase is for a map; a list's items take compare")
	}
	return pos.Only("a collection", "collection", "noun", "key", "read", "readItem", "add", "change", "remove",
		"batch", "removeFirst", "grantsAccess", "keep", "drain", "during",
		"needs", "separable", "ignoreKeyCase", "shared", "whileDeleting")
}
