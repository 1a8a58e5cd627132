package fakecloudfront

import (
	"context"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type stage struct {
	code   []byte
	config *types.FunctionConfig
	eTag   string
}

// function has no live stage until it is published.
type function struct {
	development stage
	live        *stage
}

func summary(e *entry[function], at stage, name types.FunctionStage) *types.FunctionSummary {
	status := "UNPUBLISHED"
	if e.config.live != nil {
		status = "UNASSOCIATED"
	}
	return &types.FunctionSummary{
		Name: &e.name, Status: &status, FunctionConfig: at.config,
		FunctionMetadata: &types.FunctionMetadata{
			FunctionARN: &e.arn, Stage: name, CreatedTime: &e.created, LastModifiedTime: &e.modified,
		},
	}
}

func (f *Fake) stageOf(name *string, wanted types.FunctionStage) (*entry[function], stage, error) {
	e, err := f.functions.get(name)
	switch {
	case err != nil || wanted != types.FunctionStageLive:
		return e, stage{e.config.development.code, e.config.development.config, e.eTag}, err
	// Assumed: a stage that is not there reads as a missing function.
	case e.config.live == nil:
		return e, stage{}, fake.WithStatus(http.StatusNotFound, fake.Errorf("NoSuchFunctionExists", "no LIVE stage"))
	}
	return e, *e.config.live, nil
}

// CreateFunction makes only the development stage.
func (f *Fake) CreateFunction(
	_ context.Context, in *cloudfront.CreateFunctionInput,
) (*cloudfront.CreateFunctionOutput, error) {
	development := stage{code: in.FunctionCode, config: in.FunctionConfig}
	// API reference, CreateFunction: a new function is in the DEVELOPMENT stage.
	e, err := f.functions.add(in.Name, function{development: development}, in.Tags)
	return &cloudfront.CreateFunctionOutput{FunctionSummary: summary(e, development, "DEVELOPMENT"), ETag: &e.eTag}, err
}

// DescribeFunction shows no code.
func (f *Fake) DescribeFunction(
	_ context.Context, in *cloudfront.DescribeFunctionInput,
) (*cloudfront.DescribeFunctionOutput, error) {
	e, at, err := f.stageOf(in.Name, in.Stage)
	return &cloudfront.DescribeFunctionOutput{FunctionSummary: summary(e, at, in.Stage), ETag: &at.eTag}, err
}

// GetFunction shows only the code.
func (f *Fake) GetFunction(
	_ context.Context, in *cloudfront.GetFunctionInput,
) (*cloudfront.GetFunctionOutput, error) {
	_, at, err := f.stageOf(in.Name, in.Stage)
	return &cloudfront.GetFunctionOutput{FunctionCode: at.code, ETag: &at.eTag}, err
}

// UpdateFunction leaves the live stage alone.
func (f *Fake) UpdateFunction(
	_ context.Context, in *cloudfront.UpdateFunctionInput,
) (*cloudfront.UpdateFunctionOutput, error) {
	e, err := f.functions.lock(in.Name, in.IfMatch)
	if err != nil {
		return nil, err
	}
	f.functions.store(e, in.Name, function{stage{code: in.FunctionCode, config: in.FunctionConfig}, e.config.live})
	// Assumed: the SDK finds no ETag in the reply, since its model names the header ETtag.
	return &cloudfront.UpdateFunctionOutput{FunctionSummary: summary(e, e.config.development, "DEVELOPMENT")}, nil
}

// PublishFunction copies the development stage.
func (f *Fake) PublishFunction(
	_ context.Context, in *cloudfront.PublishFunctionInput,
) (*cloudfront.PublishFunctionOutput, error) {
	e, err := f.functions.lock(in.Name, in.IfMatch)
	if err != nil {
		return nil, err
	}
	// API reference, PublishFunction: the code is copied from DEVELOPMENT to LIVE.
	e.config.live = &stage{e.config.development.code, e.config.development.config, "LIVE" + e.eTag}
	return &cloudfront.PublishFunctionOutput{FunctionSummary: summary(e, *e.config.live, "LIVE")}, nil
}

// DeleteFunction refuses while a distribution uses the function.
func (f *Fake) DeleteFunction(
	_ context.Context, in *cloudfront.DeleteFunctionInput,
) (*cloudfront.DeleteFunctionOutput, error) {
	return &cloudfront.DeleteFunctionOutput{}, f.functions.remove(in.Name, in.IfMatch, func(e *entry[function]) error {
		// API reference, DeleteFunction: it cannot be deleted while a cache behavior has it.
		return f.unlessUsed(e.arn, "FunctionInUse")
	})
}

// ListFunctions lists the development stages.
func (f *Fake) ListFunctions(
	_ context.Context, in *cloudfront.ListFunctionsInput,
) (*cloudfront.ListFunctionsOutput, error) {
	list := &types.FunctionList{}
	list.Items, list.NextMarker = page(&f.functions, in.Marker, func(e *entry[function]) types.FunctionSummary {
		return *summary(e, e.config.development, "DEVELOPMENT")
	})
	return &cloudfront.ListFunctionsOutput{FunctionList: list}, nil
}
