package fakelambda

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
)

func (m *mapping) fillDefaults(in *lambda.CreateEventSourceMappingInput) {
	config := &m.config
	config.BatchSize = aws.Int32(100)
	switch {
	// Recorded by LocalStack, test_function_name_variations: the defaults for a queue.
	case m.source() == "sqs":
		config.BatchSize, config.MaximumBatchingWindowInSeconds = aws.Int32(10), aws.Int32(0)
		config.FunctionResponseTypes = []types.FunctionResponseType{}
	// Recorded by LocalStack, test_create_event_filter_criteria_validation: the defaults for a stream.
	case m.readsStream():
		config.MaximumBatchingWindowInSeconds, config.TumblingWindowInSeconds = aws.Int32(0), aws.Int32(0)
		config.MaximumRecordAgeInSeconds, config.MaximumRetryAttempts = aws.Int32(-1), aws.Int32(-1)
		config.BisectBatchOnFunctionError, config.ParallelizationFactor = new(false), aws.Int32(1)
		config.DestinationConfig = &types.DestinationConfig{OnFailure: &types.OnFailure{}}
		config.FunctionResponseTypes = []types.FunctionResponseType{}
	// Recorded by LocalStack, test_create_event_source_self_managed: Kafka shows no window, and its consumer group
	// is named after the mapping.
	case in.SelfManagedEventSource != nil:
		kafka := cmp.Or(in.SelfManagedKafkaEventSourceConfig, &types.SelfManagedKafkaEventSourceConfig{})
		kafka.ConsumerGroupId = cmp.Or(kafka.ConsumerGroupId, config.UUID)
		config.SelfManagedKafkaEventSourceConfig = kafka
	case m.source() == "kafka":
		kafka := cmp.Or(in.AmazonManagedKafkaEventSourceConfig, &types.AmazonManagedKafkaEventSourceConfig{})
		kafka.ConsumerGroupId = cmp.Or(kafka.ConsumerGroupId, config.UUID)
		config.AmazonManagedKafkaEventSourceConfig = kafka
	}
}

// configureMapping replaces members and never edits them in place, so that a refusal changes nothing.
func (f *Fake) configureMapping(m *mapping, in *lambda.UpdateEventSourceMappingInput) error {
	config := &m.config
	// Recorded by LocalStack, test_function_name_variations: the function shows as an ARN, with the qualifier given.
	if in.FunctionName != nil {
		fn, _, err := f.find(in.FunctionName, nil)
		// Recorded by LocalStack, test_event_source_mapping_exceptions: a missing one is a bad parameter.
		if err != nil {
			return invalid("Function does not exist")
		}
		_, qualifier := splitName(in.FunctionName)
		config.FunctionArn = new(qualified(fn.arn, qualifier))
	}
	m.enabled = *cmp.Or(in.Enabled, &m.enabled)
	config.BatchSize = cmp.Or(in.BatchSize, config.BatchSize)
	config.BisectBatchOnFunctionError = cmp.Or(in.BisectBatchOnFunctionError, config.BisectBatchOnFunctionError)
	config.DestinationConfig = cmp.Or(in.DestinationConfig, config.DestinationConfig)
	config.FilterCriteria = cmp.Or(in.FilterCriteria, config.FilterCriteria)
	config.FunctionResponseTypes = listOr(in.FunctionResponseTypes, config.FunctionResponseTypes)
	config.KMSKeyArn = cmp.Or(in.KMSKeyArn, config.KMSKeyArn)
	config.LoggingConfig = cmp.Or(in.LoggingConfig, config.LoggingConfig)
	config.MaximumBatchingWindowInSeconds = cmp.Or(in.MaximumBatchingWindowInSeconds, config.MaximumBatchingWindowInSeconds)
	config.MaximumRecordAgeInSeconds = cmp.Or(in.MaximumRecordAgeInSeconds, config.MaximumRecordAgeInSeconds)
	config.MaximumRetryAttempts = cmp.Or(in.MaximumRetryAttempts, config.MaximumRetryAttempts)
	config.MetricsConfig = cmp.Or(in.MetricsConfig, config.MetricsConfig)
	config.ParallelizationFactor = cmp.Or(in.ParallelizationFactor, config.ParallelizationFactor)
	config.ProvisionedPollerConfig = cmp.Or(in.ProvisionedPollerConfig, config.ProvisionedPollerConfig)
	config.ScalingConfig = cmp.Or(in.ScalingConfig, config.ScalingConfig)
	config.TumblingWindowInSeconds = cmp.Or(in.TumblingWindowInSeconds, config.TumblingWindowInSeconds)
	hideEmptySettings(config)
	return cmp.Or(m.refuseUnsupported(in), m.checkQueue(in), m.checkRetries(), f.refuseDuplicate(m))
}

// API reference, UpdateEventSourceMapping: Kafka's queue mode cannot retry for ever.
func (m *mapping) checkRetries() error {
	kafka := m.config.SelfManagedKafkaEventSourceConfig
	if kafka != nil && kafka.ConsumptionMode == "Queue" && aws.ToInt32(m.config.MaximumRetryAttempts) < 0 {
		return invalid("MaximumRetryAttempts cannot be -1 when ConsumptionMode is Queue.")
	}
	return nil
}

