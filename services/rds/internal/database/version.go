// Package database holds the rules that several kinds of RDS share.
package database

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

var (
	digits = regexp.MustCompile(`\d+`)
	// A major version is two numbers where a third part follows, as in 8.0.36, and otherwise one, as in 16.4.
	majorVersion = regexp.MustCompile(`^\d+\.(\d+\.)?`)
)

func numbers(version string) []int {
	var all []int
	for _, text := range digits.FindAllString(version, -1) {
		number, _ := strconv.Atoi(text) // Too large a number becomes the largest.
		all = append(all, number)
	}
	return all
}

// sameMajor takes the length of a major version from observed, since desired may be cut short.
func sameMajor(desired, observed string) bool {
	return strings.HasPrefix(desired+".", majorVersion.FindString(observed))
}

// VersionSatisfies reports whether observed is the desired version, one that it is the start of,
// or a later one of the same major version.
func VersionSatisfies(desired, observed string) bool {
	if strings.HasPrefix(observed+".", desired+".") {
		return true
	}
	return sameMajor(desired, observed) && slices.Compare(numbers(observed), numbers(desired)) > 0
}

// AllowMajorUpgrade returns the flag to send with a version, if one is sent. It refuses a downgrade.
func AllowMajorUpgrade(sent, observed *string) (*bool, error) {
	switch {
	case sent == nil || observed == nil:
		return nil, nil
	case slices.Compare(numbers(*sent), numbers(*observed)) < 0:
		return nil, parts.Invalidf("spec.engineVersion is %q, and RDS cannot go back from %s", *sent, *observed)
	}
	return aws.Bool(!sameMajor(*sent, *observed)), nil
}
