package fakeeventbridge

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"github.com/ackord/ackord/test/harness/fake"
)

// CreateArchive keeps the settings.
func (f *Fake) CreateArchive(
	ctx context.Context, in *eventbridge.CreateArchiveInput,
) (*eventbridge.CreateArchiveOutput, error) {
	out, err := f.moto.CreateArchive(ctx, in)
	if err == nil {
		f.archives[*in.ArchiveName] = &eventbridge.UpdateArchiveInput{
			Description: in.Description, EventPattern: in.EventPattern, KmsKeyIdentifier: in.KmsKeyIdentifier,
			// API reference, CreateArchive: the default is 0, for ever.
			RetentionDays: cmp.Or(in.RetentionDays, new(int32(0))),
		}
	}
	return out, err
}

// DescribeArchive adds the settings.
func (f *Fake) DescribeArchive(
	ctx context.Context, in *eventbridge.DescribeArchiveInput,
) (*eventbridge.DescribeArchiveOutput, error) {
	out, err := f.moto.DescribeArchive(ctx, in)
	if err == nil {
		a := f.archives[*in.ArchiveName]
		out.Description, out.EventPattern = a.Description, a.EventPattern
		out.KmsKeyIdentifier, out.RetentionDays = a.KmsKeyIdentifier, a.RetentionDays
	}
	return out, err
}

// UpdateArchive can clear a setting, which moto cannot.
func (f *Fake) UpdateArchive(
	ctx context.Context, in *eventbridge.UpdateArchiveInput,
) (*eventbridge.UpdateArchiveOutput, error) {
	// Recorded by LocalStack, test_update_archive_error_unknown_archive: the code and the message.
	if in.Description == nil && in.EventPattern == nil && in.RetentionDays == nil {
		return nil, fake.Errorf("ValidationException",
			"At least one of EventPattern, RetentionDays or Description must be provided.")
	}
	out, err := f.moto.UpdateArchive(ctx, &eventbridge.UpdateArchiveInput{ArchiveName: in.ArchiveName})
	if err == nil {
		a := f.archives[*in.ArchiveName]
		// Assumed: an empty text clears a setting.
		a.Description = updated(a.Description, in.Description)
		a.EventPattern = updated(a.EventPattern, in.EventPattern)
		a.RetentionDays = cmp.Or(in.RetentionDays, a.RetentionDays)
		// API reference, UpdateArchive: with no key named, the archive uses one that AWS owns.
		a.KmsKeyIdentifier = updated(nil, in.KmsKeyIdentifier)
	}
	return out, err
}

// DeleteArchive takes the archive's managed rule along, which moto leaves.
func (f *Fake) DeleteArchive(
	ctx context.Context, in *eventbridge.DeleteArchiveInput,
) (*eventbridge.DeleteArchiveOutput, error) {
	archive, err := f.moto.DescribeArchive(ctx, &eventbridge.DescribeArchiveInput{ArchiveName: in.ArchiveName})
	if err != nil {
		return nil, err
	}
	// Assumed: the rule that feeds an archive goes with it.
	bus, rule := archive.EventSourceArn, "Events-Archive-"+*in.ArchiveName
	targets := &eventbridge.RemoveTargetsInput{EventBusName: bus, Rule: &rule, Ids: []string{rule}}
	if _, err := f.moto.RemoveTargets(ctx, targets); err != nil {
		return nil, err
	}
	if _, err := f.moto.DeleteRule(ctx, &eventbridge.DeleteRuleInput{EventBusName: bus, Name: &rule}); err != nil {
		return nil, err
	}
	return f.moto.DeleteArchive(ctx, in)
}
