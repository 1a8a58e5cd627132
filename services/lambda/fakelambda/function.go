package fakelambda

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/test/harness/fake"
)

const latest = "$LATEST"

type function struct {
	arn      string
	latest   *version
	versions map[string]*version
	aliases  map[string]*alias
	// attached holds the settings of the function, and of each version and alias, by qualifier.
	attached map[string]*attachments
	// previous is what an update that fails falls back to.
	previous types.FunctionConfiguration
	// brokenCode is set while the update that runs is of the BrokenPackage.
	brokenCode bool
	// unchangedSince is the version that the function still equals.
	unchangedSince string
	reserved       *int32
	signingConfig  *string
}

// version is a published version, or the function as it is now.
type version struct {
	config   types.FunctionConfiguration
	imageURI *string
	doneAt   time.Time
}

// splitName takes a name, a partial ARN or an ARN, each perhaps with a qualifier.
// Recorded by LocalStack, test_function_name_variations: all of them name the function.
func splitName(text *string) (name, qualifier string) {
	name = aws.ToString(text)
	if _, rest, isARN := strings.Cut(name, "function:"); isARN {
		name = rest
	}
	name, qualifier, _ = strings.Cut(name, ":")
	return name, qualifier
}

// find returns the function, and the qualifier of one of its versions or aliases, or else none.
func (f *Fake) find(text, qualifier *string) (*function, string, error) {
	name, derived := splitName(text)
	// Recorded by LocalStack, test_ops_with_arn_qualifier_mismatch: two qualifiers must agree.
	if derived != "" && qualifier != nil && derived != *qualifier {
		return nil, "", invalid("The derived qualifier from the function name does not match the specified qualifier.")
	}
	fn, chosen := f.functions[name], cmp.Or(derived, aws.ToString(qualifier))
	if chosen == latest {
		chosen = ""
	}
	if fn == nil || chosen != "" && fn.versions[chosen] == nil && fn.aliases[chosen] == nil {
		return nil, "", notFound("Function not found: %s", qualified(f.ARN("lambda", "function:"+name), chosen))
	}
	f.settle(fn)
	return fn, chosen, nil
}

func qualified(arn, qualifier string) string { return strings.TrimSuffix(arn+":"+qualifier, ":") }

func (fn *function) version(qualifier string) *version {
	if named := fn.aliases[qualifier]; named != nil {
		qualifier = *named.config.FunctionVersion
	}
	return cmp.Or(fn.versions[qualifier], fn.latest)
}

// settle ends the work whose time has come.
func (f *Fake) settle(fn *function) {
	for _, v := range append(inKeyOrder(fn.versions), fn.latest) {
		config := &v.config
		creating := config.State == types.StatePending
		if !f.Passed(v.doneAt) || !creating && config.LastUpdateStatus != types.LastUpdateStatusInProgress {
			continue
		}
		full := config.VpcConfig != nil && slices.Contains(config.VpcConfig.SubnetIds, f.FullSubnet)
		config.State, config.StateReason, config.StateReasonCode = types.StateActive, nil, ""
		config.LastUpdateStatus, config.LastUpdateStatusReason, config.LastUpdateStatusReasonCode = "Successful", nil, ""
		switch {
		// Reported in hashicorp/terraform-provider-aws#49904: with SnapStart, a version whose code crashes ends Failed.
		case *config.Version == f.CrashingVersion && config.SnapStart.ApplyOn != types.SnapStartApplyOnNone:
			config.State, config.StateReasonCode = types.StateFailed, types.StateReasonCodeFunctionError
			config.StateReason = new("An error occurred during function initialization.")
		// API reference, CreateFunction: the network is set up after the call, and the state says how it went.
		case full && creating:
			config.State, config.StateReasonCode = types.StateFailed, types.StateReasonCodeSubnetOutOfIPAddresses
			config.StateReason = new("All of the IP addresses in a subnet are in use.")
		// Reported in hashicorp/terraform-provider-aws#29828: so it does for a role whose rights IAM has yet to spread.
		// Assumed: an update can still mend such a function. The user guide says only to delete it.
		case creating && config.VpcConfig != nil && v.doneAt.Before(f.RoleSpreadsAt):
			config.State, config.StateReasonCode = types.StateFailed, types.StateReasonCodeInsufficientRolePermissions
			config.StateReason = new("The function's execution role doesn't have permission to perform this operation.")
		// Assumed: an update that fails leaves the function as it was before.
		case full:
			*config = fn.previous
			config.LastUpdateStatus = types.LastUpdateStatusFailed
			config.LastUpdateStatusReasonCode = types.LastUpdateStatusReasonCodeSubnetOutOfIPAddresses
			config.LastUpdateStatusReason = new("All of the IP addresses in a subnet are in use.")
		// API reference, FunctionConfiguration: InvalidZipFileException is among the reasons why an update fails.
		case v == fn.latest && fn.brokenCode:
			*config, fn.brokenCode = fn.previous, false
			config.LastUpdateStatus = types.LastUpdateStatusFailed
			config.LastUpdateStatusReasonCode = types.LastUpdateStatusReasonCodeInvalidZipFileException
			config.LastUpdateStatusReason = new("The archive could not be unpacked.")
		}
	}
}

