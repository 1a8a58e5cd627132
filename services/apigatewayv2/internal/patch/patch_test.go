package patch_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/services/apigatewayv2/internal/patch"
)

func TestReplace(t *testing.T) {
	current := map[string]string{"a": "1", "b": "2"}
	for name, c := range map[string]struct{ wanted, want map[string]string }{
		"no change": {nil, nil},
		"none":      {map[string]string{}, map[string]string{"a": "", "b": ""}},
		"others":    {map[string]string{"a": "3", "c": "4"}, map[string]string{"a": "3", "b": "", "c": "4"}},
	} {
		if diff := cmp.Diff(c.want, patch.Replace(current, c.wanted)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
