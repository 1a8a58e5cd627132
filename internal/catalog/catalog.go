// Package catalog lists the kinds of every shipped service. With it, a controller can follow a substitution to any of
// them, and one service can be generated alone, with no other's code or model.
package catalog

import "slices"

// Kind is a kind of any service.
type Kind struct {
	Service, Name, Plural string
	References            []Reference
	// Scalars lists, with spaces between, the paths of the fields that hold one value and are not sensitive.
	// Sensitive lists those that are.
	Scalars, Sensitive string
}

// Reference is a ...Ref field, and the kind that it names.
type Reference struct{ Field, Service, Kind string }

// Shipped returns the kinds of the shipped services.
func Shipped() []Kind { return slices.Clone(shipped) }
