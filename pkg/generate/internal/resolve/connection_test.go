package resolve_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestConnection(t *testing.T) {
	service, good := toys.Model(t), toys.Config(t)
	const inBin = "doc: Bin holds toys."
	for setting, want := range map[string]string{
		"{details: {name: spec.name}, serviceAccountAnnotation: a.test/arn}": "",
		"{details: {arn: spec.name}}":                                        "arn is always a detail",
		`{details: {"a b": spec.name}}`:                                      "cannot be a key",
		"{details: {name: spec.namme}}":                                      `did you mean "name"?`,
		"{details: {name: account}}":                                         "not a field of spec or status that holds one value",
		"{serviceAccountAnnotation: a/b/c}":                                  "cannot name an annotation",
	} {
		_, err := resolvetest.Resolve(service, strings.Replace(good, inBin, inBin+"\n    connection: "+setting, 1))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}
