package parts

import (
	"reflect"
	"testing"
)

func TestAddedAndRemoved(t *testing.T) {
	type list = []string
	for name, c := range map[string]struct {
		compare                          Comparison
		wanted, observed, added, removed list
	}{
		"a field that is not sent": {CompareExact, nil, list{"audit"}, nil, nil},
		"an empty list":            {CompareExact, list{}, list{"audit", "error"}, nil, list{"audit", "error"}},
		"a swap":                   {CompareExact, list{"error", "general", "general"}, list{"audit", "error"}, list{"general"}, list{"audit"}},
		"letter case":              {CompareIgnoreCase, list{"Web", "Jobs"}, list{"web", "Old"}, list{"jobs"}, list{"Old"}},
		"host bits":                {CompareCIDR, list{"10.0.0.1/24", "10.1.0.1/24", "x"}, list{"10.0.0.0/24"}, list{"10.1.0.0/24", "x"}, nil},
	} {
		added, removed := c.compare.Added(c.wanted, c.observed), c.compare.Removed(c.wanted, c.observed)
		if !reflect.DeepEqual(added, c.added) || !reflect.DeepEqual(removed, c.removed) {
			t.Errorf("%s adds %#v and removes %#v", name, added, removed)
		}
	}
}
