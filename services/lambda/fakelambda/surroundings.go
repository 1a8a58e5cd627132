package fakelambda

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
)

func (f *Fake) lacks(name *string) bool { return f.Missing != "" && name != nil && *name == f.Missing }

const accessDenied = "AccessDeniedException"

func (f *Fake) denies(key *string) bool { return key != nil && *key == f.DeniedKey }

func (f *Fake) requirePackage(code types.FunctionCode) error {
	switch {
	// Recorded by LocalStack, test_lambda_code_location_s3_errors: a missing object is a bad parameter.
	case f.lacks(code.S3Key):
		return invalid("Error occurred while GetObject. S3 Error Code: NoSuchKey. " +
			"S3 Error Message: The specified key does not exist.")
	// Reported in aws/aws-cdk#24648: so is a missing image.
	case f.lacks(code.ImageUri):
		return invalid("Source image %s does not exist. Provide a valid source image.", f.Missing)
	}
	return nil
}

// Reported in aws/aws-cdk#8835: a file system is refused until its mount targets are available.
func (f *Fake) requireMounts(mounts []types.FileSystemConfig) error {
	for _, mount := range mounts {
		if f.lacks(mount.Arn) {
			return invalid("EFS file system referenced by access point %s has mount targets created in all availability "+
				"zones the function will execute in, but not all are in the available life cycle state yet.", f.Missing)
		}
	}
	return nil
}

// Assumed: a missing source is refused in the words that LocalStack has for it.
func (f *Fake) requireSource(arn *string) error {
	switch {
	case !f.lacks(arn):
		return nil
	case strings.Contains(*arn, ":sqs:"):
		return invalid("Error occurred while ReceiveMessage. SQS Error Code: AWS.SimpleQueueService.NonExistentQueue.")
	}
	return invalid("Stream not found: %s", *arn)
}

// Reported in hashicorp/terraform-provider-aws#45012: each write is judged with the code or layers that are there.
func (f *Fake) checkFit(config *types.FunctionConfiguration) error {
	size := config.CodeSize
	for _, layer := range config.Layers {
		if known := f.layers[*layer.Arn]; known != nil {
			size += known.Content.CodeSize
		}
	}
	switch {
	case size > f.SizeLimit:
		return invalid("Function code combined with layers exceeds the maximum allowed size of %d bytes.", f.SizeLimit)
	// Reported in hashicorp/terraform-provider-aws#28216: so is a runtime with the architecture.
	case config.Runtime == types.RuntimeGo1x && config.Architectures[0] == types.ArchitectureArm64:
		return invalid("Runtime go1.x does not support the following architectures [arm64].")
	}
	return nil
}
