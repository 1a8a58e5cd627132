package service

import (
	"context"
	"path"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ecs/apis/v1alpha1"
)

// chooseCount gives a new service the count that ECS requires, or none where it refuses one.
func chooseCount(_ *call, input *sdk.CreateServiceInput) error {
	if input.SchedulingStrategy == types.SchedulingStrategyDaemon {
		input.DesiredCount = nil
	} else if input.DesiredCount == nil {
		input.DesiredCount = new(int32(1))
	}
	return nil
}

// awaitLoadBalancer waits with no time limit, since the listener may itself wait for a certificate.
func awaitLoadBalancer(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.HasMessage(err, "InvalidParameterException", "does not have an associated load balancer") {
		return parts.Waitf("waiting for a listener or a rule to forward to each target group of spec.loadBalancers")
	}
	return err
}

// prepareSettings keeps AWS's values out of a deployment configuration that they no longer fit.
func prepareSettings(c *call, input *sdk.UpdateServiceInput) error {
	sent, wanted := input.DeploymentConfiguration, convert.Value(c.Desired.DeploymentConfiguration)
	if sent == nil {
		return nil
	}
	if sent.Strategy != types.DeploymentStrategyCanary && wanted.CanaryConfiguration == nil {
		sent.CanaryConfiguration = nil
	}
	if sent.Strategy != types.DeploymentStrategyLinear && wanted.LinearConfiguration == nil {
		sent.LinearConfiguration = nil
	}
	if isDaemon(c) {
		useDaemonDefaults(sent, wanted)
	}
	return nil
}

// changeCapacity moves a service between capacity providers and its launch type, which takes a forced deployment.
func changeCapacity(c *call, input *sdk.UpdateServiceInput) error {
	if c.Spec.LaunchType != nil {
		if len(c.Desired.CapacityProviderStrategy) > 0 {
			return parts.Invalidf("spec.launchType and spec.capacityProviderStrategy exclude each other; keep one")
		}
		if c.Observed.LaunchType != nil {
			return parts.Invalidf("ECS cannot change spec.launchType from %s; set it back, or replace it "+
				"with spec.capacityProviderStrategy", *c.Observed.LaunchType)
		}
		input.CapacityProviderStrategy = []types.CapacityProviderStrategyItem{}
	}
	input.ForceNewDeployment = input.CapacityProviderStrategy != nil
	return nil
}

func spellAsAWS(spec *api.ServiceSpec) {
	if convert.Value(spec.NetworkConfiguration).AWSVPCConfiguration == nil {
		spec.NetworkConfiguration = nil
	}
	// A name is for a Classic Load Balancer, and ECS refuses one beside a target group.
	for i, balancer := range spec.LoadBalancers {
		if balancer.TargetGroupARN != nil {
			spec.LoadBalancers[i].LoadBalancerName = nil
		}
	}
	for i, strategy := range spec.PlacementStrategy {
		if convert.OneOf(strategy.Field, "host") {
			spec.PlacementStrategy[i].Field = new("instanceId")
		}
	}
}

// sameTaskDefinition matches family:revision with its ARN, and a family alone with any of its revisions.
func sameTaskDefinition(desired, observed string) bool {
	desired, observed = path.Base(desired), path.Base(observed)
	return desired == observed || strings.HasPrefix(observed, desired+":")
}

// samePlatform allows for ECS reporting the version that LATEST stands for.
func samePlatform(desired, observed string) bool {
	return desired == observed || desired == "LATEST" && observed == "1.4.0"
}
