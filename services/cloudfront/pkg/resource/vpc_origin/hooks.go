package vpcorigin

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/cloudfront/internal/listing"
)

func findByOwnerTag(ctx context.Context, c *call) (err error) {
	c.Status.ID, err = listing.Owned(ctx, c, listing.VPCOrigins, listTagsForResource)
	return err
}

// awaitDeployment also keeps the delete from being repeated, since an origin that is going is Deploying too.
func awaitDeployment(c *call, _ *sdk.DeleteVpcOriginInput) error {
	if convert.Value(c.Status.Status) == "Deploying" {
		return parts.Waitf("CloudFront is deploying a change to the origin, or its deletion")
	}
	return nil
}
