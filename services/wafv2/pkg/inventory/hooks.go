package inventory

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/wafv2/internal/scope"
)

// summary is what WAF's lists say of an item, whatever its kind.
type summary interface {
	types.IPSetSummary | types.RuleGroupSummary | types.WebACLSummary
}

// pager returns the page at a marker, and the next marker.
type pager[S summary] func(in types.Scope, marker *string) ([]S, *string, error)

// inScopes lists each scope that the region has.
func inScopes[S summary](c *call, page pager[S]) (all []parts.Listed, err error) {
	scopes := []types.Scope{types.ScopeRegional}
	if c.Region == scope.Home {
		scopes = append(scopes, types.ScopeCloudfront)
	}
	for _, in := range scopes {
		for marker, more := (*string)(nil), true; more; {
			var items []S
			if items, marker, err = page(in, marker); err != nil {
				return nil, err
			}
			// WAF gives a marker with the last items too.
			more = len(items) > 0 && convert.Value(marker) != ""
			for _, item := range items {
				all = append(all, listedOf(types.WebACLSummary(item), in))
			}
		}
	}
	return all, nil
}

func listedOf(item types.WebACLSummary, in types.Scope) parts.Listed {
	name := convert.Value(item.Name)
	listed := parts.Listed{Fields: map[parts.Path]string{
		"spec.name": name, "spec.scope": string(in), parts.PathARN: convert.Value(item.ARN),
	}}
	if strings.HasPrefix(name, "FMManaged") {
		listed.ManagedBy = "Firewall Manager"
	}
	return listed
}

func listIPSets(ctx context.Context, c *call) ([]parts.Listed, error) {
	return inScopes(c, func(in types.Scope, marker *string) ([]types.IPSetSummary, *string, error) {
		page, err := c.Client.ListIPSets(ctx, &sdk.ListIPSetsInput{Scope: in, NextMarker: marker})
		return convert.Value(page).IPSets, convert.Value(page).NextMarker, err
	})
}

func listRuleGroups(ctx context.Context, c *call) ([]parts.Listed, error) {
	return inScopes(c, func(in types.Scope, marker *string) ([]types.RuleGroupSummary, *string, error) {
		page, err := c.Client.ListRuleGroups(ctx, &sdk.ListRuleGroupsInput{Scope: in, NextMarker: marker})
		return convert.Value(page).RuleGroups, convert.Value(page).NextMarker, err
	})
}

func listWebACLs(ctx context.Context, c *call) ([]parts.Listed, error) {
	return inScopes(c, func(in types.Scope, marker *string) ([]types.WebACLSummary, *string, error) {
		page, err := c.Client.ListWebACLs(ctx, &sdk.ListWebACLsInput{Scope: in, NextMarker: marker})
		return convert.Value(page).WebACLs, convert.Value(page).NextMarker, err
	})
}

// listAssociations asks for load balancers, user pools and REST APIs. Each further type needs rights of its own.
func listAssociations(ctx context.Context, c *call) (all []parts.Listed, err error) {
	acls, err := listWebACLs(ctx, c)
	regional := convert.Where(acls, func(acl parts.Listed) bool { return acl.Fields["spec.scope"] == "REGIONAL" })
	for _, acl := range regional {
		arn := acl.Fields[parts.PathARN]
		for _, kind := range []types.ResourceType{
			types.ResourceTypeApplicationLoadBalancer, types.ResourceTypeCognitioUserPool, types.ResourceTypeApiGateway,
		} {
			page, err := c.Client.ListResourcesForWebACL(
				ctx,
				&sdk.ListResourcesForWebACLInput{WebACLArn: &arn, ResourceType: kind},
			)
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