// Reported in go-to-k/cdkd#982: an empty value clears each of these.
// Assumed: so it does for the pollers, and what is cleared is not shown.
func hideEmptySettings(config *types.EventSourceMappingConfiguration) {
	if filter := config.FilterCriteria; filter != nil && len(filter.Filters) == 0 {
		config.FilterCriteria = nil
	}
	if scaling := config.ScalingConfig; scaling != nil && scaling.MaximumConcurrency == nil {
		config.ScalingConfig = nil
	}
	if pollers := config.ProvisionedPollerConfig; pollers != nil && *pollers == (types.ProvisionedPollerConfig{}) {
		config.ProvisionedPollerConfig = nil
	}
	if aws.ToString(config.KMSKeyArn) == "" {
		config.KMSKeyArn = nil
	}
	if to := config.DestinationConfig; to != nil && (to.OnFailure == nil || aws.ToString(to.OnFailure.Destination) == "") {
		config.DestinationConfig = &types.DestinationConfig{OnFailure: &types.OnFailure{}}
	}
}

// API reference, CreateEventSourceMapping: which settings each source has.
// Recorded by LocalStack, test_event_source_mapping_exceptions: the others are refused.
func (m *mapping) refuseUnsupported(in *lambda.UpdateEventSourceMappingInput) error {
	retries := m.readsStream() || m.source() == "kafka"
	for name, unsupported := range map[string]bool{
		"BisectBatchOnFunctionError": !retries && in.BisectBatchOnFunctionError != nil,
		"DestinationConfig":          !retries && in.DestinationConfig != nil,
		"MaximumRecordAgeInSeconds":  !retries && in.MaximumRecordAgeInSeconds != nil,
		"MaximumRetryAttempts":       !retries && in.MaximumRetryAttempts != nil,
		"OnSuccess":                  in.DestinationConfig != nil && in.DestinationConfig.OnSuccess != nil,
		"ParallelizationFactor":      !m.readsStream() && in.ParallelizationFactor != nil,
		"ScalingConfig":              m.source() != "sqs" && in.ScalingConfig != nil,
		"TumblingWindowInSeconds":    !m.readsStream() && in.TumblingWindowInSeconds != nil,
	} {
		if unsupported {
			return invalid("Unsupported %s parameter for given event source mapping type.", name)
		}
	}
	return nil
}

func (m *mapping) checkQueue(in *lambda.UpdateEventSourceMappingInput) error {
	if m.source() != "sqs" {
		return nil
	}
	config := m.config
	// Assumed: a request that sets the size is judged by its own window, and not by the one that is stored.
	noWindow := *config.MaximumBatchingWindowInSeconds == 0 ||
		in.BatchSize != nil && in.MaximumBatchingWindowInSeconds == nil
	switch fifo := strings.HasSuffix(*config.EventSourceArn, ".fifo"); {
	// Reported in aws/aws-lambda-dotnet#1758: a FIFO queue has no window.
	case fifo && *config.MaximumBatchingWindowInSeconds > 0:
		return invalid("Batching window is not supported for FIFO queues")
	// Reported in ansible-collections/amazon.aws#1995: more than ten messages need a window.
	case *config.BatchSize > 10 && noWindow:
		return invalid("Maximum batch window in seconds must be greater than 0 if maximum batch size is greater than 10")
	// Reported in serverless/serverless#13862: the two ways to scale exclude each other.
	case config.ScalingConfig != nil && config.ProvisionedPollerConfig != nil:
		return invalid("ScalingConfig and ProvisionedPollerConfig cannot be used together.")
	}
	return nil
}

// API reference, SourceAccessConfiguration: an update cannot name the virtual host.
// Assumed: the host stays.
func (m *mapping) updateAccess(in *lambda.UpdateEventSourceMappingInput) error {
	isHost := func(c types.SourceAccessConfiguration) bool { return c.Type == types.SourceAccessTypeVirtualHost }
	if slices.ContainsFunc(in.SourceAccessConfigurations, isHost) {
		return invalid("Invalid parameters: VIRTUAL_HOST")
	}
	if in.SourceAccessConfigurations != nil {
		old := m.config.SourceAccessConfigurations
		m.config.SourceAccessConfigurations = in.SourceAccessConfigurations
		if index := slices.IndexFunc(old, isHost); index >= 0 {
			m.config.SourceAccessConfigurations = append(m.config.SourceAccessConfigurations, old[index])
		}
	}
	return nil
}

// API reference, SelfManagedKafkaEventSourceConfig: the consumer group cannot be updated.
func (m *mapping) updateKafka(in *lambda.UpdateEventSourceMappingInput) error {
	own, managed := in.SelfManagedKafkaEventSourceConfig, in.AmazonManagedKafkaEventSourceConfig
	if own != nil && own.ConsumerGroupId != nil || managed != nil && managed.ConsumerGroupId != nil {
		return invalid("Unsupported ConsumerGroupId parameter for an update.")
	}
	if old := m.config.SelfManagedKafkaEventSourceConfig; old != nil && own != nil {
		kafka := *old
		kafka.SchemaRegistryConfig = own.SchemaRegistryConfig
		m.config.SelfManagedKafkaEventSourceConfig = &kafka
	}
	if old := m.config.AmazonManagedKafkaEventSourceConfig; old != nil && managed != nil {
		kafka := *old
		kafka.SchemaRegistryConfig = managed.SchemaRegistryConfig
		m.config.AmazonManagedKafkaEventSourceConfig = &kafka
	}
	return nil
}

// Reported in aws/aws-cli#7756: an update can name neither the database nor the collection.
func (m *mapping) updateDocumentDB(in *lambda.UpdateEventSourceMappingInput) error {
	given, old := in.DocumentDBEventSourceConfig, m.config.DocumentDBEventSourceConfig
	if given == nil {
		return nil
	}
	if old == nil || given.DatabaseName != nil || given.CollectionName != nil {
		return invalid("Invalid parameters: collectionName, databaseName")
	}
	next := *old
	next.FullDocument = cmp.Or(given.FullDocument, old.FullDocument)
	m.config.DocumentDBEventSourceConfig = &next
	return nil
}
