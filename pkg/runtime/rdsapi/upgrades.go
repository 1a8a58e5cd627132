package rdsapi

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// IsDefaultGroup reports whether a parameter or option group is one of RDS's own, such as default.postgres16 or
// default:postgres-16. No other name may have a dot or a colon.
func IsDefaultGroup(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "default.") || strings.HasPrefix(name, "default:")
}

// SameGroup takes any default group for another, since a major upgrade moves a database to that of its new version.
func SameGroup(desired, observed string) bool {
	return strings.EqualFold(desired, observed) || IsDefaultGroup(desired) && IsDefaultGroup(observed)
}

// CustomGroup returns a group unless it is a default one, which RDS picks by itself to suit the version.
func CustomGroup(name *string) *string {
	if IsDefaultGroup(aws.ToString(name)) {
		return nil
	}
	return name
}

// RaisedTo returns the version of a cluster's source if that is a later minor one, and so satisfies spec.
func RaisedTo(version, source *string) *string {
	if parts.RefuseDowngrade("", version, source) != nil && !aws.ToBool(parts.MajorUpgrade(version, source)) {
		return source
	}
	return version
}
