package eventsourcemapping

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/services/lambda/internal/functions"
)

var sameFunction = functions.Same

// findByOwnerTag narrows the list by the source, which cannot change, and not by the function, which can.
func findByOwnerTag(ctx context.Context, c *call) error {
	pages := sdk.NewListEventSourceMappingsPaginator(c.Client, &sdk.ListEventSourceMappingsInput{EventSourceArn: c.Spec.EventSourceARN})
	owned, err := functions.Owned(ctx, c.Client, c.Owner, pages,
		func(page *sdk.ListEventSourceMappingsOutput) []types.EventSourceMappingConfiguration {
			return page.EventSourceMappings
		},
		func(m types.EventSourceMappingConfiguration) *string { return m.EventSourceMappingArn })
	if err == nil {
		c.Status.UUID = owned.UUID
	}
	return err
}
