package user

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	"github.com/ackord/ackord/pkg/runtime/accessstring"
	"github.com/ackord/ackord/pkg/runtime/convert"
)

// observeAccess reports spec's access string while ElastiCache has one that stands for it: one
// with the same rules, or the one that status has paired with it, as it may have under ACK.
func observeAccess(c *call, user *types.User) error {
	status, want, have := c.Status, convert.Value(c.Desired.AccessString), convert.Value(user.AccessString)
	paired := convert.OneOf(status.LastRequestedAccessString, want) && convert.OneOf(status.ExpandedAccessString, have)
	status.LastRequestedAccessString, status.ExpandedAccessString = nil, user.AccessString
	if want != "" && (paired || accessstring.Same(want, have)) {
		status.LastRequestedAccessString, c.Observed.AccessString = &want, &want
	}
	observeLogin(c, string(convert.Value(user.Authentication).Type))
	return nil
}

// observeLogin sends again the way to log in. It cannot be read, but a user who has another shows.
func observeLogin(c *call, have string) {
	// ElastiCache is given no-password-required, and reports no-password.
	want := strings.TrimSuffix(convert.Value(convert.Value(c.Desired.AuthenticationMode).Type), "-required")
	switch {
	case have == "":
	case want != "" && want != have:
		c.Resend = append(c.Resend, specAuthenticationMode)
	case want == "" && len(c.Desired.Passwords) > 0 && have != string(types.AuthenticationTypePassword):
		c.Resend = append(c.Resend, specPasswords)
	}
}
