package fakes3

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// GetBucketLogging implements the operation.
func (f *Fake) GetBucketLogging(_ context.Context, in *s3.GetBucketLoggingInput) (*s3.GetBucketLoggingOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.GetBucketLoggingOutput) error {
		out.LoggingEnabled = b.logging
		return nil
	})
}

// PutBucketLogging implements the operation.
func (f *Fake) PutBucketLogging(_ context.Context, in *s3.PutBucketLoggingInput) (*s3.PutBucketLoggingOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketLoggingOutput) error {
		if logs := in.BucketLoggingStatus.LoggingEnabled; logs != nil {
			switch target := f.buckets[*logs.TargetBucket]; {
			// API reference, the list of error codes: the target must exist, and be the account's.
			case target == nil:
				return fake.Errorf("InvalidTargetBucketForLogging", "The target bucket for logging does not exist")
			// Reported in hashicorp/terraform-provider-aws#31771: a target with ACLs disabled takes no grants.
			case len(logs.TargetGrants) > 0 && target.ownership == types.ObjectOwnershipBucketOwnerEnforced:
				return fake.Errorf("AccessControlListNotSupported", "Target grants not allowed for bucket owner enforced buckets")
			}
		}
		b.logging = in.BucketLoggingStatus.LoggingEnabled
		return nil
	})
}

// GetBucketNotificationConfiguration implements the operation.
func (f *Fake) GetBucketNotificationConfiguration(
	_ context.Context, in *s3.GetBucketNotificationConfigurationInput,
) (*s3.GetBucketNotificationConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.GetBucketNotificationConfigurationOutput) error {
		// API reference, PutBucketNotificationConfiguration: none is an empty element.
		n := b.notification
		out.EventBridgeConfiguration = n.EventBridgeConfiguration
		out.LambdaFunctionConfigurations = n.LambdaFunctionConfigurations
		out.QueueConfigurations, out.TopicConfigurations = n.QueueConfigurations, n.TopicConfigurations
		return nil
	})
}

// PutBucketNotificationConfiguration implements the operation.
func (f *Fake) PutBucketNotificationConfiguration(
	_ context.Context, in *s3.PutBucketNotificationConfigurationInput,
) (*s3.PutBucketNotificationConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketNotificationConfigurationOutput) error {
		n := in.NotificationConfiguration
		var err error
		for i, to := range n.LambdaFunctionConfigurations {
			err = cmp.Or(err, f.settleDestination(*to.LambdaFunctionArn, &n.LambdaFunctionConfigurations[i].Id, to.Filter))
		}
		for i, to := range n.QueueConfigurations {
			err = cmp.Or(err, f.settleDestination(*to.QueueArn, &n.QueueConfigurations[i].Id, to.Filter))
		}
		for i, to := range n.TopicConfigurations {
			err = cmp.Or(err, f.settleDestination(*to.TopicArn, &n.TopicConfigurations[i].Id, to.Filter))
		}
		if err == nil {
			b.notification = *n
		}
		return err
	})
}

func (f *Fake) settleDestination(arn string, id **string, filter *types.NotificationConfigurationFilter) error {
	// Reported in pulumi/pulumi-aws#1895: S3 tries each destination, whose policy may not be there yet.
	if !f.knows(arn) {
		return fake.Errorf("InvalidArgument", "Unable to validate the following destination configurations")
	}
	// Assumed: a configuration without an id gets one.
	*id = cmp.Or(*id, new("generated-"+arn))
	if filter == nil || filter.Key == nil {
		return nil
	}
	for i, rule := range filter.Key.FilterRules {
		// Recorded by LocalStack, test_bucket_notification_with_missing_values_in_rule: a rule needs both members.
		if rule.Name == "" || rule.Value == nil {
			return errMalformed
		}
		// Reported in aws/aws-sdk#389: the name is reported with a capital.
		filter.Key.FilterRules[i].Name = types.FilterRuleName(strings.ToUpper(string(rule.Name[:1]))) + rule.Name[1:]
	}
	return nil
}
