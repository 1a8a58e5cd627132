package request

import (
	"fmt"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/policydoc"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// documentFaults describes each malformed policy document in an object's spec. An empty text means no policy.
// One that waits for a substitution is checked once it has its values.
func documentFaults(kind *parts.Kind, object tree.Value) []error {
	var faults []error
	check := func(where string, value tree.Value) {
		for _, text := range value.Strings() {
			if err := policydoc.Check(text); err != nil && text != "" && text != plan.Unresolved {
				faults = append(faults, fmt.Errorf("%s is not a policy document: %w", where, err))
			}
		}
	}
	for _, field := range kind.Fields {
		if field.Compare != parts.ComparePolicy || field.Secret {
			continue
		}
		for _, value := range (diff.Policies{field.Path: field}).Normalize(object).Select(field.Path) {
			if !value.IsObject() {
				check(string(field.Path), value)
			}
			for _, name := range value.Keys() {
				check(fmt.Sprintf("%s[%.128q]", field.Path, name), value.Field(name))
			}
		}
	}
	return faults
}
