// Package groups looks security groups up by name, which AWS's own calls do only in the default VPC.
package groups

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// Named returns the id of a VPC's group; nil if none has the name.
func Named(ctx context.Context, client *sdk.Client, vpcID *string, name string) (*string, error) {
	pages := sdk.NewDescribeSecurityGroupsPaginator(client, &sdk.DescribeSecurityGroupsInput{Filters: []types.Filter{
		{Name: new("vpc-id"), Values: []string{convert.Value(vpcID)}},
		{Name: new("group-name"), Values: []string{name}},
	}})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, group := range page.SecurityGroups {
			if convert.Value(group.GroupName) == name { // A filter takes * for a wildcard.
				return group.GroupId, nil
			}
		}
	}
	return nil, nil
}
