// Package unchanged keeps a write that replaces a whole config from resetting what it is not for.
package unchanged

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Keep sends a member back as AWS has it, with the values that spec leaves out, unless its path has changed.
func Keep[Member any](changed []parts.Path, path parts.Path, sent **Member, observed *Member) {
	if *sent != nil && observed != nil && !slices.ContainsFunc(changed, path.Within) {
		*sent = observed
	}
}