// Recorded by LocalStack, test_lambda_concurrent_config_updates: a function takes one update at a time.
func (fn *function) refuseIfBusy() error {
	config := fn.latest.config
	if config.State == types.StatePending || config.LastUpdateStatus == types.LastUpdateStatusInProgress {
		return conflict("The operation cannot be performed at this time. An update is in progress for resource: %s", fn.arn)
	}
	return nil
}

// API reference, UpdateFunctionConfiguration: the work takes about a minute for a function in a VPC.
func (f *Fake) provisioningEnds(config types.FunctionConfiguration) time.Time {
	if config.VpcConfig != nil && len(config.VpcConfig.SubnetIds) > 0 {
		return f.In(time.Minute)
	}
	return f.In(3 * time.Second)
}

// Recorded by LocalStack, test_function_lifecycle: the new values show at once, while the update is InProgress.
func (f *Fake) startUpdate(fn *function, config types.FunctionConfiguration) {
	config.LastUpdateStatus, config.LastUpdateStatusReasonCode = types.LastUpdateStatusInProgress, "Creating"
	config.LastUpdateStatusReason = new("The function is being created.")
	config.RevisionId, config.LastModified = new(newID()), f.timestamp()
	fn.previous, fn.unchangedSince = fn.latest.config, ""
	fn.latest.config, fn.latest.doneAt = config, f.provisioningEnds(config)
}

// digestOf stands a package's address in for its content, where that is not inline.
func digestOf(inline []byte, address ...*string) ([sha256.Size]byte, int64) {
	if inline == nil {
		inline = []byte(strings.Join(aws.ToStringSlice(address), "/"))
	}
	return sha256.Sum256(inline), int64(len(inline))
}

func setCode(config *types.FunctionConfiguration, code types.FunctionCode) error {
	sum, size := digestOf(code.ZipFile, code.ImageUri, code.S3Bucket, code.S3Key, code.S3ObjectVersion)
	config.CodeSha256, config.CodeSize = new(base64.StdEncoding.EncodeToString(sum[:])), size
	switch isImage := config.PackageType == types.PackageTypeImage; {
	// Recorded by LocalStack, test_lambda_image_crud: an image stays an image.
	case isImage && code.ImageUri == nil:
		return invalid("Please provide ImageUri when updating a function with packageType Image.")
	// Recorded by LocalStack, test_lambda_image_versions: an image's digest is in hex.
	case isImage:
		config.CodeSha256 = new(hex.EncodeToString(sum[:]))
	// Recorded by LocalStack, test_lambda_zip_file_to_image: an archive stays an archive.
	case code.ImageUri != nil:
		return invalid("Please don't provide ImageUri when updating a function with packageType Zip.")
	// API reference, UpdateFunctionCode: the archive is either inline or in S3.
	case (code.ZipFile == nil) == (code.S3Key == nil):
		return invalid("Please provide one source for function code.")
	}
	return nil
}

