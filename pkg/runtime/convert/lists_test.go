package convert_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func TestChanges(t *testing.T) {
	for want, wanted := range map[string][]string{"[] []": nil, "[] [a b]": {}, "[c] [a]": {"b", "c", "c"}} {
		if got := fmt.Sprint(convert.Changes(wanted, []string{"a", "b"})); got != want {
			t.Errorf("%q: got %s, want %s", wanted, got, want)
		}
	}
}

func TestSurplusCountsRepeats(t *testing.T) {
	equal(t, convert.Surplus([]string{"a", "b", "a", "a"}, []string{"a", "c"}), []string{"b", "a", "a"})
	equal(t, convert.Surplus([]string{"a"}, []string{"a", "a"}), nil)
}
