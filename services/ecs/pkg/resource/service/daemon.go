package service

import (
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/ecs/apis/v1alpha1"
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

// useDaemonDefaults puts a daemon's defaults in place of a replica's.
func useDaemonDefaults(sent *types.DeploymentConfiguration, wanted api.DeploymentConfiguration) {
	if wanted.MinimumHealthyPercent == nil && convert.Value(sent.MinimumHealthyPercent) == replicaMinimum {
		sent.MinimumHealthyPercent = new(int32(daemonMinimum))
	}
	if wanted.MaximumPercent == nil && convert.Value(sent.MaximumPercent) == replicaMaximum {
		sent.MaximumPercent = new(int32(daemonMaximum))
	}
}
