package fakedocumentdb

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

var errNoSubnetGroup = &types.DBSubnetGroupNotFoundFault{Message: new("DBSubnetGroup not found.")}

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
	name := key(in.DBSubnetGroupName)
	if f.subnetGroups[name] != nil {
		return nil, &types.DBSubnetGroupAlreadyExistsFault{Message: new("The DB subnet group already exists.")}
	}
	group := &types.DBSubnetGroup{
		DBSubnetGroupName: &name, DBSubnetGroupDescription: in.DBSubnetGroupDescription, SubnetGroupStatus: new("Complete"),
	}
	if err := setSubnets(group, in.SubnetIds); err != nil {
		return nil, err
	}
	f.subnetGroups[name], group.DBSubnetGroupArn = group, f.register("subgrp", name, in.Tags)
	return &rds.CreateDBSubnetGroupOutput{DBSubnetGroup: group}, nil
}

// DescribeDBSubnetGroups answers the operation.
func (f *Fake) DescribeDBSubnetGroups(
	_ context.Context, in *rds.DescribeDBSubnetGroupsInput,
) (*rds.DescribeDBSubnetGroupsOutput, error) {
	groups, err := describe(f, f.subnetGroups, in.DBSubnetGroupName, nil, errNoSubnetGroup)
	return &rds.DescribeDBSubnetGroupsOutput{DBSubnetGroups: groups}, err
}

// ModifyDBSubnetGroup answers the operation.
func (f *Fake) ModifyDBSubnetGroup(
	_ context.Context, in *rds.ModifyDBSubnetGroupInput,
) (*rds.ModifyDBSubnetGroupOutput, error) {
	group, err := find(f, f.subnetGroups, in.DBSubnetGroupName, errNoSubnetGroup)
	if err == nil {
		err = setSubnets(group, in.SubnetIds)
	}
	if err != nil {
		return nil, err
	}
	set(&group.DBSubnetGroupDescription, in.DBSubnetGroupDescription)
	return &rds.ModifyDBSubnetGroupOutput{DBSubnetGroup: group}, nil
}

// DeleteDBSubnetGroup answers the operation.
func (f *Fake) DeleteDBSubnetGroup(
	_ context.Context, in *rds.DeleteDBSubnetGroupInput,
) (*rds.DeleteDBSubnetGroupOutput, error) {
	if _, err := find(f, f.subnetGroups, in.DBSubnetGroupName, errNoSubnetGroup); err != nil {
		return nil, err
	}
	// API reference, DeleteDBSubnetGroup: a group that is in use stays.
	for _, c := range f.clusters {
		if *c.DBSubnetGroup == key(in.DBSubnetGroupName) {
			return nil, &types.InvalidDBSubnetGroupStateFault{Message: new("A database is still using the group.")}
		}
	}
	delete(f.subnetGroups, key(in.DBSubnetGroupName))
	return &rds.DeleteDBSubnetGroupOutput{}, nil
}
