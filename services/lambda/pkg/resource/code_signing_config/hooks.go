package codesigningconfig

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/services/lambda/internal/functions"
)

func findByOwnerTag(ctx context.Context, c *call) error {
	var configs []types.CodeSigningConfig
	for pages := sdk.NewListCodeSigningConfigsPaginator(c.Client, &sdk.ListCodeSigningConfigsInput{}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		configs = append(configs, page.CodeSigningConfigs...)
	}
	owned, err := functions.Owned(ctx, c.Client, c.Owner, configs, func(config types.CodeSigningConfig) *string { return config.CodeSigningConfigArn })
	if err == nil {
		c.ARN = *owned.CodeSigningConfigArn
	}
	return err
}
