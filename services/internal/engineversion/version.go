// Package engineversion compares the versions of database and cache engines.
package engineversion

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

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

// SameMajor takes the length of a major version from observed, since desired may be cut short.
func SameMajor(desired, observed string) bool {
	return strings.HasPrefix(desired+".", majorVersion.FindString(observed))
}

// Satisfies reports whether observed is the desired version, one that it is the start of,
// or a later one of the same major version.
func Satisfies(desired, observed string) bool {
	if strings.HasPrefix(observed+".", desired+".") {
		return true
	}
	return SameMajor(desired, observed) && slices.Compare(numbers(observed), numbers(desired)) > 0
}

// RefuseDowngrade checks the version that is about to be sent, if one is.
func RefuseDowngrade(sent, observed *string) error {
	if sent != nil && observed != nil && slices.Compare(numbers(*sent), numbers(*observed)) < 0 {
		return parts.Invalidf("spec.engineVersion is %q, and AWS cannot go back from %s", *sent, *observed)
	}
	return nil
}
