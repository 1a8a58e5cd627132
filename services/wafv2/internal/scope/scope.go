// Package scope explains where WAF keeps a resource.
package scope

import (
	"context"
	"fmt"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// home is the region of the commercial partition that has the scope CLOUDFRONT.
const home = "us-east-1"

// Explain runs a search, and adds the remedy if AWS refuses it outside of home.
func Explain[C, S, T any](ctx context.Context, c *parts.Call[C, S, T], find parts.Op[C, S, T]) error {
	err := find(ctx, c)
	if c.Region != home && parts.HasCode(err, "WAFInvalidParameterException") {
		return fmt.Errorf("spec.scope must be REGIONAL, or CLOUDFRONT with the annotation "+
			"services.k8s.aws/region: %s: %w", home, err)
	}
	return err
}
