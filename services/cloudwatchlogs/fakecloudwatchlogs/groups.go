package fakecloudwatchlogs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	logs "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type group struct {
	types.LogGroup
	tags           map[string]string
	dataProtection *string
	subscriptions  map[string]types.SubscriptionFilter
	metricFilters  map[string]types.MetricFilter
}

// with runs a function on the group of that name or ARN.
func (f *Fake) with(id *string, use func(*group) error) error {
	found := f.groups[strings.TrimPrefix(aws.ToString(id), f.ARN("logs", "log-group:"))]
	if found == nil {
		return missing("log group")
	}
	return use(found)
}

func (f *Fake) CreateLogGroup(_ context.Context, in *logs.CreateLogGroupInput) (*logs.CreateLogGroupOutput, error) {
	// Recorded by LocalStack, test_create_log_group_duplicate_error.
	if f.groups[*in.LogGroupName] != nil {
		return nil, &types.ResourceAlreadyExistsException{Message: new("The specified log group already exists")}
	}
	if err := checkKey(in.KmsKeyId); err != nil {
		return nil, err
	}
	// Recorded by LocalStack, test_create_log_group_with_kms_key: the two ARNs, and what is filled in.
	arn := f.ARN("logs", "log-group:"+*in.LogGroupName)
	made := &group{
		LogGroup: types.LogGroup{
			LogGroupName: in.LogGroupName, LogGroupArn: &arn, Arn: new(arn + ":*"), CreationTime: f.creationTime(),
			KmsKeyId: in.KmsKeyId, LogGroupClass: cmp.Or(in.LogGroupClass, types.LogGroupClassStandard),
			DeletionProtectionEnabled: new(aws.ToBool(in.DeletionProtectionEnabled)), StoredBytes: new(int64(0)),
		},
		tags:          map[string]string{},
		subscriptions: map[string]types.SubscriptionFilter{}, metricFilters: map[string]types.MetricFilter{},
	}
	maps.Copy(made.tags, in.Tags)
	f.groups[*in.LogGroupName] = made
	return &logs.CreateLogGroupOutput{}, nil
}

// API reference, CreateLogGroup and AssociateKmsKey: a key is given by its ARN.
func checkKey(key *string) error {
	if key != nil && !strings.HasPrefix(*key, "arn:") {
		return invalid("The key must be given by its ARN.")
	}
	return nil
}

func (f *Fake) DescribeLogGroups(
	_ context.Context, in *logs.DescribeLogGroupsInput,
) (*logs.DescribeLogGroupsOutput, error) {
	// Recorded by LocalStack, test_describe_log_groups_with_prefix: every group that starts so is listed.
	page, next := fake.Page(withPrefix(f.groups, aws.ToString(in.LogGroupNamePrefix)), in.NextToken, pageSize)
	out := &logs.DescribeLogGroupsOutput{LogGroups: []types.LogGroup{}, NextToken: next}
	for _, g := range page {
		shown := g.LogGroup
		shown.MetricFilterCount = new(int32(len(g.metricFilters)))
		// API reference, DescribeLogGroups: an account's policy hides the group's own retention.
		if f.accountRetention != nil {
			shown.RetentionInDays, shown.RetentionPolicyName = f.accountRetention, new("account")
		}
		out.LogGroups = append(out.LogGroups, shown)
	}
	return out, nil
}

func (f *Fake) DeleteLogGroup(_ context.Context, in *logs.DeleteLogGroupInput) (*logs.DeleteLogGroupOutput, error) {
	return &logs.DeleteLogGroupOutput{}, f.with(in.LogGroupName, func(g *group) error {
		// API reference, PutLogGroupDeletionProtection: it blocks deletion.
		// Assumed: the code and the message.
		if *g.DeletionProtectionEnabled {
			return &types.ValidationException{Message: new("The log group has deletion protection enabled.")}
		}
		delete(f.groups, *g.LogGroupName)
		return nil
	})
}

func (f *Fake) PutLogGroupDeletionProtection(
	_ context.Context, in *logs.PutLogGroupDeletionProtectionInput,
) (*logs.PutLogGroupDeletionProtectionOutput, error) {
	return &logs.PutLogGroupDeletionProtectionOutput{}, f.with(in.LogGroupIdentifier, func(g *group) error {
		g.DeletionProtectionEnabled = in.DeletionProtectionEnabled
		return nil
	})
}

// API reference, PutRetentionPolicy: the possible values.
var retentions = []int32{
	1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
}

