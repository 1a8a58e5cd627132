package fakesfn

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type machine struct {
	kind     types.StateMachineType
	revision int
	tracing  *types.TracingConfiguration
	// goneAt is set once a deletion has begun.
	goneAt time.Time
	// versions is oldest first, and aliases by ARN.
	versions []*sfn.DescribeStateMachineOutput
	aliases  map[string]*sfn.DescribeStateMachineAliasOutput
}

// machine finds the one that an ARN names, with or without a version or an alias.
func (f *Fake) machine(ctx context.Context, qualified string) (*machine, error) {
	arn := qualified
	if strings.Count(arn, ":") > 6 {
		arn = arn[:strings.LastIndex(arn, ":")]
	}
	if m := f.machines[arn]; m != nil && !m.goneAt.IsZero() && f.Passed(m.goneAt) {
		delete(f.machines, arn)
		if _, err := f.moto.DeleteStateMachine(ctx, &sfn.DeleteStateMachineInput{StateMachineArn: &arn}); err != nil {
			return nil, err
		}
	}
	if f.machines[arn] == nil {
		return nil, doesNotExist(qualified)
	}
	return f.machines[arn], nil
}

func doesNotExist(arn string) error {
	// Recorded by LocalStack, test_describe_nonexistent_sm: the code and the message.
	return fake.Errorf("StateMachineDoesNotExist", "State Machine Does Not Exist: '%s'", arn)
}

func (f *Fake) activeMachine(ctx context.Context, arn string) (*machine, error) {
	m, err := f.machine(ctx, arn)
	if err == nil && !m.goneAt.IsZero() {
		return nil, fake.Errorf("StateMachineDeleting", "State Machine is being deleted: '%s'", arn)
	}
	return m, err
}

func checkSettings(logging *types.LoggingConfiguration, encryption *types.EncryptionConfiguration) error {
	// Assumed: AWS's own key takes no other setting.
	if encryption != nil && encryption.Type == types.EncryptionTypeAwsOwnedKey &&
		(encryption.KmsKeyId != nil || encryption.KmsDataKeyReusePeriodSeconds != nil) {
		return fake.Errorf("InvalidEncryptionConfiguration", "AWS_OWNED_KEY takes no key and no reuse period.")
	}
	if logging == nil {
		return nil
	}
	// API reference, CreateStateMachine: a level other than OFF needs a destination.
	if cmp.Or(logging.Level, types.LogLevelOff) != types.LogLevelOff && len(logging.Destinations) != 1 {
		return fake.Errorf("InvalidLoggingConfiguration", "Must specify exactly one Log Destination.")
	}
	for _, destination := range logging.Destinations {
		// Reported in hashicorp/terraform-provider-aws#17683: the code and the message.
		if !strings.HasSuffix(aws.ToString(destination.CloudWatchLogsLogGroup.LogGroupArn), ":*") {
			return fake.Errorf("InvalidLoggingConfiguration", "Log Group ARN must be provided with '*' qualifier.")
		}
	}
	return nil
}

// CreateStateMachine succeeds on an existing one only if that has the same definition.
func (f *Fake) CreateStateMachine(
	ctx context.Context, in *sfn.CreateStateMachineInput,
) (*sfn.CreateStateMachineOutput, error) {
	if err := checkSettings(in.LoggingConfiguration, in.EncryptionConfiguration); err != nil {
		return nil, err
	}
	arn := f.ARN("states", "stateMachine:"+*in.Name)
	existing, err := f.DescribeStateMachine(ctx, &sfn.DescribeStateMachineInput{StateMachineArn: &arn})
	switch {
	case err != nil:
	case existing.Status == types.StateMachineStatusDeleting:
		return nil, fake.Errorf("StateMachineDeleting", "State Machine is being deleted: '%s'", arn)
	// Recorded by LocalStack, test_create_duplicate_definition_format_sm: the text must be the very same.
	case *existing.Definition != *in.Definition:
		return nil, fake.Errorf("StateMachineAlreadyExists", "State Machine Already Exists: '%s'", arn)
	default:
		// API reference, CreateStateMachine: another role and other tags are ignored.
		return &sfn.CreateStateMachineOutput{StateMachineArn: &arn, CreationDate: existing.CreationDate}, nil
	}
	out, err := f.moto.CreateStateMachine(ctx, in)
	if err != nil {
		return nil, err
	}
	f.machines[arn] = &machine{
		kind:    cmp.Or(in.Type, types.StateMachineTypeStandard),
		tracing: cmp.Or(in.TracingConfiguration, &types.TracingConfiguration{}),
		aliases: map[string]*sfn.DescribeStateMachineAliasOutput{},
	}
	if in.Publish {
		out.StateMachineVersionArn, err = f.publish(ctx, arn)
	}
	return out, err
}

