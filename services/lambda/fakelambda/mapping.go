package fakelambda

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
)

type mapping struct {
	config  types.EventSourceMappingConfiguration
	enabled bool
	doneAt  time.Time
}

// source is the service that the mapping reads, such as sqs. Self-managed Kafka has no ARN.
func (m *mapping) source() string {
	if m.config.EventSourceArn == nil {
		return "kafka"
	}
	return strings.Split(*m.config.EventSourceArn, ":")[2]
}

func (m *mapping) readsStream() bool { return m.source() == "kinesis" || m.source() == "dynamodb" }

// API reference, EventSourceMappingConfiguration: each change goes through a state of its own.
// Assumed: that takes 20 seconds.
func (f *Fake) startChange(m *mapping, state string) {
	m.config.State, m.config.LastModified, m.doneAt = &state, new(f.Now().UTC()), f.In(20*time.Second)
}

func (f *Fake) settleMappings() {
	for id, m := range f.mappings {
		switch {
		case !f.Passed(m.doneAt):
		case *m.config.State == "Deleting":
			delete(f.mappings, id)
			delete(f.tags, *m.config.EventSourceMappingArn)
		case m.enabled:
			m.config.State = new("Enabled")
		default:
			m.config.State = new("Disabled")
		}
	}
}

// Assumed: a mapping takes no other write during a change.
func (f *Fake) findIdleMapping(id *string) (*mapping, error) {
	f.settleMappings()
	m := f.mappings[*id]
	if m == nil {
		return nil, errNoResource
	}
	if !f.Passed(m.doneAt) {
		return nil, &types.ResourceInUseException{Message: new("The event source mapping is in use.")}
	}
	return m, nil
}

func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // It never fails.
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// CreateEventSourceMapping fills the defaults of the source.
func (f *Fake) CreateEventSourceMapping(
	_ context.Context, in *lambda.CreateEventSourceMappingInput,
) (*lambda.CreateEventSourceMappingOutput, error) {
	id := newUUID()
	m := &mapping{enabled: true, config: types.EventSourceMappingConfiguration{
		UUID: &id, EventSourceMappingArn: new(f.ARN("lambda", "event-source-mapping:"+id)),
		EventSourceArn: in.EventSourceArn, SelfManagedEventSource: in.SelfManagedEventSource,
		Queues: in.Queues, Topics: in.Topics, SourceAccessConfigurations: in.SourceAccessConfigurations,
		DocumentDBEventSourceConfig: in.DocumentDBEventSourceConfig,
		StartingPosition:            in.StartingPosition, StartingPositionTimestamp: in.StartingPositionTimestamp,
	}}
	switch {
	// Recorded by LocalStack, test_event_source_mapping_exceptions.
	case in.EventSourceArn == nil && in.SelfManagedEventSource == nil:
		return nil, invalid("Unrecognized event source.")
	// Recorded by LocalStack, test_create_event_source_validation.
	case m.readsStream() && in.StartingPosition == "":
		return nil, invalid("Value null at 'startingPosition' failed to satisfy constraint: Member must not be null.")
	// Recorded by LocalStack, test_create_event_source_self_managed.
	case in.SelfManagedEventSource != nil && len(in.SourceAccessConfigurations) == 0:
		return nil, invalid("Required 'sourceAccessConfigurations' parameter is missing.")
	}
	if err := f.requireSource(in.EventSourceArn); err != nil {
		return nil, err
	}
	m.fillDefaults(in)
	settings, err := recast[lambda.UpdateEventSourceMappingInput](in)
	if err != nil {
		return nil, err
	}
	if err := f.configureMapping(m, settings); err != nil {
		return nil, err
	}
	f.startChange(m, "Creating")
	f.mappings[id] = m
	f.startTags(*m.config.EventSourceMappingArn, in.Tags)
	return recast[lambda.CreateEventSourceMappingOutput](m.config)
}

// Reported in aws/serverless-application-model#1320: a source and a function have one mapping at most.
// Recorded by LocalStack, test_create_event_source_self_managed: for Kafka, one for each topic.
func (f *Fake) refuseDuplicate(m *mapping) error {
	f.settleMappings()
	for id, other := range f.mappings {
		a, b := m.config, other.config
		if id != *a.UUID && *a.FunctionArn == *b.FunctionArn && slices.Equal(a.Topics, b.Topics) &&
			slices.Equal(a.Queues, b.Queues) && aws.ToString(a.EventSourceArn) == aws.ToString(b.EventSourceArn) {
			return conflict("The mapping already exists. Please update or delete the existing mapping with UUID %s", id)
		}
	}
	return nil
}

// GetEventSourceMapping reads one.
func (f *Fake) GetEventSourceMapping(
	_ context.Context, in *lambda.GetEventSourceMappingInput,
) (*lambda.GetEventSourceMappingOutput, error) {
	f.settleMappings()
	if f.mappings[*in.UUID] == nil {
		return nil, errNoResource
	}
	config := f.mappings[*in.UUID].config
	// API reference, FilterCriteriaError: it says why the filters could not be decrypted.
	if config.FilterCriteria != nil && f.denies(config.KMSKeyArn) {
		config.FilterCriteria, config.FilterCriteriaError = nil, &types.FilterCriteriaError{ErrorCode: new(accessDenied)}
	}
	return recast[lambda.GetEventSourceMappingOutput](config)
}

// ListEventSourceMappings has one page.
// API reference, EventSourceMappingConfiguration: a list does not show filters that are encrypted.
func (f *Fake) ListEventSourceMappings(
	_ context.Context, in *lambda.ListEventSourceMappingsInput,
) (*lambda.ListEventSourceMappingsOutput, error) {
	f.settleMappings()
	out := &lambda.ListEventSourceMappingsOutput{}
	for _, m := range inKeyOrder(f.mappings) {
		config := m.config
		if config.KMSKeyArn != nil {
			config.FilterCriteria = nil
		}
		if in.EventSourceArn == nil || *in.EventSourceArn == aws.ToString(config.EventSourceArn) {
			out.EventSourceMappings = append(out.EventSourceMappings, config)
		}
	}
	return out, nil
}

// UpdateEventSourceMapping keeps the members that the request leaves out.
func (f *Fake) UpdateEventSourceMapping(
	_ context.Context, in *lambda.UpdateEventSourceMappingInput,
) (*lambda.UpdateEventSourceMappingOutput, error) {
	m, err := f.findIdleMapping(in.UUID)
	if err != nil {
		return nil, err
	}
	next := *m
	if err := cmp.Or(
		next.updateAccess(in), next.updateKafka(in), next.updateDocumentDB(in), f.configureMapping(&next, in),
	); err != nil {
		return nil, err
	}
	switch {
	case next.enabled == m.enabled:
		f.startChange(&next, "Updating")
	case next.enabled:
		f.startChange(&next, "Enabling")
	default:
		f.startChange(&next, "Disabling")
	}
	*m = next
	return recast[lambda.UpdateEventSourceMappingOutput](m.config)
}

// DeleteEventSourceMapping takes time.
// API reference, DeleteEventSourceMapping: the mapping is Deleting for some seconds.
func (f *Fake) DeleteEventSourceMapping(
	_ context.Context, in *lambda.DeleteEventSourceMappingInput,
) (*lambda.DeleteEventSourceMappingOutput, error) {
	m, err := f.findIdleMapping(in.UUID)
	if err != nil {
		return nil, err
	}
	f.startChange(m, "Deleting")
	return recast[lambda.DeleteEventSourceMappingOutput](m.config)
}
