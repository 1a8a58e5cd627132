package tags

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	many := func(prefix string, n int) map[string]string {
		all := map[string]string{}
		for i := range n {
			all[fmt.Sprint(prefix, i)] = ""
		}
		return all
	}
	for i, c := range []struct {
		tags  map[string]string
		most  int
		fault string
	}{
		{tags: many("k", 49)},
		{tags: many("k", 50), fault: "51 tags"},
		{tags: many("aws:", 50)},
		{tags: many("k", 199), most: 200},
		{tags: many("k", 200), most: 200, fault: "limit is 200"},
		{tags: map[string]string{strings.Repeat("é", 128): strings.Repeat("é", 256)}},
		{tags: map[string]string{strings.Repeat("k", 129): ""}, fault: "128 characters"},
		{tags: map[string]string{"k": strings.Repeat("v", 257)}, fault: "256 characters"},
	} {
		if err := CheckLimits(c.tags, c.most); (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("case %d: got %v, want %q", i, err, c.fault)
		}
	}
}
