package crddiff

import "testing"

func TestACaseMayBeAddedAnywhereInARule(t *testing.T) {
	const old = "a || (b || c) || d == 'x || y'"
	for now, looser := range map[string]bool{
		"a || n || (b || c) || d == 'x || y'":    true,
		"n || a || (b || c) || d == 'x || y'":    true,
		"a || d == 'x || y'":                     false,
		"n && a || (b || c) || d == 'x || y'":    false,
		"a || (b || c) || d == 'x || n || y'":    false,
		"!(a || (b || c) || d == 'x || y')":      false,
		"n ? m : a || (b || c) || d == 'x || y'": false,
	} {
		if allowsAllOf(now, old) != looser {
			t.Errorf("%s: want %v", now, looser)
		}
	}
}
