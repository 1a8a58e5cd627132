package database

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// IsAliasOf reports whether an alias names the key with an ARN.
func IsAliasOf(ctx context.Context, config aws.Config, alias, arn *string) (bool, error) {
	key, err := kms.NewFromConfig(config).DescribeKey(ctx, &kms.DescribeKeyInput{KeyId: alias})
	return err == nil && convert.OneOf(convert.Value(key.KeyMetadata).Arn, aws.ToString(arn)), err
}
