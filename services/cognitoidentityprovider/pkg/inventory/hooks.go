package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// listDomains asks each pool for its two domains, since nothing lists them.
func listDomains(ctx context.Context, c *call) ([]parts.Listed, error) {
	pools, err := listEachUserPool(ctx, c)
	var domains []parts.Listed
	for _, pool := range pools {
		id := pool.Fields["status.id"]
		described, err := c.Client.DescribeUserPool(ctx, &sdk.DescribeUserPoolInput{UserPoolId: &id})
		if parts.HasCode(err, "ResourceNotFoundException") {
			continue
		} else if err != nil {
			return nil, err
		}
		found := convert.Value(described.UserPool)
		for _, domain := range []*string{found.Domain, found.CustomDomain} {
			if convert.Value(domain) != "" {
				fields := map[parts.Path]string{"spec.userPoolID": id, "spec.domain": *domain}
				domains = append(domains, parts.Listed{Fields: fields})
			}
		}
	}
	return domains, err
}
