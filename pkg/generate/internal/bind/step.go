package bind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
)

// Step binds one step, and does not add it to the kind.
func (d *Draft) Step(cfg config.Update, pos config.Pos) (*Update, error) {
	fields, fieldsErr := d.specFields(cfg.Step, pos.In("step"))
	always, alwaysErr := d.specFields(cfg.Always, pos.In("always"))
	err := cmp.Or(
		pos.Only("a step", "step", "name", "noun", "rest", "each", "read", "write", "finish", "delete", "replaces",
			"together", "onlyChanged", "deleteWhenEmpty", "whileDeleting", "always", "companions", "during",
			"needs", "separable", "inseparable"),
		fieldsErr,
		alwaysErr,
		checkCompanions(cfg, pos),
	)
	if err != nil {
		return nil, err
	}
	update := &Update{Name: fields[0].JSON, Config: cfg, Fields: cfg.Step, Always: slices.Clone(cfg.Always)}
	role := subjectOf(cfg, fields)
	if update.Write, err = d.bindWrite("Write"+role, cfg.Write, sending{fields: append(always, fields...)},
		pos.In("write")); err != nil {
		return nil, err
	}
	d.matchSwaps(update.Write, fields)
	d.guardVersions(update.Write)
	if len(update.Write.NotFound) > 0 {
		return nil, pos.In("write", "notFound").Errorf("notFound has no effect on a step's write")
	}
	for _, path := range append(slices.Clone(cfg.Step), cfg.Always...) {
		desired := string(Desired) + strings.TrimPrefix(path, string(Spec))
		if !update.Write.Sends(path) && !update.Write.Sends(desired) && !update.Write.Hooked() {
			return nil, pos.In("write").Errorf("%s has no member for %s; map it under input", update.Write.Operation.Name, path)
		}
	}
	for _, mapping := range update.Write.Inputs {
		path := mapping.Place.Top()
		optional := slices.ContainsFunc(mapping.SDK.Segments,
			func(s Segment) bool { return !s.Member.Required || s.Key != "" })
		needed := !optional || !slices.Contains(cfg.Step, path)
		if mapping.Place.Root == Spec && needed && !d.IsIdentity(path) && !slices.Contains(update.Always, path) {
			update.Always = append(update.Always, path)
		}
	}
	update.Replaces = update.Write.Operation != nil && strings.HasPrefix(update.Write.Operation.Name, "Put")
	if cfg.Replaces != nil {
		update.Replaces = *cfg.Replaces
	}
	if update.Separable, err = separable(update, pos); err != nil {
		return nil, err
	}
	if cfg.DeleteWhenEmpty && cfg.Delete == nil {
		return nil, pos.In("deleteWhenEmpty").Errorf("deleteWhenEmpty needs delete")
	}
	if cfg.OnlyChanged && update.Replaces {
		return nil, pos.In("onlyChanged").Errorf("a step that replaces must send everything")
	}
	if cfg.Together && !update.Replaces {
		return nil, pos.In("together").Errorf("together has no effect unless the step replaces")
	}
	if update.Finish, err = d.bindFinish("Finish"+role, cfg, fields, pos.In("finish")); err != nil {
		return nil, err
	}
	if cfg.Delete != nil {
		if update.Delete, err = d.bindWrite("Delete"+role, cfg.Delete, sending{}, pos.In("delete")); err != nil {
			return nil, err
		}
		update.Delete.NotFound = d.notFoundForPart(update.Delete, false)
	}
	err = d.readOf(update, fields, pos)
	update.Name = cmp.Or(cfg.Name, update.Name)
	return update, err
}

// separable reports whether a step's other fields are sent after AWS has refused one. Fields that config
// lists by name are taken to belong together.
func separable(step *Update, pos config.Pos) (bool, error) {
	cfg, possible := step.Config, len(step.Fields) > 1 && !step.Replaces
	for index, group := range cfg.Inseparable {
		pos := pos.In("inseparable", strconv.Itoa(index))
		if len(group) < 2 {
			return false, pos.Errorf("a group needs two fields or more")
		}
		for _, path := range group {
			if !slices.Contains(step.Fields, path) {
				return false, pos.Errorf("%s is not a field of this step", path)
			}
		}
	}
	switch {
	case cfg.Separable == nil:
		return cfg.Rest && possible, nil
	case *cfg.Separable && !possible:
		return false, pos.In("separable").Errorf("separable needs a step of several fields that does not replace")
	}
	return *cfg.Separable, nil
}

func checkCompanions(cfg config.Update, pos config.Pos) error {
	for index, rule := range cfg.Companions {
		pos := pos.In("companions", strconv.Itoa(index))
		if len(rule.When) == 0 || len(rule.Send) == 0 {
			return pos.Errorf("companions need when and send")
		}
		for _, path := range slices.Concat(rule.When, rule.Send) {
			if !slices.Contains(cfg.Step, path) {
				return pos.Errorf("%s is not a field of this step", path)
			}
		}
	}
	return nil
}

// bindFinish binds the write that follows a step's own; nil if it has none.
func (d *Draft) bindFinish(role string, cfg config.Update, fields []*api.Field, pos config.Pos) (*Binding, error) {
	if cfg.Finish == nil {
		return nil, nil
	}
	if len(fields) != 1 {
		return nil, pos.Errorf("finish is for a step of one field")
	}
	finish, err := d.bindWrite(role, cfg.Finish, sending{fields: fields}, pos)
	if err == nil && !finish.Sends(cfg.Step[0]) && !finish.Hooked() {
		return nil, pos.Errorf("%s has no member for %s; map it under input", finish.Operation.Name, cfg.Step[0])
	}
	return finish, err
}