// CreateFunction fills the defaults.
// Recorded by LocalStack, test_function_lifecycle: the defaults, and that a new function is Pending.
func (f *Fake) CreateFunction(_ context.Context, in *lambda.CreateFunctionInput) (*lambda.CreateFunctionOutput, error) {
	name, _ := splitName(in.FunctionName)
	if f.functions[name] != nil {
		return nil, conflict("Function already exist: %s", name)
	}
	arn := f.ARN("lambda", "function:"+name)
	config := types.FunctionConfiguration{
		FunctionName: &name, FunctionArn: &arn, Version: new(latest), RevisionId: new(newID()), LastModified: f.timestamp(),
		State: types.StatePending, StateReasonCode: types.StateReasonCodeCreating,
		Description: new(""), Timeout: aws.Int32(3), MemorySize: aws.Int32(128),
		PackageType:      cmp.Or(in.PackageType, types.PackageTypeZip),
		Architectures:    listOr(in.Architectures, []types.Architecture{types.ArchitectureX8664}),
		EphemeralStorage: &types.EphemeralStorage{Size: aws.Int32(512)},
		TracingConfig:    &types.TracingConfigResponse{Mode: types.TracingModePassThrough},
		SnapStart:        &types.SnapStartResponse{ApplyOn: "None", OptimizationStatus: "Off"},
		LoggingConfig:    &types.LoggingConfig{LogFormat: types.LogFormatText, LogGroup: new("/aws/lambda/" + name)},
		TenancyConfig:    in.TenancyConfig,
	}
	settings, err := recast[lambda.UpdateFunctionConfigurationInput](in)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(f.requirePackage(*in.Code), setCode(&config, *in.Code), f.configure(&config, settings)); err != nil {
		return nil, err
	}
	fn := &function{
		arn: arn, latest: &version{config: config, imageURI: in.Code.ImageUri, doneAt: f.provisioningEnds(config)},
		versions: map[string]*version{}, aliases: map[string]*alias{}, attached: map[string]*attachments{},
	}
	if in.CodeSigningConfigArn != nil {
		if err := f.requireSigning(fn, in.CodeSigningConfigArn); err != nil {
			return nil, err
		}
	}
	f.functions[name] = fn
	f.startTags(arn, in.Tags)
	// Recorded by LocalStack, test_publish_version_on_create: the reply has the version's number, and no qualifier.
	if in.Publish {
		config.Version = f.publish(fn, nil).config.Version
	}
	return recast[lambda.CreateFunctionOutput](config)
}

// GetFunction reads the function, a version, or the version behind an alias.
func (f *Fake) GetFunction(_ context.Context, in *lambda.GetFunctionInput) (*lambda.GetFunctionOutput, error) {
	fn, qualifier, err := f.find(in.FunctionName, in.Qualifier)
	if err != nil {
		return nil, err
	}
	v := fn.version(qualifier)
	config := v.config
	// Recorded by LocalStack, test_publish_version_on_create: the ARN ends in the qualifier that was asked for.
	config.FunctionArn = new(qualified(fn.arn, cmp.Or(aws.ToString(in.Qualifier), qualifier)))
	// API reference, EnvironmentResponse: a read of the variables that fails gives an error in their place.
	if config.Environment != nil && f.denies(config.KMSKeyArn) {
		config.Environment = &types.EnvironmentResponse{Error: &types.EnvironmentError{ErrorCode: new(accessDenied)}}
	}
	return &lambda.GetFunctionOutput{
		Configuration: &config, Code: &types.FunctionCodeLocation{ImageUri: v.imageURI}, Tags: f.tags[fn.arn],
	}, nil
}

