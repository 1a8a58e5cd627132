package service

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	scaling "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"
	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/ackord/ackord/pkg/runtime/autoscaled"
	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ecs/apis/v1alpha1"
	"github.com/ackord/ackord/services/ecs/internal/describe"
)

// eventsKept is how many of AWS's hundred events, newest first, go in status.
const eventsKept = 10

func observe(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); errors.Is(err, parts.ErrNotFound) {
		return confirmAbsence(ctx, c)
	} else if err != nil {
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

// confirmAbsence asks why the service was left out of the reply.
func confirmAbsence(ctx context.Context, c *call) error {
	reply, err := c.Client.DescribeServices(ctx,
		&sdk.DescribeServicesInput{Cluster: c.Spec.Cluster, Services: convert.ListOf(c.Spec.Name)})
	if err != nil {
		return err
	}
	return describe.Absence("DescribeServices", len(reply.Services), reply.Failures)
}

// followDeployments says how the newest deployment is doing. A service's first one holds nothing up until a task fails,
// since it has nothing to go back to.
func followDeployments(c *call) {
	deployments := c.Status.Deployments
	find := func(fits func(api.Deployment) bool) *api.Deployment {
		return convert.Head(convert.Where(deployments, fits))
	}
	primary := find(func(d api.Deployment) bool { return convert.OneOf(d.Status, "PRIMARY") })
	failed := find(func(d api.Deployment) bool { return convert.OneOf(d.RolloutState, "FAILED") })
	if failed != nil {
		c.Status.DeploymentFailure = new(fmt.Sprintf("the deployment of %s failed: %s",
			path.Base(convert.Value(failed.TaskDefinition)), convert.Value(failed.RolloutStateReason)))
	}
	switch {
	case primary == nil:
	case convert.OneOf(primary.RolloutState, "FAILED"):
		c.Status.Phase = new("DEPLOYMENT_FAILED")
	case convert.OneOf(primary.RolloutState, "IN_PROGRESS") &&
		(len(deployments) > 1 || convert.Value(primary.FailedTasks) > 0):
		c.Status.Phase = new("DEPLOYING")
		c.Busy = fmt.Sprintf("ECS is deploying %s: %d of %d tasks run, and %d have failed",
			path.Base(convert.Value(primary.TaskDefinition)), convert.Value(primary.RunningCount),
			convert.Value(primary.DesiredCount), convert.Value(primary.FailedTasks))
		if failed != nil {
			c.Busy += "; " + *c.Status.DeploymentFailure
		}
		// This is the one that a rollback returns to.
		index := slices.IndexFunc(deployments, func(d api.Deployment) bool {
			return convert.OneOf(d.RolloutState, "COMPLETED")
		})
		if index >= 0 {
			showAsPending(c, deployments[index])
		}
	}
}

// showAsPending reports the values that still serve as the observed ones, and the new ones as pending.
// If ECS then rolls back, the runtime knows that the change was given up, and does not repeat it.
func showAsPending(c *call, serving api.Deployment) {
	o := c.Observed
	c.Status.Rollout = &api.Deployment{
		TaskDefinition: o.TaskDefinition, NetworkConfiguration: o.NetworkConfiguration,
		CapacityProviderStrategy: o.CapacityProviderStrategy,
	}
	o.TaskDefinition = serving.TaskDefinition
	if o.NetworkConfiguration != nil {
		o.NetworkConfiguration = serving.NetworkConfiguration
	}
	if len(o.CapacityProviderStrategy) > 0 {
		o.CapacityProviderStrategy = serving.CapacityProviderStrategy
	}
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
