package fakelambda

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
)

// UpdateFunctionConfiguration keeps the members that the request leaves out.
func (f *Fake) UpdateFunctionConfiguration(
	_ context.Context, in *lambda.UpdateFunctionConfigurationInput,
) (*lambda.UpdateFunctionConfigurationOutput, error) {
	fn, _, err := f.find(in.FunctionName, nil)
	if err != nil {
		return nil, err
	}
	config := fn.latest.config
	if err := cmp.Or(fn.refuseIfBusy(), f.configure(&config, in)); err != nil {
		return nil, err
	}
	f.startUpdate(fn, config)
	return recast[lambda.UpdateFunctionConfigurationOutput](fn.latest.config)
}

// configure replaces members and never edits them in place, since versions share them.
func (f *Fake) configure(config *types.FunctionConfiguration, in *lambda.UpdateFunctionConfigurationInput) error {
	config.AcceleratorConfig = cmp.Or(in.AcceleratorConfig, config.AcceleratorConfig)
	config.CapacityProviderConfig = cmp.Or(in.CapacityProviderConfig, config.CapacityProviderConfig)
	config.DeadLetterConfig = cmp.Or(in.DeadLetterConfig, config.DeadLetterConfig)
	config.Description = cmp.Or(in.Description, config.Description)
	config.DurableConfig = cmp.Or(in.DurableConfig, config.DurableConfig)
	config.EphemeralStorage = cmp.Or(in.EphemeralStorage, config.EphemeralStorage)
	config.FileSystemConfigs = listOr(in.FileSystemConfigs, config.FileSystemConfigs)
	config.Handler = cmp.Or(in.Handler, config.Handler)
	config.MemorySize = cmp.Or(in.MemorySize, config.MemorySize)
	config.Role = cmp.Or(in.Role, config.Role)
	config.Runtime = cmp.Or(in.Runtime, config.Runtime)
	config.RuntimeConfig = cmp.Or(in.RuntimeConfig, config.RuntimeConfig)
	config.Timeout = cmp.Or(in.Timeout, config.Timeout)
	// Reported in hashicorp/terraform-provider-aws#26696: the variables must be sent again when their key changes.
	// Assumed: otherwise they keep the old key.
	if in.Environment != nil || config.Environment == nil || len(config.Environment.Variables) == 0 {
		config.KMSKeyArn = cmp.Or(in.KMSKeyArn, config.KMSKeyArn)
	}
	if in.SnapStart != nil {
		config.SnapStart = &types.SnapStartResponse{ApplyOn: cmp.Or(in.SnapStart.ApplyOn, "None"), OptimizationStatus: "Off"}
	}
	if in.TracingConfig != nil {
		config.TracingConfig = &types.TracingConfigResponse{Mode: cmp.Or(in.TracingConfig.Mode, "PassThrough")}
	}
	// Assumed: an empty target ends the setting, and is not shown.
	if queue := config.DeadLetterConfig; queue != nil && aws.ToString(queue.TargetArn) == "" {
		config.DeadLetterConfig = nil
	}
	// Recorded by LocalStack, test_lambda_image_and_image_config_crud: an empty override is not shown.
	if image := in.ImageConfig; image != nil {
		config.ImageConfigResponse = nil
		if len(image.Command)+len(image.EntryPoint)+len(aws.ToString(image.WorkingDirectory)) > 0 {
			config.ImageConfigResponse = &types.ImageConfigResponse{ImageConfig: image}
		}
	}
	// API reference, CreateFunction: an image has no runtime.
	if config.PackageType == types.PackageTypeImage && config.Runtime != "" {
		return invalid("Please don't provide Handler or Runtime or Layer when the intended function PackageType is Image.")
	}
	return cmp.Or(
		setEnvironment(config, in.Environment), setLogging(config, in.LoggingConfig),
		setNetwork(config, in.VpcConfig), f.setLayers(config, in.Layers),
		f.requireMounts(in.FileSystemConfigs), f.checkFit(config),
	)
}

