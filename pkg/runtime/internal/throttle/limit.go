// Package throttle paces the calls to one account and region, so that they stay within AWS's limits
// and leave room for whatever else works there.
package throttle

import (
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Limit is the token bucket of a group of operations.
type Limit struct {
	// Operations lists names, in which * stands for any text.
	Operations []string
	// Rate is in calls a second. Burst is how many may be sent at once after a pause.
	Rate  float64
	Burst int
	// Each gives every operation a bucket of its own.
	Each bool
}

var operationPattern = regexp.MustCompile(`^[A-Za-z0-9*]+$`)

// ParseLimit reads pattern=rate:burst, where the pattern is names joined by |.
func ParseLimit(text string) (Limit, error) {
	pattern, numbers, _ := strings.Cut(strings.Join(strings.Fields(text), ""), "=")
	rateText, burstText, ok := strings.Cut(numbers, ":")
	if !ok {
		return Limit{}, fmt.Errorf("%q is not pattern=rate:burst, such as Describe*=10:20", text)
	}
	limit := Limit{Operations: strings.Split(pattern, "|")}
	for _, name := range limit.Operations {
		if !operationPattern.MatchString(name) {
			return Limit{}, fmt.Errorf("%q: %q is not the name of an operation, with * for any text", text, name)
		}
	}
	var err error
	if limit.Rate, err = strconv.ParseFloat(rateText, 64); err != nil || !(limit.Rate > 0) || math.IsInf(limit.Rate, 0) {
		return Limit{}, fmt.Errorf("%q: the rate must be a number of calls a second, above 0", text)
	}
	if limit.Burst, err = strconv.Atoi(burstText); err != nil || limit.Burst < 1 {
		return Limit{}, fmt.Errorf("%q: the burst must be a whole number, at least 1", text)
	}
	return limit, nil
}

// Covers reports whether an operation is in the group. Letter case is ignored.
func (l Limit) Covers(operation string) bool {
	return slices.ContainsFunc(l.Operations, func(pattern string) bool {
		matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(operation)) // Patterns hold only letters, digits and *.
		return matched
	})
}

// Pattern returns the operations as ParseLimit takes them.
func (l Limit) Pattern() string { return strings.Join(l.Operations, "|") }
