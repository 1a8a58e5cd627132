// Package patch writes maps for API Gateway's updates, which keep the keys that a request leaves out.
package patch

import "maps"

// Replace returns the map that turns current into wanted: an empty value removes a key.
// A nil wanted asks for no change.
func Replace(current, wanted map[string]string) map[string]string {
	patch := maps.Clone(wanted)
	for key := range current {
		if _, stays := wanted[key]; !stays && wanted != nil {
			patch[key] = ""
		}
	}
	return patch
}
