package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestAShapeTakesAddedFields(t *testing.T) {
	adding := func(name string) string {
		return strings.Replace(toys.Config(t), "\n  Route:", "\n  Route:\n    add: {"+name+": A digest.}", 1)
	}
	resolved, err := resolvetest.Resolve(toys.Model(t), adding("checksum"))
	if err != nil {
		t.Fatal(err)
	}
	route := resolved.Structs[slices.IndexFunc(resolved.Structs, func(s *api.Struct) bool { return s.Name == "NetRoute" })]
	if field := route.Field("checksum"); field == nil || field.Doc != "A digest." || !field.Type.IsText() || len(field.Members) > 0 {
		t.Errorf("the field is %+v", field)
	}
	_, err = resolvetest.Resolve(toys.Model(t), adding("destination"))
	if err == nil || !strings.Contains(err.Error(), "two fields named destination") {
		t.Errorf("a name that is taken gives %v", err)
	}
}
