package inventory

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// judgeKey asks who manages a key, which the list does not say. The tags of one of AWS's cannot be read.
// A failure is left for the key's own read to report.
func judgeKey(ctx context.Context, c *call, key types.KeyListEntry, listed *parts.Listed) {
	described, err := c.Client.DescribeKey(ctx, &sdk.DescribeKeyInput{KeyId: key.KeyId})
	if err == nil && convert.Value(described.KeyMetadata).KeyManager == types.KeyManagerTypeAws {
		listed.Unfit = "it is an AWS managed key"
	}
}

func judgeAlias(_ context.Context, _ *call, alias types.AliasListEntry, listed *parts.Listed) {
	if strings.HasPrefix(convert.Value(alias.AliasName), "alias/aws/") {
		listed.Unfit = "it is reserved for AWS"
	}
}

// judgeGrant passes over the grants that a service makes to use a key for one of its resources, and retires with that.
func judgeGrant(_ context.Context, _ *call, grant types.GrantListEntry, listed *parts.Listed) {
	if grantee := convert.Value(grant.GranteePrincipal); !strings.HasPrefix(grantee, "arn:") &&
		(grantee == "" || strings.Contains(grantee, ".amazonaws.com") || strings.Contains(grantee, ":")) {
		listed.Unfit = "its grantee is an AWS service"
	}
}
