package vpcendpoint

import (
	"context"
	"errors"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/opensearch"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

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
		c.Status.VPCEndpointID = listed.VpcEndpointId
		err := describeVPCEndpoints(ctx, c)
		if errors.Is(err, parts.ErrNotFound) {
			continue
		}
		if err != nil || slices.ContainsFunc(convert.Value(c.Observed.VPCOptions).SubnetIDs, wanted) {
			return err
		}
	}
	return parts.ErrNotFound
}
