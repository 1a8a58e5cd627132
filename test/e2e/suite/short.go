package suite

import "testing"

// Repeats leaves a test to `make test-full`. It takes the test that shows the same promise under -short.
func Repeats(t *testing.T, shownBy string) {
	t.Helper()
	if testing.Short() {
		t.Skip("make test-full runs it; it repeats " + shownBy)
	}
}
