// Package removal deletes what CloudFront deletes only once it is disabled everywhere.
package removal

import (
	"cmp"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Prepare returns nil once a resource can be deleted. Until then it disables the resource, and asks to wait.
func Prepare(enabled *bool, state *string, disable func() error) error {
	waiting := parts.Waitf("it has been disabled, and is deleted once CloudFront has deployed that")
	switch {
	case convert.Value(enabled):
		return cmp.Or(disable(), waiting)
	case convert.Value(state) == "InProgress":
		return waiting
	}
	return nil
}
