package fakesqs

import (
	"maps"
	"slices"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
)

// API reference, CreateQueue: the range of each number.
var ranges = map[string][2]int{
	"DelaySeconds": {0, 900}, "MaximumMessageSize": {1024, 1048576}, "MessageRetentionPeriod": {60, 1209600},
	"ReceiveMessageWaitTimeSeconds": {0, 20}, "VisibilityTimeout": {0, 43200},
	"KmsDataKeyReusePeriodSeconds": {60, 86400},
}

// API reference, CreateQueue: the values of each choice.
var choices = map[string][]string{
	"FifoQueue": {"true"}, "ContentBasedDeduplication": {"true", "false"}, "SqsManagedSseEnabled": {"true", "false"},
	"DeduplicationScope": {"queue", "messageGroup"}, "FifoThroughputLimit": {"perQueue", "perMessageGroupId"},
}

func defaults(isFIFO bool) map[string]string {
	// Recorded by LocalStack, test_set_queue_attributes_default_values: a new queue's attributes.
	all := map[string]string{
		"DelaySeconds": "0", "MaximumMessageSize": "1048576", "MessageRetentionPeriod": "345600",
		"ReceiveMessageWaitTimeSeconds": "0", "VisibilityTimeout": "30", "SqsManagedSseEnabled": "true",
		"KmsDataKeyReusePeriodSeconds": "300",
	}
	// Reported in aws-controllers-k8s/community#3056: a FIFO queue shows its settings though none was set.
	if isFIFO {
		all["FifoQueue"], all["ContentBasedDeduplication"] = "true", "false"
		all["DeduplicationScope"], all["FifoThroughputLimit"] = "queue", "perQueue"
	}
	return all
}

func invalidValue(name string) error {
	return &types.InvalidAttributeValue{Message: new("Invalid value for the parameter " + name + ".")}
}

// changed returns a queue's attributes after a write, which is refused whole if any part is.
func (f *Fake) changed(before, sent map[string]string) (map[string]string, error) {
	after := maps.Clone(before)
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		value, err := f.stored(before, name, sent[name])
		if err != nil {
			return nil, err
		}
		// Recorded by LocalStack, test_set_queue_attributes_default_values: empty text takes the key off.
		if after[name] = value; value == "" {
			delete(after, name)
		}
	}
	switch hasKey, managed := sent["KmsMasterKeyId"] != "", sent["SqsManagedSseEnabled"] == "true"; {
	case hasKey && managed:
		// Recorded by LocalStack, test_sse_kms_and_sqs_are_mutually_exclusive: both in one write are refused.
		return nil, &types.InvalidAttributeName{Message: new("You can use one type of server-side encryption (SSE) " +
			"at one time. You can either enable KMS SSE or SQS SSE.")}
	case hasKey:
		// Recorded by LocalStack, test_sse_queue_attributes: a queue with a key has no managed encryption.
		after["SqsManagedSseEnabled"] = "false"
	case managed:
		// Assumed: managed encryption likewise takes the key's place.
		delete(after, "KmsMasterKeyId")
	}
	// API reference, SetQueueAttributes: a limit for each message group needs that scope.
	if after["FifoThroughputLimit"] == "perMessageGroupId" && after["DeduplicationScope"] != "messageGroup" {
		return nil, invalidValue("FifoThroughputLimit")
	}
	return after, nil
}

// stored returns a value as SQS gives it back.
func (f *Fake) stored(before map[string]string, name, value string) (string, error) {
	switch name {
	case "KmsMasterKeyId":
		return value, nil
	case "Policy":
		return f.storedPolicy(value)
	case "RedrivePolicy":
		return f.storedRedrive(value, before["FifoQueue"])
	case "RedriveAllowPolicy":
		return storedRedriveAllow(value)
	}
	// Recorded by LocalStack, test_create_standard_queue_with_fifo_attribute_raises_error: a standard queue
	// takes no attribute of FIFO queues, whatever its value.
	if _, known := before[name]; !known && (name == "DeduplicationScope" || name == "FifoThroughputLimit") {
		return "", &types.InvalidAttributeName{
			Message: new("You can specify the " + name + " only when FifoQueue is set to true."),
		}
	} else if !known {
		return "", &types.InvalidAttributeName{Message: new("Unknown Attribute " + name + ".")}
	}
	number, err := strconv.Atoi(value)
	bounds, isNumber := ranges[name]
	if isNumber && err == nil && bounds[0] <= number && number <= bounds[1] || slices.Contains(choices[name], value) {
		return value, nil
	}
	return "", invalidValue(name)
}
