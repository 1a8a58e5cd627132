package cache

import "testing"

func TestVersionSatisfies(t *testing.T) {
	for desired, want := range map[string]bool{"6.x": true, "6.2": true, "6.2.5": true, "6.0": false, "7.x": false, "7.0": false} {
		if got := VersionSatisfies(desired, "6.2.6"); got != want {
			t.Errorf("%s against 6.2.6 gives %t", desired, got)
		}
	}
}
