// Package finalsnapshot names the snapshot that a database or a cache leaves when it is deleted.
package finalsnapshot

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// maxStem leaves room for the suffix within 63 characters, the shortest limit on a snapshot's name.
const maxStem = 44

// Name returns the name of the snapshot to take; nil for none. The annotation nameKey overrides the
// default, which is the same on every attempt, and differs for a later resource of the same identifier.
func Name(annotations map[string]string, nameKey, identifier, incarnation string) *string {
	if annotations["skip-final-snapshot"] == "true" {
		return nil
	}
	if name, set := annotations[nameKey]; set {
		return &name
	}
	stem := strings.ToLower(identifier)
	stem = strings.TrimRight(stem[:min(len(stem), maxStem)], "-")
	digest := sha256.Sum256([]byte(incarnation))
	return new(fmt.Sprintf("%s-final-%x", stem, digest[:6]))
}
