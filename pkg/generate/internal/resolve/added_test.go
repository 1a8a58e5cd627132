package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestAShapeTakesAddedFields(t *testing.T) {
	resolved, err := resolveText(toys.Model(t), "shapes: {Route: {add: {checksum: A digest.}}}")
	if err != nil {
		t.Fatal(err)
	}
	route := resolved.Structs[slices.IndexFunc(resolved.Structs, func(s *api.Struct) bool { return s.Name == "Route" })]
	if field := route.Field("checksum"); field == nil || field.Doc != "A digest." || !field.Type.IsText() || len(field.Members) > 0 {
		t.Errorf("the field is %+v", field)
	}
	_, err = resolveText(toys.Model(t), "shapes: {Route: {add: {destination: Again.}}}")
	if err == nil || !strings.Contains(err.Error(), "two fields named destination") {
		t.Errorf("a name that is taken gives %v", err)
	}
}
