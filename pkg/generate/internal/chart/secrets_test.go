package chart

import (
	"strings"
	"testing"
)

func TestOnlySecretFieldsBringTheRightToWatchSecrets(t *testing.T) {
	in := toys
	for _, in.Secrets = range []bool{false, true} {
		files, err := Render(in)
		must(t, err)
		if got := strings.Contains(string(files["templates/_rbac.tpl"]), "resources: [secrets]\n  verbs: [get, list, watch]"); got != in.Secrets {
			t.Errorf("with Secrets %t, the right is granted: %t", in.Secrets, got)
		}
	}
}
