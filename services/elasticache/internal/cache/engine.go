package cache

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func majorOf(version string) int {
	text, _, _ := strings.Cut(version, ".")
	major, _ := strconv.Atoi(text) // What is no number is ElastiCache's to refuse.
	return major
}

// WithoutPatch cuts off the patch version, which ElastiCache reports, and refuses to be given from version 6 on.
func WithoutPatch(version *string) *string {
	if numbers := strings.Split(aws.ToString(version), "."); len(numbers) > 2 && majorOf(*version) >= 6 {
		return new(numbers[0] + "." + numbers[1])
	}
	return version
}

// Engine is what a cache runs, or what spec asks it to.
type Engine struct{ Name, Version *string }

// VersionAsAsked returns the version to report. From 6 on, automatic upgrades raise the minor version too, as from
// 7.0 to 7.1, and the one that spec names can then never be had again.
func (e Engine) VersionAsAsked(want Engine, upgradesItself *bool) *string {
	major := majorOf(aws.ToString(e.Version))
	sameEngine := want.Name == nil || strings.EqualFold(*want.Name, aws.ToString(e.Name))
	isPast := parts.RefuseDowngrade("", want.Version, WithoutPatch(e.Version)) != nil
	if aws.ToBool(upgradesItself) && sameEngine && isPast && major >= 6 && major == majorOf(*want.Version) {
		return want.Version
	}
	return e.Version
}

var defaultGroup = regexp.MustCompile(`^default\.([a-z]+)(\d+)(.*)$`)

// FollowDefaultGroup returns the parameter group to report. ElastiCache moves a cache on to another default group
// with an upgrade or with cluster mode, and the one that spec names can then never be had again.
func FollowDefaultGroup(want, have *string) *string {
	a, b := defaultGroup.FindStringSubmatch(aws.ToString(want)), defaultGroup.FindStringSubmatch(aws.ToString(have))
	if a != nil && b != nil &&
		cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(majorOf(a[2]), majorOf(b[2])), cmp.Compare(a[3], b[3])) < 0 {
		return want
	}
	return have
}

// NextDefaultGroup returns the parameter group that an upgrade must name, if the cache leaves a default one's family.
func NextDefaultGroup(current, engine, version *string, clustered bool) *string {
	if version == nil || !defaultGroup.MatchString(aws.ToString(current)) {
		return nil
	}
	name := "default." + strings.ToLower(aws.ToString(engine)) + familyVersion(*version)
	if clustered {
		name += ".cluster.on"
	}
	if name == *current {
		return nil
	}
	return &name
}

// familyVersion returns what follows the engine in a family's name, as in redis7, redis6.x and memcached1.6.
func familyVersion(version string) string {
	switch numbers := strings.Split(version, "."); {
	case majorOf(version) == 6:
		return "6.x"
	case majorOf(version) < 6 && len(numbers) > 1:
		return numbers[0] + "." + numbers[1]
	default:
		return numbers[0]
	}
}
