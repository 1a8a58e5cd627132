package node_test

import (
	"os"
	"strings"
	"testing"
)

// Go builds no package whose module has no checksum, so no controller of this module can link the library.
func TestNoControllerCanLinkVirtualKubelet(t *testing.T) {
	for path, want := range map[string]bool{"go.mod": false, "go.sum": false, "cmd/ackord-node/go.mod": true} {
		text, err := os.ReadFile("../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Contains(string(text), "github.com/virtual-kubelet/"); got != want {
			t.Errorf("%s names virtual-kubelet: %t, want %t", path, got, want)
		}
	}
}
