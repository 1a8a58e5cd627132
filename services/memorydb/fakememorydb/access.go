package fakememorydb

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"
)

var (
	errNoUser = &types.UserNotFoundFault{Message: new("User not found")}
	errNoACL  = &types.ACLNotFoundFault{Message: new("ACL not found")}
)

// Assumed: an access string comes back with what it implies, that a user starts with no channel and no command.
func expanded(access *string) *string {
	if access == nil || strings.Contains(*access, "@all") {
		return access
	}
	return new(strings.Replace(*access, " +", " resetchannels -@all +", 1))
}

// API reference, Authentication: only the type and the number of passwords are shown.
func (f *Fake) setLogin(u *types.User, mode *types.AuthenticationMode) error {
	if mode == nil {
		return nil
	}
	// Assumed: passwords go with that type, and with no other.
	if (mode.Type == types.InputAuthenticationTypePassword) != (len(mode.Passwords) > 0) {
		return badCombination("Passwords are needed for the type password, and only for that")
	}
	f.Passwords[*u.Name] = mode.Passwords
	u.Authentication = &types.Authentication{
		Type: types.AuthenticationType(mode.Type), PasswordCount: new(int32(len(mode.Passwords))),
	}
	return nil
}

// Assumed: a user or an ACL that is at work takes no change.
func (f *Fake) activeUser(name *string) (*types.User, error) {
	u, err := find(f, f.users, name, errNoUser)
	if err == nil && *u.Status != "active" {
		return nil, &types.InvalidUserStateFault{Message: new("The user is " + *u.Status)}
	}
	return u, err
}

func (f *Fake) activeACL(name *string) (*types.ACL, error) {
	acl, err := find(f, f.acls, name, errNoACL)
	if err == nil && *acl.Status != "active" {
		return nil, &types.InvalidACLStateFault{Message: new("The ACL is " + *acl.Status)}
	}
	return acl, err
}

// CreateUser answers the operation.
func (f *Fake) CreateUser(_ context.Context, in *memorydb.CreateUserInput) (*memorydb.CreateUserOutput, error) {
	if _, err := find(f, f.users, in.UserName, errNoUser); err == nil {
		return nil, &types.UserAlreadyExistsFault{Message: new("User already exists")}
	}
	u := &types.User{Name: lower(in.UserName), AccessString: expanded(in.AccessString), Status: new("active")}
	if err := f.setLogin(u, in.AuthenticationMode); err != nil {
		return nil, err
	}
	f.users[*u.Name], u.ARN = u, f.register(f.ARN("memorydb", "user/"+*u.Name), in.Tags, &u.Status)
	return &memorydb.CreateUserOutput{User: u}, nil
}

// DescribeUsers answers the operation.
func (f *Fake) DescribeUsers(
	_ context.Context, in *memorydb.DescribeUsersInput,
) (*memorydb.DescribeUsersOutput, error) {
	users, err := describe(f, f.users, in.UserName, errNoUser)
	return &memorydb.DescribeUsersOutput{Users: users}, err
}

// UpdateUser answers the operation.
func (f *Fake) UpdateUser(_ context.Context, in *memorydb.UpdateUserInput) (*memorydb.UpdateUserOutput, error) {
	u, err := f.activeUser(in.UserName)
	if err == nil {
		err = f.setLogin(u, in.AuthenticationMode)
	}
	if err != nil {
		return nil, err
	}
	f.work(&u.Status, "modifying", accessTime, func() { set(&u.AccessString, expanded(in.AccessString)) })
	return &memorydb.UpdateUserOutput{User: u}, nil
}

// DeleteUser answers the operation.
func (f *Fake) DeleteUser(_ context.Context, in *memorydb.DeleteUserInput) (*memorydb.DeleteUserOutput, error) {
	u, err := f.activeUser(in.UserName)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteUser: the user leaves all ACLs.
	for _, acl := range f.acls {
		acl.UserNames = changed(acl.UserNames, nil, []string{*u.Name})
	}
	f.work(&u.Status, "deleting", accessTime, func() { delete(f.users, *u.Name) })
	return &memorydb.DeleteUserOutput{User: u}, nil
}

// Assumed: an ACL's users come back sorted.
func changed(names, add, remove []string) []string {
	var all []string
	for _, name := range slices.Concat(names, add) {
		if !slices.Contains(remove, key(&name)) {
			all = append(all, key(&name))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// API reference, UpdateACL: a user must exist. CreateACL lists the same error.
func (f *Fake) checkUsers(names []string) error {
	if slices.ContainsFunc(names, func(name string) bool { return f.users[key(&name)] == nil }) {
		return errNoUser
	}
	return nil
}

// CreateACL answers the operation.
func (f *Fake) CreateACL(_ context.Context, in *memorydb.CreateACLInput) (*memorydb.CreateACLOutput, error) {
	if _, err := find(f, f.acls, in.ACLName, errNoACL); err == nil {
		return nil, &types.ACLAlreadyExistsFault{Message: new("ACL already exists")}
	}
	if err := f.checkUsers(in.UserNames); err != nil {
		return nil, err
	}
	acl := &types.ACL{Name: lower(in.ACLName), UserNames: changed(nil, in.UserNames, nil), Status: new("active")}
	f.acls[*acl.Name], acl.ARN = acl, f.register(f.ARN("memorydb", "acl/"+*acl.Name), in.Tags, &acl.Status)
	f.work(&acl.Status, "creating", accessTime, func() {})
	return &memorydb.CreateACLOutput{ACL: acl}, nil
}

// DescribeACLs answers the operation.
func (f *Fake) DescribeACLs(_ context.Context, in *memorydb.DescribeACLsInput) (*memorydb.DescribeACLsOutput, error) {
	acls, err := describe(f, f.acls, in.ACLName, errNoACL)
	return &memorydb.DescribeACLsOutput{ACLs: acls}, err
}

// UpdateACL answers the operation.
func (f *Fake) UpdateACL(_ context.Context, in *memorydb.UpdateACLInput) (*memorydb.UpdateACLOutput, error) {
	acl, err := f.activeACL(in.ACLName)
	if err := cmp.Or(err, f.checkUsers(in.UserNamesToAdd)); err != nil {
		return nil, err
	}
	acl.PendingChanges = &types.ACLPendingChanges{
		UserNamesToAdd: in.UserNamesToAdd, UserNamesToRemove: in.UserNamesToRemove,
	}
	f.work(&acl.Status, "modifying", accessTime, func() {
		acl.UserNames, acl.PendingChanges = changed(acl.UserNames, in.UserNamesToAdd, in.UserNamesToRemove), nil
	})
	return &memorydb.UpdateACLOutput{ACL: acl}, nil
}

// DeleteACL answers the operation.
func (f *Fake) DeleteACL(_ context.Context, in *memorydb.DeleteACLInput) (*memorydb.DeleteACLOutput, error) {
	acl, err := f.activeACL(in.ACLName)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteACL: one that a cluster uses stays.
	if f.usedBy(acl.Name, func(c *types.Cluster) *string { return c.ACLName }) {
		return nil, &types.InvalidACLStateFault{Message: new("The ACL is associated with a cluster")}
	}
	f.work(&acl.Status, "deleting", accessTime, func() { delete(f.acls, *acl.Name) })
	return &memorydb.DeleteACLOutput{ACL: acl}, nil
}
