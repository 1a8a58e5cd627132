package record

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Snapshot is the ownership that one version of an object holds. Another instance may be at work on
// the same object: shares can overlap, a label can move the object, and a deposed leader finishes
// its passes. Snapshots show whether it has stored something that must not be undone.
type Snapshot struct{ ownership tree.Value }

// SnapshotOf takes a snapshot of an object.
func SnapshotOf(object *unstructured.Unstructured) Snapshot {
	return Snapshot{tree.Of(object).Get("status.ownership")}
}

// Snapshot returns what an object would hold once the record is stored.
func (r *Record) Snapshot() Snapshot { return Snapshot{r.Write().Status.Field("ownership")} }

// Equal reports whether two snapshots are the same.
func (s Snapshot) Equal(other Snapshot) bool { return s.ownership.Equal(other.ownership) }

// HasIntent reports whether a create may be under way.
func (s Snapshot) HasIntent() bool { return s.ownership.Field("intent").Exists() }

// SameIntent reports whether two snapshots tell of the same attempt to create, in the same second.
func (s Snapshot) SameIntent(other Snapshot) bool {
	const tagsRefused = "applied." + keyTagsRefused
	return s.ownership.Field("intent").Equal(other.ownership.Field("intent")) &&
		s.ownership.Get(tagsRefused).Equal(other.ownership.Get(tagsRefused))
}

// MayReplace reports whether s, which was worked out from base, may be written over stored.
func (s Snapshot) MayReplace(base, stored Snapshot) bool {
	if base.Equal(stored) {
		return true
	}
	// The result of a create may be the only trace of a resource. It yields only to word of another create.
	created, token := base.ownership.Field("createdAt"), stored.ownership.Get("intent.token")
	hasCreated := base.HasIntent() && !s.HasIntent() && !s.ownership.Field("createdAt").Equal(created)
	return hasCreated && stored.ownership.Field("createdAt").Equal(created) &&
		(!token.Exists() || token.Equal(base.ownership.Get("intent.token")))
}
