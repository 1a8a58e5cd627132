package memorydb_test

import (
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/services/memorydb/fakememorydb"
	"github.com/ackord/ackord/test/e2e/suite"
)

const passwords = "authenticationMode: {type_: Password, passwords: [{name: login, key: password}]}"

func wantPasswords(s *suite.Simulation, o suite.Object, want string) {
	s.T.Helper()
	s.Run(recheck)
	s.WaitReady(o)
	var got []string
	inside(s, func(f *fakememorydb.Fake) { got = f.Passwords["app"] })
	suite.Equal(s, strings.Join(got, " "), want)
}

func TestAUserLogsInAsSpecAndItsSecretSay(t *testing.T) {
	s := simulate(t)
	secret, user := applyPassword(s), named(s, "User", "app", "accessString: on ~* +get, "+passwords)
	s.WaitReady(user)
	for _, drift := range []types.AuthenticationMode{
		{Type: "iam"}, {Type: "password", Passwords: []string{"correct-horse-battery", "someone-elses-password"}},
	} {
		outside(s, (*sdk.Client).UpdateUser, sdk.UpdateUserInput{UserName: new("app"), AuthenticationMode: &drift})
		wantPasswords(s, user, "correct-horse-battery")
	}
	s.Patch(secret, "data: {password: YW5vdGhlci1wYXNzd29yZA==}")
	wantPasswords(s, user, "another-password")
	s.Edit(user, "authenticationMode: {type_: IAM, passwords: null}")
	wantPasswords(s, user, "")
	s.WantIdle()
}

func TestAnACLHasOnlyTheUsersOfItsSpec(t *testing.T) {
	s := simulate(t)
	users := func() string {
		acls := outside(s, (*sdk.Client).DescribeACLs, sdk.DescribeACLsInput{ACLName: new("staff")}).ACLs
		return strings.Join(acls[0].UserNames, " ")
	}
	user := named(s, "User", "app", "accessString: on ~* +get, authenticationMode: {type_: iam}")
	acl := named(s, "ACL", "staff", "userNames: [app]")
	s.WaitReady(user, acl)

	// A user that is made again has left the ACL.
	outside(s, (*sdk.Client).DeleteUser, sdk.DeleteUserInput{UserName: new("app")})
	settle(s, user, acl)
	suite.Equal(s, users(), "app")

	// A name that is mistyped keeps nobody in.
	s.Patch(acl, "spec: {userNames: [nobody]}")
	s.Run(recheck)
	s.WaitNotReady(acl, "", "UserNotFoundFault")
	suite.Equal(s, users(), "")

	s.Edit(acl, "userNames: null")
	outside(s, (*sdk.Client).UpdateACL, sdk.UpdateACLInput{ACLName: new("staff"), UserNamesToAdd: []string{"app"}})
	settle(s, acl)
	suite.Equal(s, users(), "")
}
