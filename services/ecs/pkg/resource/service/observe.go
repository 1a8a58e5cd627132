package service

import (
	"context"
	"path"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	scaling "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/autoscaled"
	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// eventsKept is how many of AWS's hundred events, newest first, go in status.
const eventsKept = 10

func observe(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	c.Observed.Cluster = c.Spec.Cluster
	c.Status.Events = c.Status.Events[:min(len(c.Status.Events), eventsKept)]
	c.Status.Phase, c.Status.Rollout, c.Status.DeploymentFailure, c.Busy = c.Status.Status, nil, nil, ""
	if !convert.OneOf(c.Status.Status, "ACTIVE") {
		return nil
	}
	followDeployments(c)
	hideDaemonDefaults(c)
	count := autoscaled.Count{
		Desired: c.Desired.DesiredCount, Observed: &c.Observed.DesiredCount, Applied: &c.Status.AppliedDesiredCount,
	}
	return count.Settle(func() (bool, error) { return isScaled(ctx, c) })
}

// isScaled reports whether something other than spec decides how many tasks run.
func isScaled(ctx context.Context, c *call) (bool, error) {
	if isDaemon(c) {
		return true, nil
	}
	id := "service/" + path.Base(convert.Value(c.Status.ClusterARN)) + "/" + path.Base(c.ARN)
	reply, err := applicationautoscaling.NewFromConfig(c.Config).DescribeScalableTargets(ctx,
		&applicationautoscaling.DescribeScalableTargetsInput{
			ServiceNamespace: scaling.ServiceNamespaceEcs, ResourceIds: []string{id},
		})
	// With no way to tell, stopping tasks under load is the greater harm.
	if parts.HasCode(err, "AccessDeniedException") {
		return true, nil
	}
	return err == nil && len(reply.ScalableTargets) > 0, err
}
