package inventory

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func judgeSecret(_ context.Context, c *call, secret types.SecretListEntry, listed *parts.Listed) {
	// Both sorts carry a copy of the tags of what they belong to.
	if service := convert.Value(secret.OwningService); service != "" {
		listed.Unfit = "it belongs to the AWS service " + service
	} else if primary := convert.Value(secret.PrimaryRegion); primary != "" && primary != c.Region {
		listed.Unfit = "it is a replica of a secret in " + primary
	}
}
