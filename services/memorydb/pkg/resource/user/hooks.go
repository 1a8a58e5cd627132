package user

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/pkg/runtime/accessstring"
	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/memorydb/apis/v1alpha1"
)

func sameAccess(desired, observed string) bool { return accessstring.Same(desired, observed) }

// lowerLoginType spells the type as MemoryDB reports it. Manifests often have Password or IAM.
func lowerLoginType(spec *api.UserSpec) {
	if mode := spec.AuthenticationMode; mode != nil {
		mode.Type = convert.Ptr(mode.Type, strings.ToLower)
	}
}

// observeLogin sends again the way to log in, if the user has another or more passwords than spec.
func observeLogin(c *call, user *types.User) error {
	want, have := convert.Value(c.Desired.AuthenticationMode), convert.Value(user.Authentication)
	if !convert.Fits(want.Type, new(string(have.Type))) && have.Type != "" ||
		len(want.Passwords) > 0 && int(aws.ToInt32(have.PasswordCount)) > len(want.Passwords) {
		c.Resend = append(c.Resend, specAuthenticationMode)
	}
	return nil
}
