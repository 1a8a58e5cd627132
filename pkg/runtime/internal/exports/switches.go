package exports

import (
	"fmt"
	"slices"
	"strings"
)

// resource is the kind as RBAC and --export-targets name it.
func (t target) resource() string { return strings.ToLower(t.kind) + "s" }

func (p *Publisher) mayTouch(t target) bool { return slices.Contains(p.Targets, t.resource()) }

// switchedOffError means that the controller is not to write to a target's kind, and likely has no right to.
type switchedOffError struct{ target }

func (e switchedOffError) Error() string {
	return fmt.Sprintf("%s %s/%s: exports to %[1]ss are off; an administrator can set the chart's exports.%[4]s%[5]ss, or add %[6]s to --export-targets",
		e.kind, e.namespace, e.name, strings.ToLower(e.kind[:1]), e.kind[1:], e.resource())
}
