// Package rdsapi holds the rules of the API that RDS, DocumentDB and Neptune share.
package rdsapi

import (
	"cmp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// ExpiredAuthority is the one that ACK wrote into older specs. AWS has moved every instance off it.
const ExpiredAuthority = "rds-ca-2019"

// MaskedPassword is what status shows while a new password is pending.
const MaskedPassword = "****"

// Is reports whether a field is set to the value.
func Is[T comparable](field *T, value T) bool { return field != nil && *field == value }

// Unless returns a field, or nil if it is set to the value.
func Unless[T comparable](field *T, value T) *T {
	if Is(field, value) {
		return nil
	}
	return field
}

// CheckPassword names the usual cause of a refusal in which RDS speaks only of control characters.
func CheckPassword(password *core.SecretKeyReference) error {
	if password != nil && strings.HasSuffix(password.Value(), "\n") {
		return parts.Invalidf("the Secret's value for spec.masterUserPassword ends in a line break, which AWS refuses; " +
			"write it without one")
	}
	return nil
}

// NamesKeyTooLate reports whether a write would name a key, by its alias, for a password that RDS manages already.
// RDS refuses that, even if it is the key that it uses.
func NamesKeyTooLate(key *string, manage, managed *bool) bool {
	return diff.IsKeyAlias(aws.ToString(key)) && Is(manage, true) && Is(managed, true)
}

// CheckDestination refuses a region other than the one that the call goes to.
func CheckDestination(destination *string, region string) error {
	if cmp.Or(aws.ToString(destination), region) != region {
		return parts.Invalidf("spec.destinationRegion is %s, and this object's region is %s", *destination, region)
	}
	return nil
}

// UnlessRefused drops RDS's refusal to show a new database's source. The create says why, or can do without.
func UnlessRefused(err error) error {
	if parts.FromAWS(err) && !parts.HasCode(err, "Throttling") {
		return nil
	}
	return err
}

// ZonesAsAsked returns the zones to report of a cluster. AWS adds zones until there are three.
func ZonesAsAsked(want, have []string) []string {
	if want != nil && convert.Without(want, have) == nil {
		return want
	}
	return have
}
