package fakerds

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

func (f *Fake) subnetGroup(name *string) (*types.DBSubnetGroup, error) {
	f.catchUp()
	if group := f.subnetGroups[key(name)]; group != nil {
		return group, nil
	}
	return nil, &types.DBSubnetGroupNotFoundFault{Message: new("DBSubnetGroup '" + aws.ToString(name) + "' not found.")}
}

// API reference, CreateDBInstance: a subnet group must exist.
func (f *Fake) checkSubnetGroup(name *string) (err error) {
	if name != nil && *name != "default" {
		_, err = f.subnetGroup(name)
	}
	return err
}

// API reference, ModifyDBSubnetGroup: a group spans two zones. The fake takes each subnet to be in one of its own.
func setSubnets(group *types.DBSubnetGroup, ids []string) error {
	if len(ids) < 2 {
		return &types.DBSubnetGroupDoesNotCoverEnoughAZs{Message: new("Add subnets to cover at least 2 AZs.")}
	}
	group.Subnets = nil
	// Assumed: they come back in another order.
	for _, id := range slices.Backward(ids) {
		group.Subnets = append(group.Subnets, types.Subnet{SubnetIdentifier: &id, SubnetStatus: new("Active")})
	}
	return nil
}

// CreateDBSubnetGroup answers the operation.
func (f *Fake) CreateDBSubnetGroup(
	_ context.Context, in *rds.CreateDBSubnetGroupInput,
) (*rds.CreateDBSubnetGroupOutput, error) {
	// Reported in crossplane-contrib/provider-aws#479: a group needs RDS's role.
	if f.LacksLinkedRole {
		return nil, badValue("Missing necessary credentials. Please check " +
			"http://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/UsingWithRDS.IAM.ServiceLinkedRoles.html")
	}
	name := key(in.DBSubnetGroupName)
	if _, err := f.subnetGroup(&name); err == nil {
		return nil, &types.DBSubnetGroupAlreadyExistsFault{Message: new("The DB subnet group already exists.")}
	}
	group := &types.DBSubnetGroup{
		DBSubnetGroupName: &name, DBSubnetGroupArn: f.arn("subgrp", name), SubnetGroupStatus: new("Complete"),
		DBSubnetGroupDescription: in.DBSubnetGroupDescription,
	}
	if err := setSubnets(group, in.SubnetIds); err != nil {
		return nil, err
	}
	f.subnetGroups[name] = group
	f.register(group.DBSubnetGroupArn, in.Tags)
	return &rds.CreateDBSubnetGroupOutput{DBSubnetGroup: group}, nil
}

// DescribeDBSubnetGroups answers the operation.
func (f *Fake) DescribeDBSubnetGroups(
	_ context.Context, in *rds.DescribeDBSubnetGroupsInput,
) (*rds.DescribeDBSubnetGroupsOutput, error) {
	if _, err := f.subnetGroup(in.DBSubnetGroupName); err != nil && in.DBSubnetGroupName != nil {
		return nil, err
	}
	out := &rds.DescribeDBSubnetGroupsOutput{DBSubnetGroups: []types.DBSubnetGroup{}}
	for _, group := range listed(f.subnetGroups, in.DBSubnetGroupName, nil, "") {
		out.DBSubnetGroups = append(out.DBSubnetGroups, *group)
	}
	return out, nil
}

// ModifyDBSubnetGroup answers the operation.
func (f *Fake) ModifyDBSubnetGroup(
	_ context.Context, in *rds.ModifyDBSubnetGroupInput,
) (*rds.ModifyDBSubnetGroupOutput, error) {
	group, err := f.subnetGroup(in.DBSubnetGroupName)
	if err == nil {
		err = setSubnets(group, in.SubnetIds)
	}
	if err != nil {
		return nil, err
	}
	group.DBSubnetGroupDescription = cmp.Or(in.DBSubnetGroupDescription, group.DBSubnetGroupDescription)
	return &rds.ModifyDBSubnetGroupOutput{DBSubnetGroup: group}, nil
}

// DeleteDBSubnetGroup answers the operation.
func (f *Fake) DeleteDBSubnetGroup(
	_ context.Context, in *rds.DeleteDBSubnetGroupInput,
) (*rds.DeleteDBSubnetGroupOutput, error) {
	if _, err := f.subnetGroup(in.DBSubnetGroupName); err != nil {
		return nil, err
	}
	name := key(in.DBSubnetGroupName)
	// Reported in aws-controllers-k8s/community#1151: a group that a database uses stays.
	if len(f.instancesWhere(func(db *instance) bool { return *db.subnetGroup == name })) > 0 ||
		slices.ContainsFunc(listed(f.clusters, nil, nil, ""), func(c *cluster) bool { return *c.subnetGroup == name }) {
		return nil, &types.InvalidDBSubnetGroupStateFault{Message: new("At least one database is still using the group.")}
	}
	delete(f.subnetGroups, name)
	return &rds.DeleteDBSubnetGroupOutput{}, nil
}
