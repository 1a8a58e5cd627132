package bind

import (
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// bindEmpties finds the members in which AWS refuses an empty value, and those in which it wants one.
func bindEmpties(binding *Binding, cfg config.Binding, pos config.Pos) (err error) {
	if binding.OmittedEmpty, err = emptiable(binding, cfg.OmitEmpty, pos.In("omitEmpty")); err != nil {
		return err
	}
	binding.SentEmpty, err = emptiable(binding, cfg.SendEmpty, pos.In("sendEmpty"))
	return err
}

// emptiable parses the paths of members for which empty differs from not set.
func emptiable(binding *Binding, members []string, pos config.Pos) (paths []SDKPath, _ error) {
	for _, text := range members {
		path, err := inputPath(binding.Operation.Input, text, pos.In(text))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(path.Segments, func(s Segment) bool { return s.Key != "" || s.Index == "[0]" }) {
			return nil, pos.In(text).Errorf("%s must lead through structs, and through lists with []", text)
		}
		last := path.Segments[len(path.Segments)-1].Member
		isSwitch := last.Shape.Kind == model.Struct && len(last.Shape.Members) == 0
		if isSwitch || !last.Pointer && last.Shape.Elem == nil {
			return nil, pos.In(text).Errorf("%s has no empty value that differs from not being set", text)
		}
		paths = append(paths, path)
	}
	return paths, nil
}
