package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// A switch is an object that says something by being there. Its members are compared and merged as any others, but
// it comes and goes as a whole.

// switchesAround lists the switches that are or hold a path, the outermost first.
func (p *Planner) switchesAround(path tree.Path) (switches []tree.Path) {
	for ; path != ""; path, _ = path.Split() {
		if p.policies[path].Switch {
			switches = slices.Insert(switches, 0, path)
		}
	}
	return switches
}

// switchLackingIn returns the outermost switch around a path that an object lacks; empty if there is none.
func (p *Planner) switchLackingIn(object tree.Value, path tree.Path) tree.Path {
	for _, around := range p.switchesAround(path) {
		if !object.Get(around).Exists() {
			return around
		}
	}
	return ""
}

// goesWithSwitch reports whether spec gives up a switch around a path, which leaves the path nothing to protect.
// A switch that itself protects is not given up by a removal.
func (d *draft) goesWithSwitch(path tree.Path) bool {
	return slices.ContainsFunc(d.switchesAround(path), func(around tree.Path) bool {
		value := d.written.Get(around)
		return !value.Exists() && !slices.ContainsFunc(d.protecting, around.Within) || d.asksForNone(around, value)
	})
}
