package parts

import (
	"regexp"
	"strings"
	"testing"
)

func TestFinalSnapshotNameIsValidStableAndUnique(t *testing.T) {
	valid := regexp.MustCompile(`^[a-z](-?[a-z0-9])*$`)
	for _, identifier := range []string{"Orders", strings.Repeat("a", maxStem-1) + "-" + strings.Repeat("b", 19), strings.Repeat("a", 63)} {
		name := *Request{}.FinalSnapshot("name", identifier, "db-1")
		if !valid.MatchString(name) || len(name) > 63 {
			t.Errorf("AWS would refuse %q", name)
		}
		if name != *(Request{}).FinalSnapshot("name", identifier, "db-1") || name == *(Request{}).FinalSnapshot("name", identifier, "db-2") {
			t.Errorf("%q does not follow the incarnation", name)
		}
	}
}
