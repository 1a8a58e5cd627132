package fakememorydb

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/test/harness/fake"
)

var (
	errNoSubnetGroup    = &types.SubnetGroupNotFoundFault{Message: new("Subnet group not found")}
	errNoParameterGroup = &types.ParameterGroupNotFoundFault{Message: new("Parameter group not found")}
)

// Assumed: subnets come back in another order.
func subnets(ids []string) (all []types.Subnet) {
	for _, id := range slices.Backward(ids) {
		all = append(all, types.Subnet{Identifier: &id})
	}
	return all
}

// usedBy reports whether a cluster names something.
func (f *Fake) usedBy(name *string, field func(*types.Cluster) *string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(f.clusters)), func(c *types.Cluster) bool {
		return key(field(c)) == key(name)
	})
}

// CreateSubnetGroup answers the operation.
func (f *Fake) CreateSubnetGroup(
	_ context.Context, in *memorydb.CreateSubnetGroupInput,
) (*memorydb.CreateSubnetGroupOutput, error) {
	name := key(in.SubnetGroupName)
	if f.subnetGroups[name] != nil {
		return nil, &types.SubnetGroupAlreadyExistsFault{Message: new("Subnet group already exists")}
	}
	f.subnetGroups[name] = &types.SubnetGroup{
		Name: &name, Description: in.Description, Subnets: subnets(in.SubnetIds),
		ARN: f.register(f.ARN("memorydb", "subnetgroup/"+name), in.Tags, nil),
	}
	return &memorydb.CreateSubnetGroupOutput{SubnetGroup: f.subnetGroups[name]}, nil
}

// DescribeSubnetGroups answers the operation.
func (f *Fake) DescribeSubnetGroups(
	_ context.Context, in *memorydb.DescribeSubnetGroupsInput,
) (*memorydb.DescribeSubnetGroupsOutput, error) {
	groups, err := describe(f, f.subnetGroups, in.SubnetGroupName, errNoSubnetGroup)
	return &memorydb.DescribeSubnetGroupsOutput{SubnetGroups: groups}, err
}

// UpdateSubnetGroup answers the operation.
func (f *Fake) UpdateSubnetGroup(
	_ context.Context, in *memorydb.UpdateSubnetGroupInput,
) (*memorydb.UpdateSubnetGroupOutput, error) {
	group, err := find(f, f.subnetGroups, in.SubnetGroupName, errNoSubnetGroup)
	if err != nil {
		return nil, err
	}
	if set(&group.Description, in.Description); in.SubnetIds != nil {
		group.Subnets = subnets(in.SubnetIds)
	}
	return &memorydb.UpdateSubnetGroupOutput{SubnetGroup: group}, nil
}

// DeleteSubnetGroup answers the operation.
func (f *Fake) DeleteSubnetGroup(
	_ context.Context, in *memorydb.DeleteSubnetGroupInput,
) (*memorydb.DeleteSubnetGroupOutput, error) {
	group, err := find(f, f.subnetGroups, in.SubnetGroupName, errNoSubnetGroup)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteSubnetGroup: one that a cluster uses stays.
	if f.usedBy(group.Name, func(c *types.Cluster) *string { return c.SubnetGroupName }) {
		return nil, &types.SubnetGroupInUseFault{Message: new("The subnet group is in use")}
	}
	delete(f.subnetGroups, *group.Name)
	return &memorydb.DeleteSubnetGroupOutput{SubnetGroup: group}, nil
}

// Assumed: some of the parameters, with their defaults.
var defaults = map[string]string{
	"activedefrag": "no", "maxmemory-policy": "noeviction", "search-enabled": "no", "tcp-keepalive": "300", "timeout": "0",
}

// CreateParameterGroup answers the operation.
func (f *Fake) CreateParameterGroup(
	_ context.Context, in *memorydb.CreateParameterGroupInput,
) (*memorydb.CreateParameterGroupOutput, error) {
	name := key(in.ParameterGroupName)
	if f.parameterGroups[name] != nil {
		return nil, &types.ParameterGroupAlreadyExistsFault{Message: new("Parameter group already exists")}
	}
	f.parameters[name], f.parameterGroups[name] = map[string]string{}, &types.ParameterGroup{
		Name: &name, Description: in.Description, Family: lower(in.Family),
		ARN: f.register(f.ARN("memorydb", "parametergroup/"+name), in.Tags, nil),
	}
	return &memorydb.CreateParameterGroupOutput{ParameterGroup: f.parameterGroups[name]}, nil
}

