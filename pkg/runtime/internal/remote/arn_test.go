package remote

import (
	"slices"
	"testing"
)

func TestPossibleNames(t *testing.T) {
	for arn, want := range map[string][]string{
		"arn:aws:svc:here:1:orders":        {"orders"},
		"arn:aws:svc:here:1:db:orders":     {"orders", "db:orders", "db"},
		"arn:aws-cn:svc::1:thing/team/app": {"app", "team/app", "thing/team/app", "team", "thing", "/team/app"},
		"orders":                           nil,
	} {
		if got := possibleNames(arn); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", arn, got, want)
		}
	}
}
