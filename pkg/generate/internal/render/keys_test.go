package render_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const boxes = `
	Box{Name Aisle:NEAR|FAR Color Shade Labels:[] Lid:Lid Slots:[]Slot Maker Spare:bool}
	Lid{Hinge Pins:[]}
	Slot{Note}
	Fault{Why:GONE|BUSY Detail}
	PutBox(Name* Aisle*:NEAR|FAR Color Shade Labels:[] Lid:Lid Slots:[]Slot)
	DescribeBoxes(Names:[] Aisle*:NEAR|FAR Include:[]LID|SLOTS NextToken) -> Boxes:[]Box Faults:[]Fault NextToken
	DeleteBox(Name* Aisle*:NEAR|FAR) ! NotFoundException`

// boxWith returns the code for a Box whose config has some more lines, on one line.
func boxWith(lines string) (string, error) {
	sketch := toys.Sketch(boxes)
	// Go needs a name for each enum that is sent.
	for _, operation := range sketch.Operations {
		operation.Input.Member("Aisle").Shape.Name = "Aisle"
	}
	sketch.Operations["DescribeBoxes"].Input.Member("Include").Shape.Elem.Name = "Part"
	service, err := resolveText(sketch, `
kinds:
  Box:
    identity: [spec.name, spec.aisle]
    create: &put {operation: PutBox}
    `+lines)
	if err != nil {
		return "", err
	}
	files, err := render.Controller(service.Service, "example.com/toys")
	code := string(files["pkg/resource/box/sdk.go"]) + string(files["pkg/inventory/lists.go"])
	return strings.Join(strings.Fields(code), " "), err
}

func TestWhatKeysGenerate(t *testing.T) {
	const step = "updates: [{rest: true, write: *put}]\n    "
	write := func(keys string) string { return "updates: [{rest: true, write: {operation: PutBox, " + keys + "}}]" }
	for _, c := range []struct{ lines, want string }{
		{step, `Write: &parts.Binding{Operation: "PutBox", Run: parts.Run(putBox)}`},
		{write("omitEmpty: [Color]"), "input.Color = convert.NonZero(convert.Value(input.Color))"},
		{write("omitEmpty: [Color]"), "Run: parts.Run(putBoxToWrite"},
		{write("omitEmpty: [Labels]"), "if len(input.Labels) == 0 { input.Labels = nil }"},
		{write("omitEmpty: [Lid]"), "sent != nil && sent.Hinge == nil && len(sent.Pins) == 0 { input.Lid = nil }"},
		{write("sendEmpty: [Lid.Pins]"), "Lid != nil { if input.Lid.Pins == nil { input.Lid.Pins = []string{} } }"},
		{write(`sendEmpty: ["Slots[].Note"]`), "for i0 := range input.Slots { convert.Ensure(&input.Slots[i0].Note) }"},
		{step + "fields: {spec.color: {excludes: [spec.lid.hinge]}}", "Excludes: []parts.Path{specLidHinge}"},
		{step + "read: {operation: DescribeBoxes, hook: look}", `Include: []types.Part{"LID", "SLOTS"}`},
		{
			step + `read: {failures: {reason: "Faults[].Why", notFound: GONE}}`,
			`reason != "GONE" { return nil, nil, fmt.Errorf("DescribeBoxes reports the failure %s: %s"`,
		},
		{step, `parts.RunListAcross(listEachBox, "spec.aisle", []string{"NEAR", "FAR"}`},
		{step + "inventory: {skip: [{member: Spare, ignored: true}]}", "(item.Spare); value { listed.Ignored = true }"},
		{
			step + `inventory: {skip: [{member: Maker, is: [aws, "auto-*"], managedBy: "the maker ${value}"}]}`,
			`value == "aws" || strings.HasPrefix(value, "auto-") { listed.ManagedBy = "the maker " + value }`,
		},
	} {
		if code, err := boxWith(c.lines); err != nil || !strings.Contains(code, c.want) {
			t.Errorf("%s\ngives the error %v, or lacks %s", c.lines, err, c.want)
		}
	}
	for lines, want := range map[string]string{
		write("omitEmpty: [Aisle]"):                                    "has no empty value",
		write(`sendEmpty: ["Slots[0].Note"]`):                          "through lists with []",
		write("full: [LimitExceededException]"):                        "full is for a collection's add",
		step + "fields: {spec.color: {excludes: [spec.colour]}}":       "must be another field of spec",
		step + "fields: {spec.name: {excludes: [spec.color]}}":         "no step sends both",
		step + "read: {failures: {reason: NextToken, notFound: GONE}}": "in the items of a list",
		step + "inventory: {skip: [{member: Maker}]}":                  "needs one of managedBy, unfit and ignored",
		step + "inventory: {skip: [{member: Lid, ignored: true}]}":     "must be a text",
	} {
		if _, err := boxWith(lines); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives the error %v, want %q", lines, err, want)
		}
	}
}

func TestATagsReadWhoseHookOnlyEditsTheInputStillReadsTheTags(t *testing.T) {
	const sketch = `
		Holder{Items:map}
		CreateBox(Name* Tags:map)
		GetBox(Name*) -> Name Arn ! NotFoundException
		DeleteBox(Name*)
		TagResource(ResourceArn* Tags*:map)
		UntagResource(ResourceArn* TagKeys*:[])
		ListTagsForResource(ResourceArn*) -> `
	const text = "kinds: {Box: {tags: {read: {before: check}}}}"
	code := generate(t, toys.Sketch(sketch+"Tags:Holder"), text)["pkg/resource/box/sdk.go"]
	if !strings.Contains(code, "c.ObservedTags = ") {
		t.Error("the tags are not read")
	}
	_, err := resolveText(toys.Sketch(sketch+"Note"), text)
	if err == nil || !strings.Contains(err.Error(), "returns no tags") {
		t.Errorf("with no tags in the reply, the error is %v", err)
	}
}