// DescribeParameterGroups answers the operation.
func (f *Fake) DescribeParameterGroups(
	_ context.Context, in *memorydb.DescribeParameterGroupsInput,
) (*memorydb.DescribeParameterGroupsOutput, error) {
	groups, err := describe(f, f.parameterGroups, in.ParameterGroupName, errNoParameterGroup)
	return &memorydb.DescribeParameterGroupsOutput{ParameterGroups: groups}, err
}

// DescribeParameters answers the operation.
// API reference, DescribeParameters: all are listed, in pages, and nothing tells one that was set from a default.
func (f *Fake) DescribeParameters(
	_ context.Context, in *memorydb.DescribeParametersInput,
) (*memorydb.DescribeParametersOutput, error) {
	_, err := find(f, f.parameterGroups, in.ParameterGroupName, errNoParameterGroup)
	names, next := fake.Page(slices.Sorted(maps.Keys(defaults)), in.NextToken, 3)
	out := &memorydb.DescribeParametersOutput{NextToken: next}
	for _, name := range names {
		value := cmp.Or(f.parameters[key(in.ParameterGroupName)][name], defaults[name])
		out.Parameters = append(out.Parameters, types.Parameter{Name: &name, Value: &value})
	}
	return out, err
}

// UpdateParameterGroup answers the operation.
func (f *Fake) UpdateParameterGroup(
	_ context.Context, in *memorydb.UpdateParameterGroupInput,
) (*memorydb.UpdateParameterGroupOutput, error) {
	group, err := find(f, f.parameterGroups, in.ParameterGroupName, errNoParameterGroup)
	if err != nil {
		return nil, err
	}
	used := f.usedBy(group.Name, func(c *types.Cluster) *string { return c.ParameterGroupName })
	for _, parameter := range in.ParameterNameValues {
		switch name := *parameter.ParameterName; {
		case defaults[name] == "":
			return nil, badValue("Could not find parameter with name: " + name)
		// Reported in aws-controllers-k8s/community#2405: this one cannot change for a cluster that exists.
		case name == "search-enabled" && used:
			return nil, badValue("search-enabled cannot be modified while the group is in use")
		}
	}
	for _, parameter := range in.ParameterNameValues {
		f.parameters[*group.Name][*parameter.ParameterName] = *parameter.ParameterValue
	}
	return &memorydb.UpdateParameterGroupOutput{ParameterGroup: group}, nil
}

// ResetParameterGroup answers the operation.
func (f *Fake) ResetParameterGroup(
	_ context.Context, in *memorydb.ResetParameterGroupInput,
) (*memorydb.ResetParameterGroupOutput, error) {
	group, err := find(f, f.parameterGroups, in.ParameterGroupName, errNoParameterGroup)
	if err != nil {
		return nil, err
	}
	// API reference, ResetParameterGroup: it takes either all parameters or some names.
	if in.AllParameters == (len(in.ParameterNames) > 0) {
		return nil, badCombination("Give either AllParameters or ParameterNames")
	}
	maps.DeleteFunc(f.parameters[*group.Name], func(name, _ string) bool {
		return in.AllParameters || slices.Contains(in.ParameterNames, name)
	})
	return &memorydb.ResetParameterGroupOutput{ParameterGroup: group}, nil
}

// DeleteParameterGroup answers the operation.
func (f *Fake) DeleteParameterGroup(
	_ context.Context, in *memorydb.DeleteParameterGroupInput,
) (*memorydb.DeleteParameterGroupOutput, error) {
	group, err := find(f, f.parameterGroups, in.ParameterGroupName, errNoParameterGroup)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteParameterGroup: one that a cluster uses stays.
	if f.usedBy(group.Name, func(c *types.Cluster) *string { return c.ParameterGroupName }) {
		return nil, &types.InvalidParameterGroupStateFault{Message: new("The parameter group is in use")}
	}
	delete(f.parameterGroups, *group.Name)
	return &memorydb.DeleteParameterGroupOutput{ParameterGroup: group}, nil
}