// GetFunctionConfiguration is a part of GetFunction.
func (f *Fake) GetFunctionConfiguration(
	ctx context.Context, in *lambda.GetFunctionConfigurationInput,
) (*lambda.GetFunctionConfigurationOutput, error) {
	out, err := f.GetFunction(ctx, &lambda.GetFunctionInput{FunctionName: in.FunctionName, Qualifier: in.Qualifier})
	if err != nil {
		return nil, err
	}
	return recast[lambda.GetFunctionConfigurationOutput](out.Configuration)
}

// ListFunctions has one page.
func (f *Fake) ListFunctions(_ context.Context, in *lambda.ListFunctionsInput) (*lambda.ListFunctionsOutput, error) {
	functions, next := fake.Page(inKeyOrder(f.functions), in.Marker, pageSize)
	out := &lambda.ListFunctionsOutput{NextMarker: next}
	for _, fn := range functions {
		out.Functions = append(out.Functions, fn.latest.config)
	}
	return out, nil
}

// UpdateFunctionCode may publish the result.
func (f *Fake) UpdateFunctionCode(
	_ context.Context, in *lambda.UpdateFunctionCodeInput,
) (*lambda.UpdateFunctionCodeOutput, error) {
	fn, _, err := f.find(in.FunctionName, nil)
	if err != nil {
		return nil, err
	}
	code, err := recast[types.FunctionCode](in)
	if err != nil {
		return nil, err
	}
	config := fn.latest.config
	if err := cmp.Or(fn.refuseIfBusy(), f.requirePackage(*code), setCode(&config, *code)); err != nil {
		return nil, err
	}
	// API reference, UpdateFunctionCode: the architecture is x86_64 unless the call names another.
	config.Architectures = listOr(in.Architectures, []types.Architecture{types.ArchitectureX8664})
	if err := f.checkFit(&config); err != nil {
		return nil, err
	}
	f.startUpdate(fn, config)
	fn.latest.imageURI, fn.brokenCode = in.ImageUri, in.S3Key != nil && *in.S3Key == f.BrokenPackage
	if in.Publish {
		return recast[lambda.UpdateFunctionCodeOutput](f.publish(fn, nil).config)
	}
	return recast[lambda.UpdateFunctionCodeOutput](fn.latest.config)
}

// DeleteFunction deletes a version, or the function with all that it has.
// Recorded by LocalStack, test_event_source_mapping_lifecycle_delete_function: its mappings stay.
func (f *Fake) DeleteFunction(_ context.Context, in *lambda.DeleteFunctionInput) (*lambda.DeleteFunctionOutput, error) {
	// Recorded by LocalStack, test_ops_with_arn_qualifier_mismatch: $LATEST cannot go alone.
	if aws.ToString(in.Qualifier) == latest {
		return nil, invalid("$LATEST version cannot be deleted without deleting the function.")
	}
	fn, qualifier, err := f.find(in.FunctionName, in.Qualifier)
	if err != nil {
		return nil, err
	}
	// Reported in pulumi/pulumi#11047: a function stays for as long as CloudFront has copies of it.
	if *fn.latest.config.FunctionName == f.Replicated {
		return nil, invalid("Lambda was unable to delete %s:1 because it is a replicated function.", fn.arn)
	}
	if qualifier == "" {
		delete(f.functions, *fn.latest.config.FunctionName)
		delete(f.tags, fn.arn)
		return &lambda.DeleteFunctionOutput{}, nil
	}
	// API reference, DeleteFunction: a version that an alias names cannot be deleted.
	for name, named := range fn.aliases {
		if _, weighted := named.weights()[qualifier]; weighted || *named.config.FunctionVersion == qualifier {
			return nil, conflict("Unable to delete version because the following aliases reference it: [%s]", name)
		}
	}
	delete(fn.versions, qualifier)
	delete(fn.attached, qualifier)
	return &lambda.DeleteFunctionOutput{}, nil
}
