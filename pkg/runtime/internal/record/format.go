package record

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// formatVersion is the version of status.ownership and of the managed annotation.
const formatVersion = 1

// managed is the annotation. It survives a backup, which status does not; status survives kubectl
// replace, which this does not. Users can write it, so it holds nothing that proves ownership.
type managed struct {
	Version   int32        `json:"version"`
	Fields    []tree.Path  `json:"fields,omitempty"`
	TagKeys   []string     `json:"tagKeys,omitempty"`
	Defaulted []tree.Path  `json:"defaulted,omitempty"`
	Filled    *filledPaths `json:"filled,omitempty"`
	Mark      string       `json:"mark,omitempty"`
}

type filledPaths struct {
	Fields  []tree.Path `json:"fields,omitempty"`
	TagKeys []string    `json:"tagKeys,omitempty"`
}

// How the typed fields are spelt in status.ownership.applied. Any other key there is a path of Applied.Values.
const (
	prefixIgnored  = "ignored:"
	prefixSettled  = "settled:"
	prefixDefault  = "default:"
	prefixSeal     = "seal:"
	prefixSent     = "sent:"
	keyStart       = "starting"
	keyTagsRefused = "tagsRefused"
	keyStandstill  = "standstill"
	keyEarly       = "early"
	keyAssumed     = "assumed"
	keyUnfinished  = "unfinished"
	keyMatched     = "matched"
	keySearch      = "foundBy"
	keyHeir        = "heir"
	keyRestored    = "restored"
	keySyncedByACK = "inherited"
)

// sharedStatus lists the fields of status that every kind has.
var sharedStatus = []string{
	"ackResourceMetadata", "conditions", "observedGeneration", "observed", "ownership", "published", "preview",
	"lastHandledReconcile", "awsID", "readyReason", "substitutions",
}

// IsSharedStatus reports whether a field of status is one that every kind has.
func IsSharedStatus(name string) bool { return slices.Contains(sharedStatus, name) }

// Finalizer returns the name of the finalizer for objects of a kind.
func Finalizer(kind schema.GroupVersionKind) string {
	return "finalizers." + kind.Group + "/" + kind.Kind
}

// AtStandstill reads Record.Standstill from an object of any kind.
func AtStandstill(object tree.Value) bool {
	return object.Get("status.ownership.applied").Field(keyStandstill).Exists()
}

// EarlyFields reads Record.Early from an object of any kind.
func EarlyFields(object tree.Value) []tree.Path {
	if text := object.Get("status.ownership.applied").Field(keyEarly).Text(); text != "" {
		return splitPaths(text)
	}
	return nil
}

// IsFinalized reports whether an object has its kind's finalizer.
func IsFinalized(object *unstructured.Unstructured) bool {
	return slices.Contains(object.GetFinalizers(), Finalizer(object.GroupVersionKind()))
}
