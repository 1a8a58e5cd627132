package fakeeventbridge

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type bus struct {
	description, key, policy *string
	deadLetters              *types.DeadLetterConfig
	logs                     *types.LogConfig
}

func (f *Fake) bus(nameOrARN *string) (*bus, error) {
	name := path.Base(cmp.Or(aws.ToString(nameOrARN), "default"))
	if f.buses[name] == nil {
		// Recorded by LocalStack, test_describe_delete_not_existing_event_bus: the code and the message.
		return nil, fake.Errorf("ResourceNotFoundException", "Event bus %s does not exist.", name)
	}
	return f.buses[name], nil
}

// CreateEventBus keeps the settings.
func (f *Fake) CreateEventBus(
	ctx context.Context, in *eventbridge.CreateEventBusInput,
) (*eventbridge.CreateEventBusOutput, error) {
	out, err := f.moto.CreateEventBus(ctx, in)
	if err == nil {
		f.buses[*in.Name] = &bus{
			description: in.Description, key: in.KmsKeyIdentifier, deadLetters: in.DeadLetterConfig, logs: in.LogConfig,
		}
		f.tags[*out.EventBusArn] = tagMap(in.Tags)
	}
	return out, err
}

// DescribeEventBus adds the settings.
func (f *Fake) DescribeEventBus(
	ctx context.Context, in *eventbridge.DescribeEventBusInput,
) (*eventbridge.DescribeEventBusOutput, error) {
	b, err := f.bus(in.Name)
	if err != nil {
		return nil, err
	}
	out, err := f.moto.DescribeEventBus(ctx, in)
	if err == nil {
		out.Description, out.KmsKeyIdentifier, out.Policy = b.description, b.key, b.policy
		// Assumed: the worst, that an alias comes back as its key's ARN.
		if name, isAlias := strings.CutPrefix(aws.ToString(b.key), "alias/"); isAlias {
			out.KmsKeyIdentifier = new(f.ARN("kms", "key/behind-"+name))
		}
		out.DeadLetterConfig, out.LogConfig = b.deadLetters, b.logs
	}
	return out, err
}

// UpdateEventBus is not in moto.
func (f *Fake) UpdateEventBus(
	_ context.Context, in *eventbridge.UpdateEventBusInput,
) (*eventbridge.UpdateEventBusOutput, error) {
	b, err := f.bus(in.Name)
	if err != nil {
		return nil, err
	}
	// Assumed: a description stays unless it is sent empty, as Terraform's provider expects.
	b.description = updated(b.description, in.Description)
	// API reference, UpdateEventBus: with no key named, the bus uses one that AWS owns.
	b.key = updated(nil, in.KmsKeyIdentifier)
	// Assumed: the other settings are replaced too.
	b.deadLetters, b.logs = in.DeadLetterConfig, in.LogConfig
	if b.deadLetters != nil && b.deadLetters.Arn == nil {
		b.deadLetters = nil
	}
	return &eventbridge.UpdateEventBusOutput{Name: in.Name}, nil
}

// DeleteEventBus refuses a bus with rules, which moto would delete with them.
func (f *Fake) DeleteEventBus(
	ctx context.Context, in *eventbridge.DeleteEventBusInput,
) (*eventbridge.DeleteEventBusOutput, error) {
	// Reported in anomalyco/sst#4325: the code and the message.
	rules, err := f.moto.ListRules(ctx, &eventbridge.ListRulesInput{EventBusName: in.Name})
	if err == nil && len(rules.Rules) > 0 {
		return nil, fake.Errorf("ValidationException", "EventBus can't be deleted since it has rules.")
	}
	out, err := f.moto.DeleteEventBus(ctx, in)
	if err == nil {
		delete(f.buses, *in.Name)
		delete(f.tags, f.ARN("events", "event-bus/"+*in.Name))
	}
	return out, err
}

// PutPermission takes only a whole policy.
func (f *Fake) PutPermission(
	_ context.Context, in *eventbridge.PutPermissionInput,
) (*eventbridge.PutPermissionOutput, error) {
	b, err := f.bus(in.EventBusName)
	if err != nil {
		return nil, err
	}
	// Recorded by LocalStack, test_put_permission: a policy replaces every statement. moto would merge them.
	b.policy = in.Policy
	return &eventbridge.PutPermissionOutput{}, nil
}

// RemovePermission removes only a whole policy.
func (f *Fake) RemovePermission(
	_ context.Context, in *eventbridge.RemovePermissionInput,
) (*eventbridge.RemovePermissionOutput, error) {
	b, err := f.bus(in.EventBusName)
	if err != nil {
		return nil, err
	}
	if !in.RemoveAllPermissions {
		// Recorded by LocalStack, test_remove_permission_non_existing_sid: the code and the message.
		return nil, fake.Errorf("ResourceNotFoundException", "Statement with the provided id does not exist.")
	}
	b.policy = nil
	return &eventbridge.RemovePermissionOutput{}, nil
}
