package targetgroup

import (
	"cmp"
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/elbv2/apis/v1alpha1"
	"github.com/ackord/ackord/services/elbv2/internal/created"
)

func confirmCreate(ctx context.Context, c *call, next op) error { return created.Confirm(ctx, c, next) }

// fillTargetPorts gives a target the group's port, as AWS does.
func fillTargetPorts(spec *api.TargetGroupSpec) {
	for index, target := range spec.Targets {
		spec.Targets[index].Port = cmp.Or(target.Port, spec.Port)
	}
}

// readTargets leaves out the targets that are draining: they are deregistered, and listed for up to an hour more.
func readTargets(c *call, health *sdk.DescribeTargetHealthOutput) error {
	c.Observed.Targets = nil
	for _, description := range health.TargetHealthDescriptions {
		if description.Target == nil {
			return parts.ErrEmptyReply
		}
		if convert.Value(description.TargetHealth).State == types.TargetHealthStateEnumDraining {
			continue
		}
		target := *description.Target
		// Unless cross-zone load balancing is off, AWS ignores the zone that it is given.
		if listed := slices.IndexFunc(c.Desired.Targets, func(wanted api.TargetDescription) bool {
			return convert.Value(wanted.ID) == convert.Value(target.Id) && wanted.AvailabilityZone != nil
		}); listed >= 0 && cmp.Or(convert.Value(target.AvailabilityZone), "all") == "all" {
			target.AvailabilityZone = c.Desired.Targets[listed].AvailabilityZone
		}
		c.Observed.Targets = append(c.Observed.Targets, api.TargetDescription{
			ID:               target.Id,
			Port:             target.Port,
			AvailabilityZone: target.AvailabilityZone,
			QuicServerID:     target.QuicServerId,
		})
	}
	return nil
}

// needPort refuses a target with no port while spec does not give the group's. It would never match the one in AWS.
func needPort(c *call, input *sdk.RegisterTargetsInput) error {
	if c.Observed.Port != nil &&
		slices.ContainsFunc(input.Targets, func(t types.TargetDescription) bool { return t.Port == nil }) {
		return parts.Invalidf("set spec.port to %d, or give each of spec.targets its port", *c.Observed.Port)
	}
	return nil
}
