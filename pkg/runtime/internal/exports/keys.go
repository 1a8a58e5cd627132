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

func keyOwners(h holder) (owners map[string]string) {
	if json.Unmarshal([]byte(h.object().GetAnnotations()[annotationKeys]), &owners) != nil {
		return nil // Missing or mangled: no key is ours.
	}
	return owners
}

// setKeys makes values the only keys that owner has in h, and reports whether it has any.
// inherited is a key that ACK wrote for owner, or empty. After an error, h must not be stored.
func setKeys(h holder, owner string, values map[string]string, inherited string) (holds bool, err error) {
	owners := keyOwners(h)
	before, allowed := maps.Clone(owners), consentOf(h, owners)
	for key, keyOwner := range before {
		if _, wanted := values[key]; keyOwner == owner && !wanted {
			h.remove(key)
			delete(owners, key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		_, present := h.get(key)
		handedOver := present && owners[key] == "" && (key == inherited || allowed == othersKeys)
		switch {
		case owners[key] == owner, handedOver, !present && allowed != noKeys:
			h.set(key, values[key])
			owners, holds = with(owners, key, owner), true
		case allowed == noKeys:
			return false, noConsent(h)
		case owners[key] != "":
			return false, conflictError{fmt.Errorf("%s belongs to %s; choose another name", key, owners[key])}
		default:
			if err := checkOthersKey(h, owner, key, values[key]); err != nil {
				return false, conflictError{err}
			}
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

// checkOthersKey accepts a key that someone else set to the wanted value. It stays theirs.
// A Secret's value is never compared, since the result would tell whether a guess is right.
func checkOthersKey(h holder, owner, key, wanted string) error {
	_, isSecret := h.(*secret)
	if value, _ := h.get(key); !isSecret && value == wanted {
		return nil
	}
	switch h.(type) {
	case *service:
		return fmt.Errorf("it was not made for %s; delete it, or choose another name", owner)
	case *serviceAccount:
		return fmt.Errorf("%s was set by someone else; remove it there, or choose another name", key)
	}
	return fmt.Errorf("%s was set by someone else; choose another name, or hand it over: remove it there, or give that object "+
		"the annotation %s=overwrite", key, annotationAccept)
}

// spent reports whether we created h, and nothing is left in it that anyone wants.
func spent(h holder) bool {
	labels := h.object().GetLabels()
	if _, isService := h.(*service); isService {
		return h.empty() // A Service cannot stay without its host.
	}
	return labels[labelCreated] == "true" && len(labels) == 1 && len(h.object().GetAnnotations()) == 0 && h.empty()
}
