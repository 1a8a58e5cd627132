package addon

import "testing"

func TestSameValues(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"b: 1\na: x\n", `{"a":"x","b":1}`}: true,
		{"", "{}"}:                          true,
		{"a: 1", `a: "1"`}:                  false,
		{"a: [", "b: ["}:                    false,
	} {
		if got := sameValues(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %t", pair, got)
		}
	}
}
