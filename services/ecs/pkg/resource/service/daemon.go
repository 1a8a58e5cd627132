package service

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// The defaults of a deployment's percentages. generator.yaml has a replica's, which AWS refuses for a daemon.
const (
	replicaMinimum, replicaMaximum = 100, 200
	daemonMinimum, daemonMaximum   = 0, 100
)

func isDaemon(c *call) bool { return convert.OneOf(c.Observed.SchedulingStrategy, "DAEMON") }

// hideDaemonDefaults shows nothing for a default that spec omits, so that it counts as reset.
func hideDaemonDefaults(c *call) {
	observed, wanted := c.Observed.DeploymentConfiguration, convert.Value(c.Desired.DeploymentConfiguration)
	if observed == nil || !isDaemon(c) {
		return
	}
	if wanted.MinimumHealthyPercent == nil && convert.Value(observed.MinimumHealthyPercent) == daemonMinimum {
		observed.MinimumHealthyPercent = nil
	}
	if wanted.MaximumPercent == nil && convert.Value(observed.MaximumPercent) == daemonMaximum {
		observed.MaximumPercent = nil
	}
}

// sendDaemonDefaults puts a daemon's defaults in place of a replica's.
func sendDaemonDefaults(c *call, input *sdk.UpdateServiceInput) error {
	sent, wanted := input.DeploymentConfiguration, convert.Value(c.Desired.DeploymentConfiguration)
	if sent == nil || !isDaemon(c) {
		return nil
	}
	if wanted.MinimumHealthyPercent == nil && convert.Value(sent.MinimumHealthyPercent) == replicaMinimum {
		sent.MinimumHealthyPercent = new(int32(daemonMinimum))
	}
	if wanted.MaximumPercent == nil && convert.Value(sent.MaximumPercent) == replicaMaximum {
		sent.MaximumPercent = new(int32(daemonMaximum))
	}
	return nil
}
