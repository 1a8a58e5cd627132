package parts

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// Annotation returns one of the kind's own annotations; nil if it is not set.
func (r Request) Annotation(name string) *string { return convert.Lookup(r.Annotations, name) }

// Flag is Annotation for one that holds a boolean.
func (r Request) Flag(name string) *bool {
	return convert.Ptr(r.Annotation(name), func(value string) bool { return value == "true" })
}

// skipFinalSnapshot is the annotation, without the service's prefix, that has a delete take no snapshot.
const skipFinalSnapshot = "skip-final-snapshot"

// maxStem leaves room for the suffix within 63 characters, the shortest limit on a snapshot's name.
const maxStem = 44

// FinalSnapshot returns the name of the snapshot that a delete takes; nil for none. Unless the annotation
// gives one, it is the same on every attempt, and differs for a later resource of the same identifier.
func (r Request) FinalSnapshot(annotation, identifier, incarnation string) *string {
	if convert.Value(r.Flag(skipFinalSnapshot)) {
		return nil
	}
	if name := r.Annotation(annotation); name != nil {
		return name
	}
	stem := strings.ToLower(identifier)
	stem = strings.TrimRight(stem[:min(len(stem), maxStem)], "-")
	digest := sha256.Sum256([]byte(incarnation))
	return new(fmt.Sprintf("%s-final-%x", stem, digest[:6]))
}
