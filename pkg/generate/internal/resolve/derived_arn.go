package resolve

import (
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
)

// derivedARN returns the handle that the arn template stands in for: the ARN by which a named
// resource is read. That saves a search, as the read shows whether the resource exists.
func (b *builder) derivedARN() (Place, bool) {
	if b.config.ARN == "" || b.config.Find != nil || !b.named() || len(b.kind.Handles) != 1 {
		return Place{}, false
	}
	for _, input := range b.kind.Read.Inputs {
		place := input.Place
		if place.Path() == b.kind.Handles[0] && (place.Path() == api.ARNPath || slices.ContainsFunc(place.Fields[0].Members, b.namesARN)) {
			return place, true
		}
	}
	return Place{}, false
}

func (b *builder) bindDerivedFind(handle Place) error {
	template, err := b.arnTemplate()
	if slices.ContainsFunc(template, func(place Place) bool { return place.Root == Status || place.Root == ARN || place.Root == Observed }) {
		return b.pos.In("arn").Errorf("this template finds the resource, so it can use nothing that a read returns")
	}
	b.kind.Find = &Binding{Role: "Find", Hook: "deriveARN", ARN: template, Outputs: []Mapping{{Place: handle}}}
	return err
}
