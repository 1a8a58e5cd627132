package resolve_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestFoundByIsRefusedWhereItHasNoEffect(t *testing.T) {
	const inBin = "doc: Bin holds toys."
	_, err := resolvetest.Resolve(toys.Model(t), strings.Replace(toys.Config(t), inBin, inBin+"\n    foundBy: [spec.name]", 1))
	if err == nil || !strings.Contains(err.Error(), "spec.name must be a string that find lists") {
		t.Errorf("got %v", err)
	}
}
