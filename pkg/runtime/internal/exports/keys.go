package exports

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

const (
	// annotationKeys, on a target, maps each key that we made to the object that it was made for.
	// That object is named without its UID, so that a restored one finds its keys again.
	annotationKeys = "services.k8s.aws/exported-keys"
	// labelCreated marks a target that we created. An owner reference would have the garbage
	// collector take along the keys that others have added since.
	labelCreated = "services.k8s.aws/created-for-export"
)

// conflictError reports a key that belongs to someone else.
type conflictError struct{ error }

// setKeys makes values the only keys that owner has in h, and reports whether it has any.
// A key that someone wrote with the wanted value stays theirs. After an error, h must not be stored.
func setKeys(h holder, owner string, values map[string]string) (holds bool, err error) {
	var owners map[string]string
	if json.Unmarshal([]byte(h.object().GetAnnotations()[annotationKeys]), &owners) != nil {
		owners = nil // Missing or mangled: no key is ours.
	}
	before := maps.Clone(owners)
	for key, keyOwner := range before {
		if _, wanted := values[key]; keyOwner == owner && !wanted {
			h.remove(key)
			delete(owners, key)
		}
	}
	_, isService := h.(*service)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		switch value, present := h.get(key); {
		case !present, owners[key] == owner:
			h.set(key, values[key])
			owners, holds = with(owners, key, owner), true
		case owners[key] != "":
			return false, conflictError{fmt.Errorf("%s belongs to %s; choose another name", key, owners[key])}
		case value == values[key]:
		case isService:
			return false, conflictError{fmt.Errorf("it was not made for %s; delete it, or choose another name", owner)}
		default:
			return false, conflictError{fmt.Errorf("%s was set by someone else; remove it there, or choose another name", key)}
		}
	}
	if !maps.Equal(before, owners) {
		text, _ := json.Marshal(owners) // Strings always encode.
		annotations := with(h.object().GetAnnotations(), annotationKeys, string(text))
		if len(owners) == 0 {
			delete(annotations, annotationKeys)
		}
		h.object().SetAnnotations(annotations)
	}
	return holds, nil
}

// spent reports whether we created h, and nothing is left in it that anyone wants.
func spent(h holder) bool {
	labels := h.object().GetLabels()
	if _, isService := h.(*service); isService {
		return h.empty() // A Service cannot stay without its host.
	}
	return labels[labelCreated] == "true" && len(labels) == 1 && len(h.object().GetAnnotations()) == 0 && h.empty()
}
