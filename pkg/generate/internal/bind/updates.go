package bind

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
)

func (d *Draft) bindUpdates() error {
	for index, cfg := range d.config.Updates {
		pos := d.pos.In("updates", strconv.Itoa(index))
		updates, err := d.spellOut(cfg, pos)
		if err != nil {
			return err
		}
		if err := d.addUpdates(updates, pos); err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) addUpdates(updates []config.Update, pos config.Pos) error {
	for _, cfg := range updates {
		bind := d.statusRead
		if cfg.Collection != "" {
			bind = d.collection
		} else if len(cfg.Step) > 0 {
			bind = d.Step
		}
		update, err := bind(cfg, pos)
		if err != nil {
			return err
		}
		if err := d.checkDuring(cfg.During, pos.In("during")); err != nil {
			return err
		}
		if update.Needs, err = d.needs(cfg.Needs, pos.In("needs")); err != nil {
			return err
		}
		for _, path := range update.Fields {
			if d.Kind.UpdateOf(path) != nil || d.IsIdentity(path) || slices.Contains(d.config.Immutable, path) {
				return pos.Errorf("%s is already immutable, or part of another update", path)
			}
		}
		d.Kind.Updates = append(d.Kind.Updates, update)
	}
	return nil
}

// LacksUpdate reports whether a field is in no update, and is not immutable either.
func (d *Draft) LacksUpdate(path string) bool {
	return d.Kind.UpdateOf(path) == nil && !d.IsIdentity(path) && !slices.Contains(d.config.Immutable, path)
}

func (d *Draft) readOf(update *Update, fields []*api.Field, pos config.Pos) (err error) {
	if update.Config.Read == nil {
		return nil
	}
	receive := receiving{spec: fields, whole: len(fields) == 1}
	if update.Config.ReadItem != nil {
		receive.keysOf = fields[0]
	}
	if len(fields) == 0 {
		receive.status = slices.DeleteFunc(slices.Clone(d.Status.Fields),
			func(f *api.Field) bool { return d.Kind.Read.Fills(PlaceOf(Status, f).Path()) })
	}
	role := "Read" + subjectOf(update.Config, fields)
	if update.Read, err = d.bindPartRead(role, update.Config.Read, sending{}, receive, pos.In("read")); err != nil {
		return err
	}
	if update.Read.Hooked() && len(update.Read.Covers) == 0 {
		update.Read.Covers = update.Fields
	}
	if len(update.Read.Outputs) == 0 && !update.Read.Hooked() {
		return pos.In("read").Errorf("%s returns nothing that a field takes; map it under output", update.Read.Operation.Name)
	}
	update.Read.NotFound = d.notFoundForPart(update.Read, true)
	return nil
}

func (d *Draft) statusRead(cfg config.Update, pos config.Pos) (*Update, error) {
	if cfg.Read == nil {
		return nil, pos.Errorf("an update needs step, collection or read")
	}
	update := &Update{Name: "status", Config: cfg}
	return update, cmp.Or(pos.Only("a read of status", "read"), d.readOf(update, nil, pos))
}

// needs returns the names of the updates that have some fields. Only earlier ones count, so there can be no cycle.
func (d *Draft) needs(paths []string, pos config.Pos) ([]string, error) {
	var needed []string
	for _, path := range paths {
		if _, err := d.specField(path, pos.In(path)); err != nil {
			return nil, err
		}
		update := d.Kind.UpdateOf(path)
		if update == nil {
			return nil, pos.In(path).Errorf("%s is not a field of an earlier update", path)
		}
		if !slices.Contains(needed, update.Name) {
			needed = append(needed, update.Name)
		}
	}
	return needed, nil
}
