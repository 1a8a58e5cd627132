package suite

import (
	"fmt"
	"strings"
)

// roomForTags is what the controller's own tags leave of AWS's usual 50.
const roomForTags = 47

// SwapAllTags gives an object as many tags as fit, and then replaces them all in one edit.
func (s *Simulation) SwapAllTags(o Object) {
	s.T.Helper()
	var fill, swap strings.Builder
	for i := range roomForTags {
		fmt.Fprintf(&fill, "old%d: a, ", i)
		fmt.Fprintf(&swap, "old%[1]d: null, new%[1]d: a, ", i)
	}
	s.Edit(o, "tags: {"+fill.String()+"}")
	s.Patch(o, "spec: {tags: {"+swap.String()+"}}")
	s.WaitReadyWithoutStalling(o)
}
