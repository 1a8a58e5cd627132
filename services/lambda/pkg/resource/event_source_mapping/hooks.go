package eventsourcemapping

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
	"github.com/ackord/ackord/services/lambda/internal/functions"
)

var (
	awaitRole    = functions.AwaitRole[api.EventSourceMappingSpec, api.EventSourceMappingStatus]
	sameFunction = functions.Same
)

// findByOwnerTag narrows the list by the source, which cannot change, and not by the function, which can.
func findByOwnerTag(ctx context.Context, c *call) error {
	var mappings []types.EventSourceMappingConfiguration
	input := &sdk.ListEventSourceMappingsInput{EventSourceArn: c.Spec.EventSourceARN}
	for pages := sdk.NewListEventSourceMappingsPaginator(c.Client, input); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		mappings = append(mappings, page.EventSourceMappings...)
	}
	owned, err := functions.Owned(ctx, c.Client, c.Owner, mappings, func(m types.EventSourceMappingConfiguration) *string { return m.EventSourceMappingArn })
	if err == nil {
		c.Status.UUID = owned.UUID
	}
	return err
}

// omitFixedSettings leaves out of Kafka's settings those that only a create may give.
func omitFixedSettings(_ *call, input *sdk.UpdateEventSourceMappingInput) error {
	if kafka := input.AmazonManagedKafkaEventSourceConfig; kafka != nil {
		kafka.ConsumerGroupId = nil
	}
	if kafka := input.SelfManagedKafkaEventSourceConfig; kafka != nil {
		kafka.ConsumerGroupId, kafka.ConsumptionMode = nil, ""
	}
	return nil
}
