package version

import (
	"runtime/debug"
	"testing"
)

func TestChoose(t *testing.T) {
	built := func(v string) *debug.BuildInfo { return &debug.BuildInfo{Main: debug.Module{Version: v}} }
	for _, tc := range []struct {
		linked string
		info   *debug.BuildInfo
		want   string
	}{
		{"v2.0.0", built("v1.0.0"), "v2.0.0"},
		{"", built("v1.0.0"), "v1.0.0"},
		{"", built("(devel)"), "dev"},
		{"", built(""), "dev"},
		{"", nil, "dev"},
	} {
		if got := choose(tc.linked, tc.info); got != tc.want {
			t.Errorf("choose(%q, %v) = %q, want %q", tc.linked, tc.info, got, tc.want)
		}
	}
}
