// Package ttl keeps the times to live that spec omits from contradicting those that it sets.
package ttl

import "cmp"

// The defaults, in seconds.
const (
	day  = 24 * 60 * 60
	year = 365 * day
)

// Times holds a default and a maximum time to live.
type Times struct{ Default, Max *int64 }

// Order returns the times to send. One that is not wanted starts from what would be sent, or else from AWS's default,
// and moves as far as it must to keep minimum <= default <= maximum.
func Order(minimum int64, sent, wanted Times) (defaultTTL, maxTTL *int64) {
	maxTTL = cmp.Or(wanted.Max, new(max(minimum, *cmp.Or(wanted.Default, &minimum), *cmp.Or(sent.Max, new(int64(year))))))
	defaultTTL = cmp.Or(wanted.Default, new(min(max(minimum, *cmp.Or(sent.Default, new(int64(day)))), *maxTTL)))
	return defaultTTL, maxTTL
}
