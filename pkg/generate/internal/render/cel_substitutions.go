package render

import (
	"fmt"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
)

// substitutionEdits returns the CEL tests for the edits by which a string with a substitution takes the place of a
// literal, or the other way round. Admission cannot expand it, so the controller checks that the value is the same.
func substitutionEdits(policy *bind.Policy) []string {
	if policy.WriteOnly || policy.Field.Type.Form != api.Plain || !policy.Field.Type.IsText() {
		return nil
	}
	wasSet, before := celField("oldSelf", policy.Path)
	isSet, after := celField("self", policy.Path)
	edits := []string{fmt.Sprintf("%s && %s && %s.contains('$(') != %s.contains('$(')", wasSet, isSet, before, after)}
	if policy.Identity {
		// A wrong literal must be open to correction.
		hasPins, pins := celField("oldSelf", "status.ownership.identity")
		edits = append(edits, fmt.Sprintf("%s && %s && '%[3]s' in %[4]s && %[5]s == %[4]s['%[3]s']",
			isSet, hasPins, policy.Path, pins, after))
	}
	return edits
}
