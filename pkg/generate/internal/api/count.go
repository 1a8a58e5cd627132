package api

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// CountedList returns the list whose length a member of a shape must give; nil if the member is no such count.
func CountedList(shape *model.Shape, member *model.Member) *model.Member {
	list := shape.Member("Items")
	isCount := member.Name == "Quantity" && member.Required && member.Shape.Kind == model.Int32
	if !isCount || list == nil || list.Shape.Kind != model.List {
		return nil
	}
	return list
}

// counts reports whether a member needs no field, because the controller counts for the user. CRDs that have such
// fields already keep them.
func (r *Registry) counts(shape *model.Shape, member *model.Member) bool {
	if !r.sent[shape] || CountedList(shape, member) == nil {
		return false
	}
	for _, paths := range r.config.Previous {
		if slices.ContainsFunc(paths, func(path string) bool { return strings.HasSuffix(path, ".quantity") }) {
			return false
		}
	}
	return true
}
