package ec2_test

import (
	"context"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

// counter counts what an unfiltered Describe call lists.
func counter[In, Out any](
	describe func(*ec2.Client, context.Context, *In, ...func(*ec2.Options)) (*Out, error), count func(*Out) int,
) func(context.Context, aws.Config) (int, error) {
	return func(ctx context.Context, cfg aws.Config) (int, error) {
		out, err := describe(ec2.NewFromConfig(cfg), ctx, new(In))
		if err != nil {
			return 0, err
		}
		return count(out), nil
	}
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for example, count := range map[string]func(context.Context, aws.Config) (int, error){
		"vpc.yaml":                counter((*ec2.Client).DescribeVpcs, func(out *ec2.DescribeVpcsOutput) int { return len(out.Vpcs) }),
		"subnet.yaml":             counter((*ec2.Client).DescribeSubnets, func(out *ec2.DescribeSubnetsOutput) int { return len(out.Subnets) }),
		"route-table.yaml":        counter((*ec2.Client).DescribeRouteTables, func(out *ec2.DescribeRouteTablesOutput) int { return len(out.RouteTables) }),
		"elastic-ip-address.yaml": counter((*ec2.Client).DescribeAddresses, func(out *ec2.DescribeAddressesOutput) int { return len(out.Addresses) }),
		"internet-gateway.yaml": counter((*ec2.Client).DescribeInternetGateways, func(out *ec2.DescribeInternetGatewaysOutput) int {
			return len(out.InternetGateways)
		}),
		"security-group.yaml": counter((*ec2.Client).DescribeSecurityGroups, func(out *ec2.DescribeSecurityGroupsOutput) int {
			return len(out.SecurityGroups)
		}),
		"nat-gateway.yaml": counter((*ec2.Client).DescribeNatGateways, func(out *ec2.DescribeNatGatewaysOutput) int {
			return len(slices.DeleteFunc(out.NatGateways, func(g types.NatGateway) bool { return g.State == types.NatGatewayStateDeleted }))
		}),
		// These are found by a hook, and in a list that has no filter by tag.
		"instance.yaml": counter((*ec2.Client).DescribeInstances, func(out *ec2.DescribeInstancesOutput) int {
			return len(slices.DeleteFunc(out.Reservations, func(r types.Reservation) bool { return r.Instances[0].State.Name == types.InstanceStateNameTerminated }))
		}),
		"capacity-reservation.yaml": counter((*ec2.Client).DescribeCapacityReservations, func(out *ec2.DescribeCapacityReservationsOutput) int {
			return len(slices.DeleteFunc(out.CapacityReservations, func(r types.CapacityReservation) bool { return r.State == types.CapacityReservationStateCancelled }))
		}),
	} {
		t.Run(example, func(t *testing.T) {
			if !slices.Contains([]string{"vpc.yaml", "instance.yaml", "capacity-reservation.yaml"}, example) {
				suite.Repeats(t, "vpc.yaml, which is found in the same way")
			}
			t.Parallel()
			suite.CrashSafety(t, "ec2", suite.Creation{Example: example, Count: count})
		})
	}
}
