package parts

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/engineversion"
)

func TestVersions(t *testing.T) {
	for _, c := range []struct{ desired, observed, want string }{
		{"16", "16.4", "satisfied"},
		{"16.4", "16.10", "satisfied"},
		{"8.0", "8.0.36", "satisfied"},
		{"8.0.35", "8.0.36", "satisfied"},
		{"15.00", "15.00.4345.5.v1", "satisfied"},
		{"8.0.mysql_aurora.3.05.2", "8.0.mysql_aurora.3.08.0", "satisfied"},
		{"19.0.0.0.ru-2024-01.rur-2024-01.r1", "19.0.0.0.ru-2024-04.rur-2024-04.r1", "satisfied"},
		{"12.20", "12.22-rds.20250220", "satisfied"},
		{"16.10", "16.1", "minor"},
		{"8.0.40", "8.0.36", "minor"},
		{"17", "16.4", "major"},
		{"8.4.3", "8.0.36", "major"},
		{"1", "16.4", "refused"},
		{"15.8", "16.4", "refused"},
		{"8.0.36", "8.4.3", "refused"},
		{"latest", "16.4", "refused"},
	} {
		got := "minor"
		switch {
		case engineversion.Satisfies(c.desired, c.observed):
			got = "satisfied"
		case RefuseDowngrade("spec.version", &c.desired, &c.observed) != nil:
			got = "refused"
		case *MajorUpgrade(&c.desired, &c.observed):
			got = "major"
		}
		if got != c.want {
			t.Errorf("%s against %s is %s, want %s", c.desired, c.observed, got, c.want)
		}
	}
}
