package fakessm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/harness/fake"
)

type baseline struct {
	sdk.GetPatchBaselineOutput
	token string
	tags  map[string]string
}

func (f *Fake) baseline(id *string) (*baseline, error) {
	if b := f.baselines[*id]; b != nil {
		return b, nil
	}
	return nil, &types.DoesNotExistException{Message: new("Patch Baseline " + *id + " does not exist")}
}

// CreatePatchBaseline gives the same baseline for the same token.
func (f *Fake) CreatePatchBaseline(
	ctx context.Context,
	in *sdk.CreatePatchBaselineInput,
) (*sdk.CreatePatchBaselineOutput, error) {
	for _, b := range f.baselines {
		if b.token == *in.ClientToken {
			return &sdk.CreatePatchBaselineOutput{BaselineId: b.BaselineId}, nil
		}
	}
	f.made++
	id := fmt.Sprintf("pb-%017x", f.made)
	// API reference, CreatePatchBaseline: the operating system is WINDOWS by default.
	f.baselines[id] = &baseline{token: *in.ClientToken, GetPatchBaselineOutput: sdk.GetPatchBaselineOutput{
		BaselineId:      &id,
		CreatedDate:     new(f.Now()),
		OperatingSystem: cmp.Or(in.OperatingSystem, types.OperatingSystemWindows),
	}, tags: convert.ToEntries(in.Tags, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })}
	_, err := f.UpdatePatchBaseline(ctx, &sdk.UpdatePatchBaselineInput{
		BaselineId:                       &id,
		Replace:                          new(true),
		Name:                             in.Name,
		Description:                      in.Description,
		ApprovalRules:                    in.ApprovalRules,
		ApprovedPatches:                  in.ApprovedPatches,
		ApprovedPatchesComplianceLevel:   in.ApprovedPatchesComplianceLevel,
		ApprovedPatchesEnableNonSecurity: in.ApprovedPatchesEnableNonSecurity,
		GlobalFilters:                    in.GlobalFilters,
		RejectedPatches:                  in.RejectedPatches,
		RejectedPatchesAction:            in.RejectedPatchesAction,
		Sources:                          in.Sources,
	})
	return &sdk.CreatePatchBaselineOutput{BaselineId: &id}, err
}

// UpdatePatchBaseline only replaces.
func (f *Fake) UpdatePatchBaseline(
	_ context.Context,
	in *sdk.UpdatePatchBaselineInput,
) (*sdk.UpdatePatchBaselineOutput, error) {
	b, err := f.baseline(in.BaselineId)
	if err != nil {
		return nil, err
	}
	// API reference, UpdatePatchBaseline: with Replace it needs the name, and what it is not sent is set to null.
	if !aws.ToBool(in.Replace) || in.Name == nil {
		return nil, fake.Errorf("ValidationException", "The fake takes only a whole baseline.")
	}
	b.Name, b.Description, b.Sources, b.ModifiedDate = in.Name, in.Description, in.Sources, new(f.Now())
	b.ApprovedPatches, b.RejectedPatches = append(
		[]string{},
		in.ApprovedPatches...), append(
		[]string{},
		in.RejectedPatches...)
	// Assumed: groups with nothing in them are reported.
	b.ApprovalRules = cmp.Or(in.ApprovalRules, &types.PatchRuleGroup{PatchRules: []types.PatchRule{}})
	b.GlobalFilters = cmp.Or(in.GlobalFilters, &types.PatchFilterGroup{PatchFilters: []types.PatchFilter{}})
	// API reference, CreatePatchBaseline: the defaults.
	b.ApprovedPatchesComplianceLevel = cmp.Or(in.ApprovedPatchesComplianceLevel, types.PatchComplianceLevelUnspecified)
	b.ApprovedPatchesEnableNonSecurity = cmp.Or(in.ApprovedPatchesEnableNonSecurity, new(false))
	b.RejectedPatchesAction = cmp.Or(in.RejectedPatchesAction, types.PatchActionAllowAsDependency)
	for index := range b.ApprovalRules.PatchRules {
		rule := &b.ApprovalRules.PatchRules[index]
		rule.ComplianceLevel = cmp.Or(rule.ComplianceLevel, types.PatchComplianceLevelUnspecified)
		rule.EnableNonSecurity = cmp.Or(rule.EnableNonSecurity, new(false))
	}
	return &sdk.UpdatePatchBaselineOutput{BaselineId: b.BaselineId}, nil
}