// DescribeStateMachine takes a version's ARN too.
func (f *Fake) DescribeStateMachine(
	ctx context.Context, in *sfn.DescribeStateMachineInput,
) (*sfn.DescribeStateMachineOutput, error) {
	m, err := f.machine(ctx, *in.StateMachineArn)
	if err != nil {
		return nil, err
	}
	if f.machines[*in.StateMachineArn] == nil {
		return m.version(*in.StateMachineArn)
	}
	out, err := f.moto.DescribeStateMachine(ctx, in)
	if err != nil {
		return nil, err
	}
	out.Type, out.TracingConfiguration = m.kind, m.tracing
	// Recorded by LocalStack, test_create_update_state_machine_base_role_arn: only an update gives a revision id.
	if m.revision > 0 {
		out.RevisionId = new(fmt.Sprint("revision-", m.revision))
	}
	if !m.goneAt.IsZero() {
		out.Status = types.StateMachineStatusDeleting
	}
	return out, nil
}

// UpdateStateMachine makes a revision.
func (f *Fake) UpdateStateMachine(
	ctx context.Context, in *sfn.UpdateStateMachineInput,
) (*sfn.UpdateStateMachineOutput, error) {
	m, err := f.activeMachine(ctx, *in.StateMachineArn)
	if err != nil {
		return nil, err
	}
	// API reference, UpdateStateMachine: it needs the definition or the role.
	if in.Definition == nil && in.RoleArn == nil {
		return nil, fake.Errorf("MissingRequiredParameter", "Either the definition or the role ARN must be specified")
	}
	if err := checkSettings(in.LoggingConfiguration, in.EncryptionConfiguration); err != nil {
		return nil, err
	}
	out, err := f.moto.UpdateStateMachine(ctx, in)
	if err != nil {
		return nil, err
	}
	// Assumed: an empty configuration, which is how the SDK sends false, switches tracing off. moto ignores it.
	m.tracing = cmp.Or(in.TracingConfiguration, m.tracing)
	if m.revision++; in.Publish {
		out.StateMachineVersionArn, err = f.publish(ctx, *in.StateMachineArn)
	}
	return out, err
}

// DeleteStateMachine takes time.
func (f *Fake) DeleteStateMachine(
	ctx context.Context, in *sfn.DeleteStateMachineInput,
) (*sfn.DeleteStateMachineOutput, error) {
	// API reference, DeleteStateMachine: the status is DELETING meanwhile. The time is assumed.
	if m, err := f.activeMachine(ctx, *in.StateMachineArn); err == nil {
		m.goneAt = f.In(3 * time.Minute)
	}
	// Recorded by LocalStack, test_delete_nonexistent_sm: it succeeds whether or not there is one.
	return &sfn.DeleteStateMachineOutput{}, nil
}

// ListExecutions refuses an Express workflow.
func (f *Fake) ListExecutions(ctx context.Context, in *sfn.ListExecutionsInput) (*sfn.ListExecutionsOutput, error) {
	m, err := f.machine(ctx, aws.ToString(in.StateMachineArn))
	if err != nil {
		return nil, err
	}
	// API reference, ListExecutions: EXPRESS state machines do not support it.
	if m.kind == types.StateMachineTypeExpress {
		return nil, fake.Errorf("StateMachineTypeNotSupported", "This type of state machine does not support it")
	}
	return f.moto.ListExecutions(ctx, in)
}
