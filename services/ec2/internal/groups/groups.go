// Package groups looks security groups up by name, which AWS's own calls do only in the default VPC.
package groups

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Named returns the id of a VPC's group; nil if none has the name.
func Named(ctx context.Context, client *sdk.Client, vpcID *string, name string) (*string, error) {
	id, err := parts.Cached(ctx, "the security group of "+convert.Value(vpcID)+" named "+name, func() (string, error) { return lookUp(ctx, client, vpcID, name) })
	return convert.NonZero(id), err
}

func lookUp(ctx context.Context, client *sdk.Client, vpcID *string, name string) (string, error) {
	pages := sdk.NewDescribeSecurityGroupsPaginator(client, &sdk.DescribeSecurityGroupsInput{Filters: []types.Filter{
		{Name: new("vpc-id"), Values: []string{convert.Value(vpcID)}},
		{Name: new("group-name"), Values: []string{name}},
	}})
	found, err := convert.All(ctx, pages, func(page *sdk.DescribeSecurityGroupsOutput) []types.SecurityGroup { return page.SecurityGroups })
	// A filter takes * for a wildcard.
	found = convert.Where(found, func(group types.SecurityGroup) bool { return convert.OneOf(group.GroupName, name) })
	return convert.Value(convert.Value(convert.Head(found)).GroupId), err
}
