package metricstream

import "context"

// dropReplaced lets one list of filters take the place of the other, since AWS refuses a request that has both.
func dropReplaced(ctx context.Context, c *call, next op) error {
	includes, excludes := len(c.Desired.IncludeFilters) > 0, len(c.Desired.ExcludeFilters) > 0
	if len(c.Spec.IncludeFilters) == 0 || excludes && !includes {
		c.Spec.IncludeFilters = nil
	}
	if len(c.Spec.ExcludeFilters) == 0 || includes && !excludes {
		c.Spec.ExcludeFilters = nil
	}
	return next(ctx, c)
}
