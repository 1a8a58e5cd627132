package route

import (
	"strings"

	api "github.com/ackord/ackord/services/apigatewayv2/apis/v1alpha1"
)

// qualifyTarget turns an integration's id, which is what targetRef gives, into a target.
func qualifyTarget(spec *api.RouteSpec) {
	if target := spec.Target; target != nil && *target != "" && !strings.Contains(*target, "/") {
		spec.Target = new("integrations/" + *target)
	}
}
