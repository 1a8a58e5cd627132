package api

import (
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// memberConfig returns what config says of a member: under its shape, or else for all shapes.
func (r *Registry) memberConfig(shape *model.Shape, name string) (config.Member, config.Pos) {
	if r.takesShared(shape, name) {
		return r.config.Members[name], r.config.Pos.In("members", name)
	}
	return r.config.Shapes[shape.Name].Members[name], r.config.Pos.In("shapes", shape.Name, "members", name)
}

func (r *Registry) takesShared(shape *model.Shape, name string) bool {
	own := r.config.Shapes[shape.Name]
	_, overridden := own.Members[name]
	cfg, shared := r.config.Members[name]
	// A shape that is only ever read has nothing to refer to or to compare.
	forSpec := cfg.Reference != nil || cfg.Compare != ""
	return shared && !overridden && shape.Member(name) != nil && !slices.Contains(own.Omit, name) && (!forSpec || r.sent[shape])
}

func (r *Registry) checkMembersUsed(used []*Struct) error {
	for _, name := range slices.Sorted(maps.Keys(r.config.Members)) {
		if !slices.ContainsFunc(used, func(s *Struct) bool { return s.Shape != nil && r.takesShared(s.Shape, name) }) {
			return r.config.Pos.In("members", name).Errorf("no shape of any kind takes %s from here", name)
		}
	}
	return nil
}
