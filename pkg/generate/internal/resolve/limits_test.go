package resolve_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestBadLimits(t *testing.T) {
	service, kinds := toys.Model(t), toys.Config(t)
	for limits, want := range map[string]string{
		"{operations: [CreateBim], rate: 1, burst: 1}":          `generator.yaml:2: "CreateBim" matches no operation that is still without a limit; did you mean "CreateBin"?`,
		"{operations: [Create*, CreateBin], rate: 1, burst: 1}": `"CreateBin" matches no operation`,
		`{operations: ["[A-Z]*"], rate: 1, burst: 1}`:           "matches no operation",
		"{operations: [CreateBin], rate: .inf, burst: 1}":       "a rate above 0",
		"{operations: [CreateBin], rate: 1}":                    "a burst of at least 1",
	} {
		if _, err := resolvetest.Resolve(service, "limits:\n  - "+limits+"\n"+kinds); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", limits, err, want)
		}
	}
}
