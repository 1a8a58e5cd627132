package vpcorigin

import (
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// passOverShared keeps a search from failing on an origin that another account shares, whose tags cannot be read.
func passOverShared(c *call, _ *sdk.ListTagsForResourceInput) error {
	if c.ARN != "" && !strings.Contains(c.ARN, ":"+c.Account+":") {
		return &types.EntityNotFound{Message: new(c.ARN + " is not in the account " + c.Account)}
	}
	return nil
}

// awaitDeployment also keeps the delete from being repeated, since an origin that is going is Deploying too.
func awaitDeployment(c *call, _ *sdk.DeleteVpcOriginInput) error {
	if convert.Value(c.Status.Status) == "Deploying" {
		return parts.Waitf("CloudFront is deploying a change to the origin, or its deletion")
	}
	return nil
}
