package render_test

import (
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestAFunctionIsNamedForAllThatItWrites(t *testing.T) {
	service, err := resolveText(toys.Sketch(`
		CreateBox(Name* Bolt Color Depth Edge Flap Grain Height Ink Joint Knob Lid Mark)
		GetBox(Name*) -> Bolt Color Depth Edge Flap Grain Height Ink Joint Knob Lid Mark ! NotFoundException
		UpdateBox(Name* Bolt Color Depth Edge Flap Grain Height Ink Joint Knob Lid Mark)
		DeleteBox(Name*)`), `
kinds:
  Box:
    updates:
      - step: [spec.bolt]
      - step: [spec.color, spec.ink]
      - {step: [spec.depth, spec.height], name: size}
      - step: [spec.edge, spec.flap, spec.grain]
      - rest: true`)
	must(t, err)
	files, err := render.Controller(service.Service, "example.com/toys")
	must(t, err)
	var got []string
	for _, match := range regexp.MustCompile(`func (\w+)\(ctx`).FindAllSubmatch(files["pkg/resource/box/sdk.go"], -1) {
		got = append(got, string(match[1]))
	}
	want := []string{
		"getBox", "createBox", "deleteBox", "updateBoxToWriteBolt", "updateBoxToWriteColorAndInk", "updateBoxToWriteSize",
		"updateBoxToWriteEdgeAndMore", "updateBoxToWriteTheRest",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
