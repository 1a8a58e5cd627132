package vpcendpoint

import (
	"context"
	"errors"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// describe returns nil only if AWS says that the endpoint is missing. It lists its own faults in the same reply.
func describe(ctx context.Context, c *call, id *string) (*types.VpcEndpoint, error) {
	output, err := c.Client.DescribeVpcEndpoints(ctx, &sdk.DescribeVpcEndpointsInput{VpcEndpointIds: convert.ListOf(id)})
	if err != nil {
		return nil, err
	}
	for _, fault := range output.VpcEndpointErrors {
		if fault.ErrorCode != types.VpcEndpointErrorCodeEndpointNotFound {
			code := new(string(fault.ErrorCode))
			return nil, parts.Refusal("DescribeVpcEndpoints", code, fault.ErrorMessage, output.ResultMetadata)
		}
	}
	return convert.Head(output.VpcEndpoints), nil
}

func confirmAbsence(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); !errors.Is(err, parts.ErrNotFound) {
		return err
	}
	switch endpoint, err := describe(ctx, c, c.Status.VPCEndpointID); {
	case err != nil:
		return err
	case endpoint != nil:
		return errors.New("DescribeVpcEndpoints shows the endpoint only now and then")
	}
	return parts.ErrNotFound
}

// findBySubnet looks for the domain's endpoint that shares a subnet with spec, since an endpoint has no name or tags.
func findBySubnet(ctx context.Context, c *call) error {
	input := &sdk.ListVpcEndpointsInput{}
	all, err := convert.Pages(ctx, c.Client.ListVpcEndpoints, input, &input.NextToken,
		func(page *sdk.ListVpcEndpointsOutput) *string { return page.NextToken },
		func(all, page *sdk.ListVpcEndpointsOutput) {
			all.VpcEndpointSummaryList = append(all.VpcEndpointSummaryList, page.VpcEndpointSummaryList...)
		})
	if err != nil {
		return err
	}
	wanted := func(subnet string) bool {
		return slices.Contains(convert.Value(c.Desired.VPCOptions).SubnetIDs, subnet)
	}
	for _, listed := range all.VpcEndpointSummaryList {
		if convert.Value(listed.DomainArn) != convert.Value(c.Desired.DomainARN) {
			continue
		}
		endpoint, err := describe(ctx, c, listed.VpcEndpointId)
		if err != nil || endpoint != nil && slices.ContainsFunc(convert.Value(endpoint.VpcOptions).SubnetIds, wanted) {
			c.Status.VPCEndpointID = listed.VpcEndpointId
			return err
		}
	}
	return parts.ErrNotFound
}
