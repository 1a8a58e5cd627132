package resolve

import "slices"

// checkFoundBy refuses a field that the search does not go by.
func (b *builder) checkFoundBy() error {
	for _, path := range b.config.FoundBy {
		if b.kind.Tagging != nil || !slices.Contains(b.kind.FoundBy, path) {
			return b.pos.In("foundBy", path).Errorf("%s must be a string that find lists, in a kind with no tags whose id AWS picks", path)
		}
	}
	return nil
}
