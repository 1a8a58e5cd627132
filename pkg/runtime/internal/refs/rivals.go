package refs

import (
	"fmt"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// checkRivals refuses two references that would fill one value, as a field that takes several kinds has.
// In a list they mix.
func checkRivals(references []parts.Reference, desired tree.Value) error {
	for index, first := range references {
		parentPath, name := first.Field.Split()
		for _, second := range references[index+1:] {
			otherPath, other := second.Field.Split()
			if otherPath != parentPath || second.Into != first.Into {
				continue
			}
			for _, parent := range desired.Select(parentPath) {
				if field := parent.Field(name); field.Exists() && !field.IsList() && parent.Field(other).Exists() {
					return fmt.Errorf("%s and %s are both set; keep one", first.Field, second.Field)
				}
			}
		}
	}
	return nil
}
