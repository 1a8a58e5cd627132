package bind

import (
	"cmp"

	"github.com/ackord/ackord/pkg/generate/internal/api"
)

// Task is a config.Task whose read is bound.
type Task struct {
	ID, State, Cause string
	Running, Failed  []string
	Read             *Binding
}

// bindTask binds the read of a task, and has each update that returns one put it in status.
func (d *Draft) bindTask() error {
	cfg, pos := d.config.Task, d.pos.In("task")
	if cfg == nil {
		return nil
	}
	if cfg.ID == "" || cfg.State == "" || len(cfg.Running) == 0 || (cfg.Cause == "") != (len(cfg.Failed) == 0) {
		return pos.Errorf("a task needs id, state, cause, running and failed; one that cannot fail has no cause or failed")
	}
	var holder *api.Field
	for _, path := range [][2]string{{"id", cfg.ID}, {"state", cfg.State}, {"cause", cmp.Or(cfg.Cause, cfg.ID)}} {
		place, err := d.Place(path[1], nil, pos.In(path[0]))
		if err != nil {
			return err
		}
		if place.Root != Status || len(place.Fields) < 2 || holder != nil && place.Fields[0] != holder {
			return pos.In(path[0]).Errorf("id, state and cause must lie within one field of status")
		}
		holder = place.Fields[0]
	}
	receive := receiving{status: []*api.Field{holder}}
	read, err := d.bindPartRead("ReadTask", cfg.Read, sending{}, receive, pos.In("read"))
	if err != nil {
		return err
	}
	if !read.SeesReply() && !read.Fills(PlaceOf(Status, holder).Path()) {
		return pos.In("read").Errorf("%s does not return status.%s; map it under output", read.Operation.Name, holder.JSON)
	}
	read.NotFound = d.notFoundForPart(read, false)
	d.Kind.Task = &Task{cfg.ID, cfg.State, cfg.Cause, cfg.Running, cfg.Failed, read}
	for _, update := range d.Kind.Updates {
		writes := []*Binding{update.Write, update.Finish, update.Delete, update.Add, update.Change, update.Remove}
		for _, write := range writes {
			if write == nil || write.Operation == nil {
				continue
			}
			for _, output := range write.Outputs {
				if output.Place.Root != Status || output.Place.Fields[0] != holder {
					return pos.Errorf("the output of %s can only fill status.%s", write.Operation.Name, holder.JSON)
				}
			}
			if path, ok := d.OutputFor(holder, write.Operation.Output, false); ok {
				write.Outputs = append(write.Outputs, Mapping{path, PlaceOf(Status, holder)})
			}
		}
	}
	return nil
}
