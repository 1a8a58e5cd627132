// Package kmskey tells whether spec names the KMS key that a resource reports by its ARN.
package kmskey

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Same reports whether an id, an ARN or an alias names the reported key. An alias is looked up in config's region.
// The hook makes the input, since the IAM policies are generated from the operations that a service's own code names.
func Same(ctx context.Context, config aws.Config, input kms.DescribeKeyInput, reported string) (bool, error) {
	key := aws.ToString(input.KeyId)
	if !diff.IsKeyAlias(key) {
		return isKey(reported, key), nil
	}
	arn, err := parts.Cached(ctx, "the key "+key+" in "+config.Region, func() (string, error) {
		output, err := kms.NewFromConfig(config).DescribeKey(ctx, &input)
		if err != nil || output.KeyMetadata == nil {
			return "", cmp.Or(err, parts.ErrEmptyReply)
		}
		return aws.ToString(output.KeyMetadata.Arn), nil
	})
	if err != nil {
		return false, fmt.Errorf("looking up the key %s: %w", key, err)
	}
	return isKey(arn, reported), nil
}

func isKey(arn, idOrARN string) bool {
	return arn == idOrARN || strings.HasSuffix(arn, ":key/"+idOrARN)
}
