package database

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// IsMajorUpgrade reports whether a version is of a later major one than the present.
func IsMajorUpgrade(version, present *string) bool {
	return aws.ToBool(parts.MajorUpgrade(version, present)) && parts.RefuseDowngrade("", version, present) == nil
}

// DefaultAuroraGroup names the default parameter group of an Aurora version.
func DefaultAuroraGroup(engine, version string) string {
	numbers := strings.Split(version, ".")
	major := numbers[:1]
	if engine == "aurora-mysql" {
		major = numbers[:min(2, len(numbers))]
	}
	return "default." + engine + strings.Join(major, ".")
}
