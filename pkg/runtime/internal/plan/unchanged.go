package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// resends reports whether a read's wish to send a field again holds. The read cannot say which part
// of the field has drifted, so ignoring any part ignores it all.
func (d *draft) resends(field tree.Path) bool {
	return slices.Contains(d.Resend, field) && d.Desired.Get(field).Exists() &&
		!slices.ContainsFunc(d.IgnoreDrift, func(path tree.Path) bool { return path.Within(field) })
}

// companions returns the fields that must go with what a step sends.
func companions(step *parts.Step, send tree.Value) []tree.Path {
	var fields []tree.Path
	for _, rule := range step.Companions {
		if slices.ContainsFunc(rule.When, func(path tree.Path) bool { return !send.Get(path).IsZero() }) {
			fields = append(fields, rule.Send...)
		}
	}
	return fields
}
