package inventory

import (
	"cmp"
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// judgeOwner passes over what another account only shares with this one.
func judgeOwner(c *call, owner *string, listed *parts.Listed) {
	if account := convert.Value(owner); account != "" && account != c.Account {
		listed.Unfit = "it belongs to the account " + account
	}
}

func judgeDefault(isDefault bool, what string, listed *parts.Listed) {
	if isDefault {
		listed.ManagedBy = "AWS, as " + what
	}
}

// makers lists the tags that a service puts on what it makes and removes by itself. The first that is there counts.
var makers = []struct{ key, who string }{
	{"eks:nodegroup-name", "the EKS node group "},
	{"aws:eks:cluster-name", "the EKS cluster "},
	{"aws:autoscaling:groupName", "the Auto Scaling group "},
	{"aws:ec2:fleet-id", "the fleet "},
	{"aws:ec2spot:fleet-request-id", "the Spot fleet "},
	{"aws:elasticmapreduce:job-flow-id", "the EMR cluster "},
	{"elbv2.k8s.aws/cluster", "the load balancer controller of the cluster "},
}

func judgeMaker(tags []types.Tag, operator *types.OperatorResponse, listed *parts.Listed) {
	for _, maker := range makers {
		if i := slices.IndexFunc(tags, func(tag types.Tag) bool { return convert.OneOf(tag.Key, maker.key) }); i >= 0 {
			listed.ManagedBy = maker.who + convert.Value(tags[i].Value)
			return
		}
	}
	if operator != nil && convert.Value(operator.Managed) {
		listed.ManagedBy = cmp.Or(convert.Value(operator.Principal), "an AWS service")
	}
}

func judgeVPC(_ context.Context, c *call, vpc types.Vpc, listed *parts.Listed) {
	judgeOwner(c, vpc.OwnerId, listed)
	judgeDefault(convert.Value(vpc.IsDefault), "the region's default VPC", listed)
}

func judgeSubnet(_ context.Context, c *call, subnet types.Subnet, listed *parts.Listed) {
	judgeOwner(c, subnet.OwnerId, listed)
	judgeDefault(convert.Value(subnet.DefaultForAz), "a zone's default subnet", listed)
}

func judgeInternetGateway(ctx context.Context, c *call, gateway types.InternetGateway, listed *parts.Listed) {
	if judgeOwner(c, gateway.OwnerId, listed); listed.Unfit != "" || len(gateway.Attachments) == 0 {
		return
	}
	byID := types.Filter{Name: new("vpc-id"), Values: []string{convert.Value(gateway.Attachments[0].VpcId)}}
	attached, err := c.Client.DescribeVpcs(ctx, &sdk.DescribeVpcsInput{Filters: []types.Filter{byID}})
	if listed.Err = err; err == nil && len(attached.Vpcs) > 0 {
		judgeDefault(convert.Value(attached.Vpcs[0].IsDefault), "the default VPC's gateway", listed)
	}
}

func judgeRouteTable(_ context.Context, c *call, table types.RouteTable, listed *parts.Listed) {
	judgeOwner(c, table.OwnerId, listed)
	isMain := func(association types.RouteTableAssociation) bool { return convert.Value(association.Main) }
	judgeDefault(slices.ContainsFunc(table.Associations, isMain), "a VPC's main route table", listed)
}

func judgeSecurityGroup(_ context.Context, c *call, group types.SecurityGroup, listed *parts.Listed) {
	judgeOwner(c, group.OwnerId, listed)
	judgeMaker(group.Tags, nil, listed)
	judgeDefault(convert.OneOf(group.GroupName, "default"), "a VPC's default security group", listed)
}

func judgeAddress(_ context.Context, _ *call, address types.Address, listed *parts.Listed) {
	if address.ServiceManaged != "" {
		listed.ManagedBy = "the AWS service " + string(address.ServiceManaged)
	}
}

// judgeDHCPOptions knows the region's default set by its values, as AWS does not mark it.
func judgeDHCPOptions(_ context.Context, c *call, options types.DhcpOptions, listed *parts.Listed) {
	judgeOwner(c, options.OwnerId, listed)
	var values []string
	for _, option := range options.DhcpConfigurations {
		for _, value := range option.Values {
			values = append(values, convert.Value(value.Value))
		}
	}
	hasDomain := slices.Contains(values, "ec2.internal") || slices.Contains(values, c.Region+".compute.internal")
	isDefault := len(options.Tags) == 0 && len(values) == 2 && hasDomain && slices.Contains(values, "AmazonProvidedDNS")
	judgeDefault(isDefault, "the region's default DHCP options", listed)
}

func judgeNetworkACL(_ context.Context, c *call, acl types.NetworkAcl, listed *parts.Listed) {
	judgeOwner(c, acl.OwnerId, listed)
	judgeDefault(convert.Value(acl.IsDefault), "a VPC's default network ACL", listed)
}

func judgePrefixList(_ context.Context, c *call, list types.ManagedPrefixList, listed *parts.Listed) {
	if judgeOwner(c, list.OwnerId, listed); strings.EqualFold(convert.Value(list.OwnerId), "AWS") {
		listed.Unfit = "it belongs to AWS"
	}
}

// judgePeeringConnection leaves a connection to the side that asked for it.
func judgePeeringConnection(_ context.Context, c *call, connection types.VpcPeeringConnection, listed *parts.Listed) {
	requester := convert.Value(connection.RequesterVpcInfo)
	if region := convert.Value(requester.Region); region != "" && region != c.Region {
		listed.Unfit = "it was requested from the region " + region
	}
	judgeOwner(c, requester.OwnerId, listed)
}

func judgeTransitGateway(_ context.Context, c *call, gateway types.TransitGateway, listed *parts.Listed) {
	judgeOwner(c, gateway.OwnerId, listed)
}

func judgeAttachment(_ context.Context, c *call, attachment types.TransitGatewayVpcAttachment, listed *parts.Listed) {
	judgeOwner(c, attachment.VpcOwnerId, listed)
}

func judgeEndpoint(_ context.Context, _ *call, endpoint types.VpcEndpoint, listed *parts.Listed) {
	if convert.Value(endpoint.RequesterManaged) {
		listed.ManagedBy = "the service " + convert.Value(endpoint.ServiceName)
	}
}

func judgeReservation(_ context.Context, c *call, reservation types.CapacityReservation, listed *parts.Listed) {
	if judgeOwner(c, reservation.OwnerId, listed); convert.Value(reservation.CapacityReservationFleetId) != "" {
		listed.ManagedBy = "the fleet " + *reservation.CapacityReservationFleetId
	}
}

func judgeLaunchTemplate(_ context.Context, _ *call, template types.LaunchTemplate, listed *parts.Listed) {
	judgeMaker(template.Tags, template.Operator, listed)
}

func judgeInstance(_ context.Context, _ *call, instance types.Instance, listed *parts.Listed) {
	judgeMaker(instance.Tags, instance.Operator, listed)
}
