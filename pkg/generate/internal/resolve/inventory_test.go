package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const boxesAndLids = `
	Box{BoxName BoxArn Colour}
	CreateBox(BoxName* Colour) -> Box:Box
	DescribeBox(BoxName*) -> Box:Box ! ResourceNotFoundException
	DeleteBox(BoxName*) ! ResourceNotFoundException
	Lid{LidId BoxName}
	CreateLid(BoxName* ClientToken) -> Lid:Lid
	DescribeLid(BoxName* LidId*) -> Lid:Lid ! ResourceNotFoundException
	DeleteLid(BoxName* LidId*) ! ResourceNotFoundException
	Summary{Colour}
`

func describeList(inventory *bind.Inventory) string {
	if inventory == nil {
		return "none"
	}
	text := fmt.Sprintf(
		"%s %s by %q paged %t:",
		inventory.List.Name(),
		inventory.List.Resource,
		inventory.Parent,
		inventory.List.Paging != nil,
	)
	for _, output := range inventory.List.Outputs {
		text += fmt.Sprintf(" %s=%s", output.Place, output.SDK)
	}
	return text
}

func TestAListIsInferredIfItsItemsNameResources(t *testing.T) {
	for _, c := range []struct{ operation, kind, want string }{
		{
			"ListBoxes(NextToken) -> Boxes:[]Box NextToken", "Box",
			`ListBoxes Boxes[] by "" paged true: spec.name=BoxName`,
		},
		{"ListBoxes() -> Boxes:[]", "Box", `ListBoxes Boxes[] by "" paged false: spec.name=.`},
		{"ListBoxes() -> BoxNames:[]", "Box", `ListBoxes BoxNames[] by "" paged false: spec.name=.`},
		{"ListBoxes() -> BoxArns:[]", "Box", `ListBoxes BoxArns[] by "" paged false: arn=.`},
		{
			"ListLids(BoxName*) -> Lids:[]Lid", "Lid",
			`ListLids Lids[] by "spec.boxName" paged false: status.lidID=LidId`,
		},
		{"ListBoxes() -> Colours:[]", "Box", "none"},
		{"ListBoxes() -> Boxes:[]Summary", "Box", "none"},
		{"ListBoxes(Shelf*) -> Boxes:[]Box", "Box", "none"},
	} {
		got := describeList(resolvetest.KindOf(t, toys.Sketch(boxesAndLids+c.operation), "", c.kind).Inventory)
		if got = strings.ReplaceAll(got, "spec.boxName=", "spec.name="); got != c.want {
			t.Errorf("%s gives %s, want %s", c.operation, got, c.want)
		}
	}
}

func TestABadInventoryNamesItsCause(t *testing.T) {
	service := toys.Sketch(boxesAndLids + "ListBoxes(Colour) -> Boxes:[]Box Summaries:[]Summary")
	for inventory, want := range map[string]string{
		"{list: ListBoxs}":                                              `did you mean "ListBoxes"`,
		"{list: {before: prepare}}":                                     `"before" has no effect`,
		"{usual: {spec.shade: [red]}}":                                  "spec.shade is not a field of spec",
		"{usual: {spec.colour: [[red]]}}":                               "does not fit spec.colour",
		"{derived: [spec.shade]}":                                       "spec.shade is not a field of spec",
		"{list: {operation: ListBoxes, input: {Colour: spec.colour}}}":  "refers to another kind",
		"{list: {operation: ListBoxes, output: {spec.colour: Colour}}}": "fills only the identity",
		`{list: {operation: ListBoxes, resource: "Summaries[]"}}`:       "do not say which Box each is",
	} {
		_, err := resolvetest.Resolve(service, "infer: true\nkinds:\n  Box:\n    inventory: "+inventory)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "generator.yaml:4") {
			t.Errorf("%s gives %v, want %s", inventory, err, want)
		}
	}
}
