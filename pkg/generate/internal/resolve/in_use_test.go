package resolve_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestInUseNeedsAHookAndSomethingToDrain(t *testing.T) {
	const doc = "doc: Bin holds toys."
	service, good := toys.Model(t), strings.Replace(toys.Config(t), doc, doc+"\n    inUse: checkEmpty", 1)
	resolved, err := resolveText(service, good)
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range resolved.Kinds {
		if hooked := kind.InUse != nil && kind.InUse.Hook == "checkEmpty"; hooked != (kind.Name == "Bin") {
			t.Errorf("%s has the binding %+v", kind.Name, kind.InUse)
		}
	}
	for want, text := range map[string]string{
		"is not the name of a Go function":         strings.Replace(good, "checkEmpty", "check-empty", 1),
		"no effect unless a collection is drained": strings.ReplaceAll(good, "drain: all", "batch: 1"),
	} {
		if _, err := resolveText(service, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
