package fakekafka

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// API reference, CreateVpcConnection: there is no token. Assumed: a repeated request makes another connection.
func (f *Fake) CreateVpcConnection(
	_ context.Context, in *kafka.CreateVpcConnectionInput,
) (*kafka.CreateVpcConnectionOutput, error) {
	c := &kafka.DescribeVpcConnectionOutput{
		Authentication: in.Authentication, SecurityGroups: in.SecurityGroups, Subnets: in.ClientSubnets,
		TargetClusterArn: in.TargetClusterArn, VpcId: in.VpcId, State: types.VpcConnectionStateCreating,
	}
	c.VpcConnectionArn, c.Tags = f.identify("vpc-connection/"+f.Account, in.Tags)
	f.connections = append(f.connections, c)
	f.agenda.After(5*time.Minute, func() { c.State = types.VpcConnectionStateAvailable })
	return &kafka.CreateVpcConnectionOutput{VpcConnectionArn: c.VpcConnectionArn, State: c.State}, nil
}

func (f *Fake) DescribeVpcConnection(
	_ context.Context, in *kafka.DescribeVpcConnectionInput,
) (*kafka.DescribeVpcConnectionOutput, error) {
	f.agenda.CatchUp()
	for _, c := range f.connections {
		if *c.VpcConnectionArn == *in.Arn {
			return c, nil
		}
	}
	return nil, missing()
}

func (f *Fake) ListVpcConnections(
	_ context.Context, in *kafka.ListVpcConnectionsInput,
) (*kafka.ListVpcConnectionsOutput, error) {
	f.agenda.CatchUp()
	all := []types.VpcConnection{}
	for _, c := range f.connections {
		all = append(all, types.VpcConnection{
			VpcConnectionArn: c.VpcConnectionArn, TargetClusterArn: c.TargetClusterArn, State: c.State,
		})
	}
	page, next := fake.Page(all, in.NextToken, 2)
	return &kafka.ListVpcConnectionsOutput{VpcConnections: page, NextToken: next}, nil
}

func (f *Fake) DeleteVpcConnection(
	ctx context.Context, in *kafka.DeleteVpcConnectionInput,
) (*kafka.DeleteVpcConnectionOutput, error) {
	c, err := f.DescribeVpcConnection(ctx, &kafka.DescribeVpcConnectionInput{Arn: in.Arn})
	if err != nil {
		return nil, err
	}
	c.State = types.VpcConnectionStateDeleting
	f.agenda.After(time.Minute, func() { f.connections = without(f.connections, c) })
	return &kafka.DeleteVpcConnectionOutput{VpcConnectionArn: in.Arn, State: c.State}, nil
}
