package resolve_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestBadProtocols(t *testing.T) {
	service, kinds := toys.Model(t), toys.Config(t)
	for protocol, want := range map[string]string{
		"json":       `generator.yaml:1: protocol is awsJson1_0 or awsJson1_1, and not "json"`,
		"awsJson1_1": "protocol is for a service whose SDK speaks CBOR",
	} {
		_, err := resolvetest.Resolve(service, "protocol: "+protocol+"\n"+kinds)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", protocol, err, want)
		}
	}
}