func (f *Fake) PutRetentionPolicy(
	_ context.Context, in *logs.PutRetentionPolicyInput,
) (*logs.PutRetentionPolicyOutput, error) {
	return &logs.PutRetentionPolicyOutput{}, f.with(in.LogGroupName, func(g *group) error {
		if !slices.Contains(retentions, *in.RetentionInDays) {
			return invalid("Invalid retention value.")
		}
		g.RetentionInDays = in.RetentionInDays
		return nil
	})
}

func (f *Fake) DeleteRetentionPolicy(
	_ context.Context, in *logs.DeleteRetentionPolicyInput,
) (*logs.DeleteRetentionPolicyOutput, error) {
	return &logs.DeleteRetentionPolicyOutput{}, f.with(in.LogGroupName, func(g *group) error {
		g.RetentionInDays = nil
		return nil
	})
}

func (f *Fake) AssociateKmsKey(_ context.Context, in *logs.AssociateKmsKeyInput) (*logs.AssociateKmsKeyOutput, error) {
	if err := checkKey(in.KmsKeyId); err != nil {
		return nil, err
	}
	return &logs.AssociateKmsKeyOutput{}, f.with(in.LogGroupName, func(g *group) error {
		g.KmsKeyId = in.KmsKeyId
		return nil
	})
}

func (f *Fake) DisassociateKmsKey(
	_ context.Context, in *logs.DisassociateKmsKeyInput,
) (*logs.DisassociateKmsKeyOutput, error) {
	return &logs.DisassociateKmsKeyOutput{}, f.with(in.LogGroupName, func(g *group) error {
		g.KmsKeyId = nil
		return nil
	})
}

func (f *Fake) PutDataProtectionPolicy(
	_ context.Context, in *logs.PutDataProtectionPolicyInput,
) (*logs.PutDataProtectionPolicyOutput, error) {
	return &logs.PutDataProtectionPolicyOutput{}, f.with(in.LogGroupIdentifier, func(g *group) error {
		g.dataProtection, g.DataProtectionStatus = in.PolicyDocument, types.DataProtectionStatusActivated
		return nil
	})
}

func (f *Fake) GetDataProtectionPolicy(
	_ context.Context, in *logs.GetDataProtectionPolicyInput,
) (*logs.GetDataProtectionPolicyOutput, error) {
	// Assumed: a group with no policy gets a reply with none, and no error.
	out := &logs.GetDataProtectionPolicyOutput{}
	return out, f.with(in.LogGroupIdentifier, func(g *group) error {
		out.PolicyDocument = g.dataProtection
		return nil
	})
}

func (f *Fake) DeleteDataProtectionPolicy(
	_ context.Context, in *logs.DeleteDataProtectionPolicyInput,
) (*logs.DeleteDataProtectionPolicyOutput, error) {
	return &logs.DeleteDataProtectionPolicyOutput{}, f.with(in.LogGroupIdentifier, func(g *group) error {
		g.dataProtection, g.DataProtectionStatus = nil, types.DataProtectionStatusDeleted
		return nil
	})
}

// API reference, DescribeLogGroups: the operations on tags take the ARN that does not end in :*.
func (f *Fake) withTags(arn *string, use func(map[string]string)) error {
	if strings.HasSuffix(*arn, ":*") {
		return &types.ValidationException{Message: new("Invalid resourceArn")}
	}
	return f.with(arn, func(g *group) error {
		use(g.tags)
		return nil
	})
}

func (f *Fake) ListTagsForResource(
	_ context.Context, in *logs.ListTagsForResourceInput,
) (*logs.ListTagsForResourceOutput, error) {
	out := &logs.ListTagsForResourceOutput{}
	return out, f.withTags(in.ResourceArn, func(tags map[string]string) { out.Tags = tags })
}

func (f *Fake) TagResource(_ context.Context, in *logs.TagResourceInput) (*logs.TagResourceOutput, error) {
	return &logs.TagResourceOutput{}, f.withTags(in.ResourceArn, func(tags map[string]string) { maps.Copy(tags, in.Tags) })
}

func (f *Fake) UntagResource(_ context.Context, in *logs.UntagResourceInput) (*logs.UntagResourceOutput, error) {
	return &logs.UntagResourceOutput{}, f.withTags(in.ResourceArn, func(tags map[string]string) {
		maps.DeleteFunc(tags, func(key, _ string) bool { return slices.Contains(in.TagKeys, key) })
	})
}
