package resolve

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// resolveStatusRules resolves the settings that name fields anywhere in status.
func (b *builder) resolveStatusRules() error {
	fields := map[string]*api.Field{}
	api.Walk(b.kind.Status, "status", func(path string, field *api.Field) { fields[path] = field })
	check := func(path string, kind model.Kind, pos config.Pos) error {
		if fields[path] == nil || fields[path].Type.Kind != kind {
			return pos.Errorf("status has no %s at %s%s", kind, path, suggest.Hint(path, slices.Collect(maps.Keys(fields))))
		}
		return nil
	}
	for _, path := range b.config.Coarse {
		if err := check(path, model.Time, b.pos.In("coarse", path)); err != nil {
			return err
		}
		if strings.ContainsAny(path, "[{") {
			return b.pos.In("coarse", path).Errorf("%s lies inside a list or map", path)
		}
	}
	b.kind.Coarse = b.config.Coarse
	for index, cfg := range b.config.Busy {
		pos := b.pos.In("busy", strconv.Itoa(index))
		if err := check(cfg.State, model.String, pos.In("state")); err != nil {
			return err
		}
		activity := Activity{Activity: cfg, Items: "status"}
		if end := strings.LastIndex(cfg.State, "[]."); end >= 0 {
			activity.Items = cfg.State[:end+len("[]")]
		}
		activity.State = cfg.State[len(activity.Items)+1:]
		if cfg.Name != "" {
			if err := check(activity.Items+"."+cfg.Name, model.String, pos.In("name")); err != nil {
				return err
			}
		}
		if cfg.What == "" || len(cfg.States) == 0 {
			return pos.Errorf("an entry of busy needs what and states")
		}
		b.kind.Busy = append(b.kind.Busy, activity)
	}
	return nil
}
