package inventory

import (
	"context"
	"fmt"

	sdk "github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// listAssociations asks for load balancers, user pools and REST APIs. Each further type needs rights of its own.
func listAssociations(ctx context.Context, c *call) (all []parts.Listed, err error) {
	c.Parent = string(types.ScopeRegional)
	acls, err := listEachWebACL(ctx, c)
	for _, acl := range acls {
		arn := fmt.Sprintf("arn:%s:wafv2:%s:%s:regional/webacl/%s/%s",
			c.Partition, c.Region, c.Account, acl.Fields["spec.name"], acl.Fields["status.id"])
		for _, kind := range []types.ResourceType{
			types.ResourceTypeApplicationLoadBalancer, types.ResourceTypeCognitioUserPool, types.ResourceTypeApiGateway,
		} {
			input := &sdk.ListResourcesForWebACLInput{WebACLArn: &arn, ResourceType: kind}
			page, err := c.Client.ListResourcesForWebACL(ctx, input)
			if err != nil {
				return nil, err
			}
			for _, resource := range page.ResourceArns {
				fields := map[parts.Path]string{"spec.resourceARN": resource, "spec.webACLARN": arn}
				all = append(all, parts.Listed{Fields: fields, ManagedBy: acl.ManagedBy})
			}
		}
	}
	return all, err
}
