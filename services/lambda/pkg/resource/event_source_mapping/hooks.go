package eventsourcemapping

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
	"github.com/ackord/ackord/services/lambda/internal/functions"
)

// A queue's default batch is also the largest that needs no window.
const queueBatchSize, streamBatchSize = 10, 100

var sameFunction = functions.Same

func readsQueue(c *call) bool {
	return strings.Contains(convert.Value(c.Observed.EventSourceARN), ":sqs:")
}

// keepWindowForLargeBatches sends the window with the size only where Lambda needs both. Some sources have none.
func keepWindowForLargeBatches(c *call, input *sdk.UpdateEventSourceMappingInput) error {
	if !readsQueue(c) || convert.Value(input.BatchSize) <= queueBatchSize {
		input.MaximumBatchingWindowInSeconds = nil
	}
	return nil
}

func resetBatchSize(c *call, input *sdk.UpdateEventSourceMappingInput) error {
	input.BatchSize = aws.Int32(streamBatchSize)
	if readsQueue(c) {
		input.BatchSize = aws.Int32(queueBatchSize)
	}
	return nil
}

// awaitEndOfPollers lets the next step go first, since a queue scales in one of the two ways only.
func awaitEndOfPollers(c *call, _ *sdk.UpdateEventSourceMappingInput) error {
	provisioned := func(spec *api.EventSourceMappingSpec) bool {
		pollers := convert.Value(spec.ProvisionedPollerConfig)
		return pollers.MinimumPollers != nil || pollers.MaximumPollers != nil
	}
	if provisioned(c.Observed) && !provisioned(c.Desired) {
		return parts.Waitf("spec.scalingConfig waits until the mapping has no provisioned pollers")
	}
	return nil
}

func completeSettings(c *call, input *sdk.UpdateEventSourceMappingInput) error {
	if input.MaximumRetryAttempts != nil && retriesDefaultToNone(c) {
		input.MaximumRetryAttempts = aws.Int32(0)
	}
	return keepSource(c, input)
}

// retriesDefaultToNone reports whether spec leaves the retries to Kafka's queue mode, which refuses the usual -1.
func retriesDefaultToNone(c *call) bool {
	mode := convert.Value(c.Observed.SelfManagedKafkaEventSourceConfig).ConsumptionMode
	return c.Desired.MaximumRetryAttempts == nil &&
		convert.OneOf(mode, string(types.KafkaEventSourceMappingConsumptionModeQueue))
}

// observeRetries shows that mode's default as not set, so that a reset ends there.
func observeRetries(c *call, mapping *sdk.GetEventSourceMappingOutput) error {
	if retriesDefaultToNone(c) {
		c.Observed.MaximumRetryAttempts = convert.NonZero(aws.ToInt32(mapping.MaximumRetryAttempts))
	}
	return nil
}

// checkFiltersShown says why spec's filters cannot be compared. It is a read of its own, so it holds up no write.
func checkFiltersShown(_ context.Context, c *call) error {
	if hidden := c.Status.FilterCriteriaError; hidden != nil && c.Desired.FilterCriteria != nil {
		return fmt.Errorf("the mapping's filters cannot be read (%s): their key must be enabled, and allow kms:Decrypt",
			convert.Value(hidden.ErrorCode))
	}
	return nil
}

// keepSource refuses an edit of the names that say what the mapping reads.
func keepSource(c *call, input *sdk.UpdateEventSourceMappingInput) error {
	if input.DocumentDBEventSourceConfig != nil {
		if err := refuseOtherCollection(c); err != nil {
			return err
		}
	}
	return omitVirtualHost(c, input)
}

// refuseOtherCollection is no rule of the CRD, which would keep an object that holds a wrong name from being put right.
func refuseOtherCollection(c *call) error {
	wanted := convert.Value(c.Spec.DocumentDBEventSourceConfig)
	actual := convert.Value(c.Observed.DocumentDBEventSourceConfig)
	differs := func(want, have *string) bool { return want != nil && *want != convert.Value(have) }
	if differs(wanted.DatabaseName, actual.DatabaseName) || differs(wanted.CollectionName, actual.CollectionName) {
		return parts.Invalidf("Lambda cannot change databaseName or collectionName in spec.documentDBEventSourceConfig; " +
			"put it back, or create another mapping")
	}
	return nil
}

// omitVirtualHost lets RabbitMQ's credentials change: Lambda refuses an update that names the host, even the same one.
func omitVirtualHost(c *call, input *sdk.UpdateEventSourceMappingInput) error {
	if input.SourceAccessConfigurations == nil {
		return nil
	}
	if virtualHost(c.Spec) != virtualHost(c.Observed) {
		return parts.Invalidf("Lambda cannot change the VIRTUAL_HOST in spec.sourceAccessConfigurations; " +
			"put it back, or create another mapping")
	}
	input.SourceAccessConfigurations = slices.DeleteFunc(input.SourceAccessConfigurations,
		func(access types.SourceAccessConfiguration) bool {
			return access.Type == types.SourceAccessTypeVirtualHost
		})
	return nil
}

func virtualHost(spec *api.EventSourceMappingSpec) string {
	for _, access := range spec.SourceAccessConfigurations {
		if convert.OneOf(access.Type, string(types.SourceAccessTypeVirtualHost)) {
			return convert.Value(access.URI)
		}
	}
	return ""
}

// dropEmptyDestinations takes out the empty objects that a filled-in spec has. Lambda refuses onSuccess for any source,
// and the whole setting for a queue.
func dropEmptyDestinations(spec *api.EventSourceMappingSpec) {
	to := convert.Value(spec.DestinationConfig)
	if convert.Value(convert.Value(to.OnSuccess).Destination) != "" {
		return
	}
	spec.DestinationConfig = nil
	if convert.Value(to.OnFailure).Destination != nil {
		spec.DestinationConfig = &api.DestinationConfig{OnFailure: to.OnFailure}
	}
}
