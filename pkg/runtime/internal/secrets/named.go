package secrets

import (
	"cmp"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Selection is one key of a Secret.
type Selection struct{ Namespace, Name, Key string }

// Named lists what an object, whole with its metadata, takes from Secrets.
func Named(kind *parts.Kind, object tree.Value) (selections []Selection) {
	eachReference(kind, object, func(_ parts.Field, reference tree.Value) tree.Value {
		selections = append(selections, Selection{
			Namespace: cmp.Or(reference.Field("namespace").Text(), object.Get("metadata.namespace").Text()),
			Name:      reference.Field("name").Text(), Key: reference.Field("key").Text(),
		})
		return reference
	})
	return selections
}
