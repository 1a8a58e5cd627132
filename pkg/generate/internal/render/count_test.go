package render_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestAQuantityIsCountedUnlessTheCRDHasIt(t *testing.T) {
	const boxes = `
		Labels{Quantity*:int Items:[]Label}
		Label{Text}
		CreateBox(Name* Labels:Labels)
		GetBox(Name*) -> Name Labels:Labels ! NotFoundException
		DeleteBox(Name*)`
	for previous, want := range map[string]string{
		"spec.labels.items":    "Quantity: new(int32(len(in.Items))),",
		"spec.labels.quantity": "Quantity: in.Quantity,",
	} {
		written, err := config.Parse("generator.yaml", nil)
		must(t, err)
		written.Previous = map[string][]string{"Box": {previous}}
		service, err := resolve.Resolve(toys.Sketch(boxes), written)
		must(t, err)
		files, err := render.Controller(service.Service, "example.com/toys")
		must(t, err)
		code := strings.Join(strings.Fields(string(files["pkg/resource/box/sdk.go"])), " ")
		if !strings.Contains(code, want) || strings.Contains(code, "in.Quantity") &&
			strings.Contains(code, "len(in.Items)") {
			t.Errorf("after %s, want only %q in %s", previous, want, code)
		}
	}
}
