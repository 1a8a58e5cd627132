package resolve

import (
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// markBoundary accepts a permissions boundary only where the runtime can enforce one: the resource
// must have it from the start, and each read must show it.
func (b *builder) markBoundary(policy *Policy) error {
	if !b.config.Fields[policy.Path].Boundary {
		return nil
	}
	pos := b.fieldPos(policy.Path).In("boundary")
	switch {
	case policy.Field.Type.Kind != model.String || !policy.AtCreate || !b.kind.Read.fills(policy.Path):
		return pos.Errorf("a boundary must be a string that the create sends and the kind's read returns")
	case slices.ContainsFunc(b.kind.Policies, func(other *Policy) bool { return other.Boundary }):
		return pos.Errorf("a kind has one boundary at most")
	}
	policy.Boundary = true
	return nil
}
