package table

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// recognizeKey is apart from the table's read, so that a fault in KMS holds up only the encryption.
func recognizeKey(ctx context.Context, c *call) error {
	return respellKey(ctx, c, c.Region, convert.Value(c.Desired.SSESpecification).KMSMasterKeyID, c.Observed.SSESpecification.KMSMasterKeyID)
}

// respellKey replaces the ARN that AWS reports by spec's id or alias, if that names the same key.
func respellKey(ctx context.Context, c *call, region string, want, have *string) error {
	if have == nil || changed(want, have) == nil {
		return nil
	}
	same := strings.HasSuffix(*have, ":key/"+*want)
	if strings.HasPrefix(*want, "alias/") || strings.Contains(*want, ":alias/") {
		arn, err := parts.Cached(ctx, "the key "+*want+" in "+region, func() (string, error) {
			client := kms.NewFromConfig(c.Config, func(o *kms.Options) { o.Region = region })
			output, err := client.DescribeKey(ctx, &kms.DescribeKeyInput{KeyId: want})
			return convert.Value(convert.Value(convert.Value(output).KeyMetadata).Arn), err
		})
		if err != nil {
			return fmt.Errorf("looking up the key %s: %w", *want, err)
		}
		same = arn == *have || strings.HasSuffix(arn, ":key/"+*have)
	}
	if same {
		*have = *want
	}
	return nil
}
