// Package engineversion compares versions that AWS may raise by itself, such as those of database engines.
package engineversion

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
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

// Older reports whether a comes before b.
func Older(a, b string) bool { return slices.Compare(numbers(a), numbers(b)) < 0 }

// SameMajor takes the length of a major version from observed, since desired may be cut short.
func SameMajor(desired, observed string) bool {
	return strings.HasPrefix(desired+".", majorVersion.FindString(observed))
}

// Satisfies reports whether observed is the desired version, one that it is the start of, as 6 and 6.x
// are of 6.2, or a later one of the same major version.
func Satisfies(desired, observed string) bool {
	desired = strings.TrimSuffix(desired, ".x")
	return strings.HasPrefix(observed+".", desired+".") || SameMajor(desired, observed) && Older(desired, observed)
}
