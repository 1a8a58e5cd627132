package resolve_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestABoundaryMustBeEnforceable(t *testing.T) {
	const sentLater = "from: PutBinPolicy.Policy,"
	_, err := resolvetest.Resolve(toys.Model(t), strings.Replace(toys.Config(t), sentLater, sentLater+" boundary: true,", 1))
	if err == nil || !strings.Contains(err.Error(), "a boundary must be a string that the create sends") {
		t.Errorf("got %v", err)
	}
}
