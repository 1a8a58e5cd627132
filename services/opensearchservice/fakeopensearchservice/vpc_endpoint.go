package fakeopensearchservice

import (
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type endpoint struct {
	types.VpcEndpoint
	token string
}

func (f *Fake) endpoint(id string) (*endpoint, error) {
	f.agenda.CatchUp()
	for _, e := range f.endpoints {
		if *e.VpcEndpointId == id {
			return e, nil
		}
	}
	return nil, missing(id)
}

func (f *Fake) CreateVpcEndpoint(
	_ context.Context, in *opensearch.CreateVpcEndpointInput,
) (*opensearch.CreateVpcEndpointOutput, error) {
	if _, err := f.idle(path.Base(*in.DomainArn)); err != nil {
		return nil, err
	}
	// API reference, CreateVpcEndpoint: the token makes the request idempotent.
	for _, e := range f.endpoints {
		if e.token == aws.ToString(in.ClientToken) && e.token != "" {
			return &opensearch.CreateVpcEndpointOutput{VpcEndpoint: &e.VpcEndpoint}, nil
		}
	}
	f.serial++
	e := &endpoint{token: aws.ToString(in.ClientToken), VpcEndpoint: types.VpcEndpoint{
		VpcEndpointId: new(fmt.Sprintf("aos-%08d", f.serial)), VpcEndpointOwner: &f.Account, DomainArn: in.DomainArn,
		VpcOptions: new(derive(*in.VpcOptions)), Status: types.VpcEndpointStatusCreating,
	}}
	f.endpoints = append(f.endpoints, e)
	f.agenda.After(2*time.Minute, func() { e.Status, e.Endpoint = "ACTIVE", new(*e.VpcEndpointId+".es.example") })
	return &opensearch.CreateVpcEndpointOutput{VpcEndpoint: &e.VpcEndpoint}, nil
}

// API reference, DescribeVpcEndpoints: a missing endpoint and a fault are both listed in a successful reply.
func (f *Fake) DescribeVpcEndpoints(
	_ context.Context, in *opensearch.DescribeVpcEndpointsInput,
) (*opensearch.DescribeVpcEndpointsOutput, error) {
	found, faults := []types.VpcEndpoint{}, []types.VpcEndpointError{}
	for _, id := range in.VpcEndpointIds {
		switch e, err := f.endpoint(id); {
		case f.EndpointsUnreadable:
			faults = append(faults, types.VpcEndpointError{VpcEndpointId: &id, ErrorCode: "SERVER_ERROR"})
		case err != nil:
			faults = append(faults, types.VpcEndpointError{VpcEndpointId: &id, ErrorCode: "ENDPOINT_NOT_FOUND"})
		default:
			found = append(found, e.VpcEndpoint)
		}
	}
	return &opensearch.DescribeVpcEndpointsOutput{VpcEndpoints: found, VpcEndpointErrors: faults}, nil
}

func (f *Fake) ListVpcEndpoints(
	_ context.Context, in *opensearch.ListVpcEndpointsInput,
) (*opensearch.ListVpcEndpointsOutput, error) {
	f.agenda.CatchUp()
	all := []types.VpcEndpointSummary{}
	for _, e := range f.endpoints {
		all = append(all, types.VpcEndpointSummary{VpcEndpointId: e.VpcEndpointId, DomainArn: e.DomainArn, Status: e.Status})
	}
	page, next := fake.Page(all, in.NextToken, 2)
	return &opensearch.ListVpcEndpointsOutput{VpcEndpointSummaryList: page, NextToken: next}, nil
}

func (f *Fake) UpdateVpcEndpoint(
	_ context.Context, in *opensearch.UpdateVpcEndpointInput,
) (*opensearch.UpdateVpcEndpointOutput, error) {
	e, err := f.endpoint(*in.VpcEndpointId)
	if err != nil {
		return nil, err
	}
	e.Status = types.VpcEndpointStatusUpdating
	f.agenda.After(2*time.Minute, func() { e.Status, e.VpcOptions = "ACTIVE", new(derive(*in.VpcOptions)) })
	return &opensearch.UpdateVpcEndpointOutput{VpcEndpoint: &e.VpcEndpoint}, nil
}

func (f *Fake) DeleteVpcEndpoint(
	_ context.Context, in *opensearch.DeleteVpcEndpointInput,
) (*opensearch.DeleteVpcEndpointOutput, error) {
	e, err := f.endpoint(*in.VpcEndpointId)
	if err != nil {
		return nil, err
	}
	e.Status = types.VpcEndpointStatusDeleting
	f.agenda.After(time.Minute, func() {
		f.endpoints = slices.DeleteFunc(f.endpoints, func(other *endpoint) bool { return other == e })
	})
	summary := &types.VpcEndpointSummary{VpcEndpointId: e.VpcEndpointId, Status: e.Status}
	return &opensearch.DeleteVpcEndpointOutput{VpcEndpointSummary: summary}, nil
}
