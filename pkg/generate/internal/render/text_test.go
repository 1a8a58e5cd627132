package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestModelTextStaysText(t *testing.T) {
	withText := func(text string) map[string]string {
		service := toys.Model(t)
		service.Title = text
		describe := func(shape *model.Shape) {
			shape.Doc = text
			for _, member := range shape.Members {
				member.Doc = text
			}
		}
		for _, shape := range service.Shapes {
			describe(shape)
		}
		for _, operation := range service.Operations {
			describe(operation.Input)
			describe(operation.Output)
		}
		service.Shapes["Color"].Values = []string{text}
		service.Waiters[0].Acceptors[2].Expected = text
		service.Shapes["ResourceType"].Values = []string{"net", text}
		return generate(t, service, toys.Config(t))
	}
	want := withText("Plain.")
	for _, text := range []string{
		"+kubebuilder:validation:Required",
		"a\n+kubebuilder:skip\n\n+groupName=other\n\n  +optional",
		strings.Repeat("+kubebuilder:skip ", 20),
		"*/ var injected = 1 /*",
		"`\"\nvar injected = 1\r\nvar other = 2\x00\ufeff\xff",
		"//go:generate touch file\n\ngo:build ignore",
		"{{.Name}} %s",
	} {
		for name, source := range withText(text) {
			if !slices.Equal(toys.Code(source), toys.Code(want[name])) {
				t.Errorf("%q changed the code of %s", text, name)
			}
		}
	}
}
