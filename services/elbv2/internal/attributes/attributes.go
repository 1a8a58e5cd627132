// Package attributes handles the settings that load balancers and target groups have as keys and values.
package attributes

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// attribute is what the API types of both kinds are made of.
type attribute = struct {
	Key   *string `json:"key,omitempty"`
	Value *string `json:"value,omitempty"`
}

func keyOf[A ~attribute](a A) string { return convert.Value(attribute(a).Key) }

func valueOf[A ~attribute](a A) string { return convert.Value(attribute(a).Value) }

// Telling returns those of AWS's attributes that spec lists, or that a reset would change.
func Telling[A ~attribute](observed, desired []A, defaults map[string]string) []A {
	listed := convert.Slice(desired, keyOf)
	return convert.Where(observed, func(a A) bool {
		initial, known := defaults[keyOf(a)]
		return slices.Contains(listed, keyOf(a)) || known && initial != valueOf(a)
	})
}

// WithRelated adds to the changed attributes those of spec that AWS checks them against, as it does a kind of
// stickiness against its cookie's name. An empty one
// that has not changed is left out: AWS reports it, and may refuse it.
func WithRelated[A ~attribute](changed, desired []A) []A {
	family := func(a A) string {
		first, _, _ := strings.Cut(keyOf(a), ".")
		return first
	}
	families, keys := convert.Slice(changed, family), convert.Slice(changed, keyOf)
	return convert.Where(desired, func(a A) bool {
		return slices.Contains(keys, keyOf(a)) || slices.Contains(families, family(a)) && valueOf(a) != ""
	})
}

// Reset returns the attributes with their defaults.
func Reset[A ~attribute](removed []A, defaults map[string]string) []A {
	return convert.Slice(removed, func(a A) A {
		return A(attribute{Key: new(keyOf(a)), Value: new(defaults[keyOf(a)])})
	})
}