func setEnvironment(config *types.FunctionConfiguration, environment *types.Environment) error {
	if environment != nil {
		measured, err := json.Marshal(environment.Variables)
		if err != nil {
			return err
		}
		// Recorded by LocalStack, test_large_environment_variables_fails: the refusal quotes the variables.
		if len(measured) > 4096 {
			return invalid("Lambda was unable to configure your environment variables because the environment "+
				"variables you have provided exceeded the 4KB limit. String measured: %s", measured)
		}
		config.Environment = &types.EnvironmentResponse{Variables: environment.Variables}
	}
	// Reported in hashicorp/terraform-provider-aws#6366: a key is not kept while there are no variables.
	// API reference, CreateFunction: the key also encrypts images and snapshots.
	hasVariables := config.Environment != nil && len(config.Environment.Variables) > 0
	inUse := hasVariables || config.PackageType == types.PackageTypeImage || config.SnapStart.ApplyOn != "None"
	if !inUse || aws.ToString(config.KMSKeyArn) == "" {
		config.KMSKeyArn = nil
	}
	return nil
}

// Recorded by LocalStack, test_function_partial_advanced_logging_configuration_update: JSON brings the level INFO.
// Reported in go-to-k/cdkd#1158, unverified there: a format or a group that the request leaves out stays as it was.
func setLogging(config *types.FunctionConfiguration, in *types.LoggingConfig) error {
	if in == nil {
		return nil
	}
	logging := *in
	logging.LogFormat = cmp.Or(in.LogFormat, config.LoggingConfig.LogFormat)
	logging.LogGroup = cmp.Or(in.LogGroup, config.LoggingConfig.LogGroup)
	switch {
	case logging.LogFormat == types.LogFormatJson:
		logging.ApplicationLogLevel = cmp.Or(in.ApplicationLogLevel, types.ApplicationLogLevelInfo)
		logging.SystemLogLevel = cmp.Or(in.SystemLogLevel, types.SystemLogLevelInfo)
	// Reported in aws/aws-cdk#28045: the text format takes no levels.
	case in.ApplicationLogLevel != "" || in.SystemLogLevel != "":
		return invalid(`LogLevel is not supported when LogFormat is set to "Text".`)
	}
	config.LoggingConfig = &logging
	return nil
}

// Recorded by LocalStack, test_vpc_config: a function that has left its VPC shows empty lists and an empty id.
func setNetwork(config *types.FunctionConfiguration, in *types.VpcConfig) error {
	if in == nil {
		return nil
	}
	network := &types.VpcConfigResponse{
		SubnetIds: listOr(reordered(in.SubnetIds), []string{}), VpcId: new(""),
		SecurityGroupIds:        listOr(reordered(in.SecurityGroupIds), []string{}),
		Ipv6AllowedForDualStack: cmp.Or(in.Ipv6AllowedForDualStack, new(false)),
	}
	if config.VpcConfig != nil {
		network.Ipv6AllowedForDualStack = cmp.Or(in.Ipv6AllowedForDualStack, config.VpcConfig.Ipv6AllowedForDualStack)
	}
	switch attached := len(in.SubnetIds) > 0; {
	// Reported in aws/aws-sdk-js#1293: subnets and groups come and go together.
	case attached != (len(in.SecurityGroupIds) > 0):
		return invalid("SubnetIds and SecurityIds must coexist or be both empty list.")
	case attached:
		network.VpcId = new("vpc-0123456789abcdef0")
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#2061: IPv6 must be switched off to leave a VPC.
	case *network.Ipv6AllowedForDualStack:
		return invalid("Ipv6AllowedForDualStack cannot be true without subnet or security groups.")
	}
	config.VpcConfig = network
	return nil
}

// Recorded by LocalStack, test_layer_function_exceptions: each layer must exist, and be there in one version only.
// Recorded by LocalStack, test_layer_lifecycle: a function keeps a layer that is deleted later.
func (f *Fake) setLayers(config *types.FunctionConfiguration, arns []string) error {
	if arns == nil {
		return nil
	}
	// Recorded by LocalStack, test_layer_function_quota_exception: five at most.
	if len(arns) > 5 {
		return invalid("Cannot reference more than 5 layers.")
	}
	config.Layers = nil
	seen := map[string]bool{}
	for _, arn := range arns {
		layer := arn[:strings.LastIndex(arn, ":")]
		if seen[layer] {
			return invalid("Two different versions of the same layer are not allowed to be referenced in the same function.")
		}
		if strings.HasPrefix(arn, f.ARN("lambda", "layer:")) && f.layers[arn] == nil {
			return invalid("Layer version %s does not exist.", arn)
		}
		seen[layer] = true
		config.Layers = append(config.Layers, types.Layer{Arn: &arn})
	}
	return nil
}
