package fakeeventbridge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type endpoint struct {
	types.Endpoint
	busyUntil time.Time
}

func (f *Fake) begin(e *endpoint, state types.EndpointState) {
	// Assumed: each change takes a minute.
	e.State, e.busyUntil, e.LastModifiedTime = state, f.In(time.Minute), new(f.Now())
}

func (f *Fake) endpoint(name string) (*endpoint, error) {
	e := f.endpoints[name]
	if e == nil || e.State == types.EndpointStateDeleting && f.Passed(e.busyUntil) {
		return nil, fake.Errorf("ResourceNotFoundException", "Endpoint %s does not exist.", name)
	}
	if f.Passed(e.busyUntil) {
		e.State = types.EndpointStateActive
	}
	return e, nil
}

func (f *Fake) activeEndpoint(name string) (*endpoint, error) {
	e, err := f.endpoint(name)
	// Assumed: an endpoint takes one change at a time.
	if err == nil && e.State != types.EndpointStateActive {
		return nil, fake.Errorf("ConcurrentModificationException", "Endpoint %s is %s.", name, e.State)
	}
	return e, err
}

func checkReplication(e types.Endpoint) error {
	// API reference, CreateEndpoint: replication needs a role.
	if e.ReplicationConfig.State == types.ReplicationStateEnabled && e.RoleArn == nil {
		return fake.Errorf("ValidationException", "Replication needs a RoleArn.")
	}
	return nil
}

// CreateEndpoint is not in moto, nor are the other operations on endpoints.
func (f *Fake) CreateEndpoint(
	_ context.Context, in *eventbridge.CreateEndpointInput,
) (*eventbridge.CreateEndpointOutput, error) {
	if _, err := f.endpoint(*in.Name); err == nil {
		return nil, fake.Errorf("ResourceAlreadyExistsException", "Endpoint %s already exists.", *in.Name)
	}
	f.idsGiven++
	id := fmt.Sprintf("e%05d.veo", f.idsGiven)
	e := &endpoint{Endpoint: types.Endpoint{
		Name: in.Name, Arn: new(f.ARN("events", "endpoint/"+*in.Name)), CreationTime: new(f.Now()),
		EndpointId: &id, EndpointUrl: new("https://" + id + ".endpoints.events.example"),
		Description: in.Description, EventBuses: in.EventBuses, RoleArn: in.RoleArn, RoutingConfig: in.RoutingConfig,
		// API reference, CreateEndpoint: replication is enabled by default.
		ReplicationConfig: cmp.Or(in.ReplicationConfig, &types.ReplicationConfig{State: types.ReplicationStateEnabled}),
	}}
	if err := checkReplication(e.Endpoint); err != nil {
		return nil, err
	}
	f.begin(e, types.EndpointStateCreating)
	f.endpoints[*in.Name] = e
	return &eventbridge.CreateEndpointOutput{Arn: e.Arn, Name: e.Name, State: e.State}, nil
}

// DescribeEndpoint shows the state of the last change.
func (f *Fake) DescribeEndpoint(
	_ context.Context, in *eventbridge.DescribeEndpointInput,
) (*eventbridge.DescribeEndpointOutput, error) {
	e, err := f.endpoint(*in.Name)
	if err != nil {
		return nil, err
	}
	return &eventbridge.DescribeEndpointOutput{
		Name: e.Name, Arn: e.Arn, CreationTime: e.CreationTime, LastModifiedTime: e.LastModifiedTime, State: e.State,
		EndpointId: e.EndpointId, EndpointUrl: e.EndpointUrl, Description: e.Description, EventBuses: e.EventBuses,
		RoleArn: e.RoleArn, RoutingConfig: e.RoutingConfig, ReplicationConfig: e.ReplicationConfig,
	}, nil
}

// ListEndpoints takes no filter.
func (f *Fake) ListEndpoints(
	_ context.Context, in *eventbridge.ListEndpointsInput,
) (*eventbridge.ListEndpointsOutput, error) {
	var all []types.Endpoint
	for _, name := range slices.Sorted(maps.Keys(f.endpoints)) {
		if e, err := f.endpoint(name); err == nil {
			all = append(all, e.Endpoint)
		}
	}
	page, next := fake.Page(all, in.NextToken, 100)
	return &eventbridge.ListEndpointsOutput{Endpoints: page, NextToken: next}, nil
}

// UpdateEndpoint changes what it is sent.
func (f *Fake) UpdateEndpoint(
	_ context.Context, in *eventbridge.UpdateEndpointInput,
) (*eventbridge.UpdateEndpointOutput, error) {
	e, err := f.activeEndpoint(*in.Name)
	if err != nil {
		return nil, err
	}
	next := e.Endpoint
	next.Description, next.RoleArn = updated(e.Description, in.Description), cmp.Or(in.RoleArn, e.RoleArn)
	next.RoutingConfig = cmp.Or(in.RoutingConfig, e.RoutingConfig)
	next.ReplicationConfig = cmp.Or(in.ReplicationConfig, e.ReplicationConfig)
	if in.EventBuses != nil {
		next.EventBuses = in.EventBuses
	}
	if err := checkReplication(next); err != nil {
		return nil, err
	}
	e.Endpoint = next
	f.begin(e, types.EndpointStateUpdating)
	return &eventbridge.UpdateEndpointOutput{Arn: e.Arn, Name: e.Name, State: e.State}, nil
}

// DeleteEndpoint takes time.
func (f *Fake) DeleteEndpoint(
	_ context.Context, in *eventbridge.DeleteEndpointInput,
) (*eventbridge.DeleteEndpointOutput, error) {
	e, err := f.activeEndpoint(*in.Name)
	if err != nil {
		return nil, err
	}
	f.begin(e, types.EndpointStateDeleting)
	return &eventbridge.DeleteEndpointOutput{}, nil
}
