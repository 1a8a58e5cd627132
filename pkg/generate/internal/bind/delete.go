package bind

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/config"
)

func (d *Draft) bindDelete() (err error) {
	d.Kind.Delete, err = d.bindWrite("Delete", d.config.Delete, sending{}, d.pos.In("delete"))
	if err == nil && len(d.Kind.Delete.NotFound) == 0 {
		d.Kind.Delete.NotFound = d.Kind.Read.NotFound
	}
	return cmp.Or(err, d.bindInUse())
}

func (d *Draft) bindInUse() error {
	for _, what := range slices.Sorted(maps.Keys(d.config.InUse)) {
		pos := d.pos.In("inUse", what)
		if !slices.ContainsFunc(d.config.Updates, func(update config.Update) bool { return update.Drain != "" }) {
			return pos.Errorf("inUse has no effect unless a collection is drained")
		}
		read, err := d.bindPartRead("FindUses", d.config.InUse[what], sending{}, receiving{uses: true}, pos)
		if err != nil {
			return err
		}
		if !read.SeesReply() && !read.Fills(string(UsedBy)) {
			return pos.Errorf("map the names of what uses the resource to usedBy, under output")
		}
		read.NotFound = d.notFoundForPart(read, false)
		d.Kind.InUse = append(d.Kind.InUse, Use{what, read})
	}
	return nil
}
