package ipset

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/wafv2/apis/v1alpha1"
	"github.com/ackord/ackord/services/wafv2/internal/scope"
)

// normalize drops an empty description, which WAF reports and does not take.
func normalize(spec *api.IPSetSpec) {
	spec.Description = convert.NonZero(convert.Value(spec.Description))
}

func explainScope(ctx context.Context, c *call, next op) error { return scope.Explain(ctx, c, next) }
