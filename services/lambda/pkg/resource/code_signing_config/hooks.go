package codesigningconfig

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/services/lambda/internal/functions"
)

func findByOwnerTag(ctx context.Context, c *call) error {
	owned, err := functions.Owned(ctx, c.Client, c.Owner, sdk.NewListCodeSigningConfigsPaginator(c.Client, &sdk.ListCodeSigningConfigsInput{}),
		func(page *sdk.ListCodeSigningConfigsOutput) []types.CodeSigningConfig { return page.CodeSigningConfigs },
		func(config types.CodeSigningConfig) *string { return config.CodeSigningConfigArn })
	if err == nil {
		c.ARN = *owned.CodeSigningConfigArn
	}
	return err
}
