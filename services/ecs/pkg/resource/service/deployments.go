package service

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ecs/apis/v1alpha1"
)

func inState(c *call, state string) *api.Deployment {
	return convert.Find(c.Status.Deployments, func(d api.Deployment) bool { return convert.OneOf(d.RolloutState, state) })
}

func primaryOf(c *call) api.Deployment {
	isPrimary := func(d api.Deployment) bool { return convert.OneOf(d.Status, "PRIMARY") }
	return convert.Value(convert.Find(c.Status.Deployments, isPrimary))
}

// followDeployments says how the newest deployment is doing. ECS gives no state behind a Classic Load Balancer.
func followDeployments(c *call) {
	if failed := inState(c, "FAILED"); failed != nil {
		c.Status.DeploymentFailure = new(fmt.Sprintf("the deployment of %s failed: %s",
			path.Base(convert.Value(failed.TaskDefinition)), convert.Value(failed.RolloutStateReason)))
	}
	switch primary := primaryOf(c); convert.Value(primary.RolloutState) {
	case "FAILED":
		c.Status.Phase = new("DEPLOYMENT_FAILED")
	case "IN_PROGRESS":
		c.Status.Phase, c.Busy = new("DEPLOYING"), describeProgress(c, primary)
		if serving := inState(c, "COMPLETED"); serving != nil {
			showAsPending(c, *serving)
		}
	default:
		confirmEdit(c, primary)
	}
}

func describeProgress(c *call, primary api.Deployment) string {
	progress := fmt.Sprintf("ECS is deploying %s: %d of %d tasks run, and %d have failed",
		path.Base(convert.Value(primary.TaskDefinition)), convert.Value(primary.RunningCount),
		convert.Value(primary.DesiredCount), convert.Value(primary.FailedTasks))
	if failure := c.Status.DeploymentFailure; failure != nil {
		return progress + "; " + *failure
	}
	// Only an event tells why a task cannot be placed.
	if event := convert.Value(convert.Head(c.Status.Events)).Message; event != nil {
		return progress + "; its last event is: " + *event
	}
	return progress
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

// writeOnly lists the fields whose rollback no comparison would show.
func writeOnly() []parts.Path {
	return []parts.Path{
		specGatewayConnectors, specServiceConnectConfiguration, specVolumeConfigurations, specVPCLatticeConfigurations,
	}
}

// deploy remembers which deployment must complete for an edit of a write-only field to hold.
func deploy(ctx context.Context, c *call, next op) error {
	err := awaitLoadBalancer(ctx, c, next)
	isWriteOnly := func(changed parts.Path) bool { return slices.Contains(writeOnly(), changed.Top()) }
	if err == nil && slices.ContainsFunc(c.Changed, isWriteOnly) {
		c.Status.UnconfirmedDeployment = primaryOf(c).ID
	}
	return err
}

// confirmEdit asks for the write-only fields again if the deployment that completed is not the one that carried them.
func confirmEdit(c *call, completed api.Deployment) {
	switch wanted := c.Desired; {
	case convert.Fits(c.Status.UnconfirmedDeployment, completed.ID):
		c.Status.UnconfirmedDeployment = nil
	case wanted.ServiceConnectConfiguration == nil &&
		convert.Value(convert.Value(completed.ServiceConnectConfiguration).Enabled),
		wanted.VolumeConfigurations == nil && len(completed.VolumeConfigurations) > 0,
		wanted.VPCLatticeConfigurations == nil && len(completed.VPCLatticeConfigurations) > 0:
		// What spec omits cannot be sent again.
		c.Status.Phase, c.Status.DeploymentFailure = new("DEPLOYMENT_FAILED"), new("ECS went back to a deployment with "+
			"the serviceConnectConfiguration, volumeConfigurations or vpcLatticeConfigurations that spec omits; "+
			"put it back, or write {enabled: false} or [] to try again")
	default:
		c.Resend = append(c.Resend, writeOnly()...)
	}
}