// GetPatchBaseline is one that moto lacks.
func (f *Fake) GetPatchBaseline(_ context.Context, in *sdk.GetPatchBaselineInput) (*sdk.GetPatchBaselineOutput, error) {
	b, err := f.baseline(in.BaselineId)
	if err != nil {
		return nil, err
	}
	return &b.GetPatchBaselineOutput, nil
}

// DescribePatchBaselines lists one of AWS's own too, unless it is filtered.
func (f *Fake) DescribePatchBaselines(
	_ context.Context,
	in *sdk.DescribePatchBaselinesInput,
) (*sdk.DescribePatchBaselinesOutput, error) {
	out := &sdk.DescribePatchBaselinesOutput{}
	for _, id := range slices.Sorted(maps.Keys(f.baselines)) {
		out.BaselineIdentities = append(
			out.BaselineIdentities,
			types.PatchBaselineIdentity{BaselineId: &id, BaselineName: f.baselines[id].Name},
		)
	}
	// Assumed: a predefined baseline has an ARN for its id.
	if len(in.Filters) == 0 {
		out.BaselineIdentities = append(out.BaselineIdentities, types.PatchBaselineIdentity{
			BaselineId: new("arn:aws:ssm:" + f.Region + ":075727635805:patchbaseline/pb-0c10e657807c7a700"),
		})
	}
	return out, nil
}

// DeletePatchBaseline deletes at once.
func (f *Fake) DeletePatchBaseline(
	_ context.Context,
	in *sdk.DeletePatchBaselineInput,
) (*sdk.DeletePatchBaselineOutput, error) {
	delete(f.baselines, *in.BaselineId)
	return &sdk.DeletePatchBaselineOutput{BaselineId: in.BaselineId}, nil
}

func (f *Fake) tagged(id *string) (*baseline, error) {
	if b := f.baselines[*id]; b != nil {
		return b, nil
	}
	return nil, &types.InvalidResourceId{}
}

// ListTagsForResource answers for baselines, and leaves the rest to moto.
func (f *Fake) ListTagsForResource(
	ctx context.Context,
	in *sdk.ListTagsForResourceInput,
) (*sdk.ListTagsForResourceOutput, error) {
	if in.ResourceType != types.ResourceTypeForTaggingPatchBaseline {
		return f.moto.ListTagsForResource(ctx, in)
	}
	b, err := f.tagged(in.ResourceId)
	tags := convert.FromEntries(
		convert.Value(b).tags,
		func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} },
	)
	return &sdk.ListTagsForResourceOutput{TagList: tags}, err
}

// AddTagsToResource answers for baselines, and leaves the rest to moto.
func (f *Fake) AddTagsToResource(
	ctx context.Context,
	in *sdk.AddTagsToResourceInput,
) (*sdk.AddTagsToResourceOutput, error) {
	if in.ResourceType != types.ResourceTypeForTaggingPatchBaseline {
		return f.moto.AddTagsToResource(ctx, in)
	}
	b, err := f.tagged(in.ResourceId)
	if err != nil {
		return nil, err
	}
	for _, tag := range in.Tags {
		convert.Put(&b.tags, *tag.Key, tag.Value)
	}
	return &sdk.AddTagsToResourceOutput{}, nil
}

// RemoveTagsFromResource answers for baselines, and leaves the rest to moto.
func (f *Fake) RemoveTagsFromResource(
	ctx context.Context,
	in *sdk.RemoveTagsFromResourceInput,
) (*sdk.RemoveTagsFromResourceOutput, error) {
	if in.ResourceType != types.ResourceTypeForTaggingPatchBaseline {
		return f.moto.RemoveTagsFromResource(ctx, in)
	}
	b, err := f.tagged(in.ResourceId)
	for _, key := range in.TagKeys {
		delete(convert.Value(b).tags, key)
	}
	return &sdk.RemoveTagsFromResourceOutput{}, err
}
