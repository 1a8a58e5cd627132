package toys

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var (
	sketchedOperation = regexp.MustCompile(`^(\w+)\(([^)]*)\)(?: -> ([^!#]*))?(?: ?! ([^#]*))?(?: ?# (.*))?$`)
	sketchedStruct    = regexp.MustCompile(`^(\w+)\{(.*)\}$`)
	sketchedMember    = regexp.MustCompile(`(\w+)(\*)?([?@])?(?::([\w|\[\]-]+))?(?:"([^"]*)")?`)
)

// Sketch makes a toy model from lines such as
//
//	Box{BoxId State:CREATING|ACTIVE Parts:[]Part}
//	GetBox(BoxId*"The docs of the member.") -> Box:Box ! NotFoundException # The docs of the operation.
//
// A member is a string unless it says otherwise; * marks it as required, ? as sensitive, and @ as taking only ARNs.
// An error may be written Type=Code. An operation that takes a NextToken pages. One whose only error
// is ? is newer than the model, which does not know its errors.
func Sketch(text string) *model.Service {
	service := &model.Service{Package: "toys", Operations: map[string]*model.Operation{}, Shapes: map[string]*model.Shape{}}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line = strings.TrimSpace(line)
		if match := sketchedStruct.FindStringSubmatch(line); match != nil {
			sketchShape(service, match[1]).Members = sketchMembers(service, match[2])
			continue
		}
		match := sketchedOperation.FindStringSubmatch(line)
		operation := &model.Operation{
			Name: match[1], Doc: match[5],
			Input:  &model.Shape{Kind: model.Struct, Name: match[1] + "Input", TopLevel: true, Members: sketchMembers(service, match[2])},
			Output: &model.Shape{Kind: model.Struct, Name: match[1] + "Output", TopLevel: true, Members: sketchMembers(service, match[3])},
		}
		operation.ErrorsUnknown = strings.TrimSpace(match[4]) == "?"
		for text := range strings.FieldsSeq(strings.TrimPrefix(match[4], "?")) {
			name, code, _ := strings.Cut(text, "=")
			operation.Errors = append(operation.Errors, model.Error{Name: name, Code: cmp.Or(code, name)})
		}
		if operation.Input.Member("NextToken") != nil {
			operation.Paging = &model.Paging{InputToken: "NextToken", OutputToken: "NextToken"}
		}
		service.Operations[operation.Name], service.Errors = operation, append(service.Errors, operation.Errors...)
	}
	return service
}

func sketchMembers(service *model.Service, text string) []*model.Member {
	var members []*model.Member
	for _, match := range sketchedMember.FindAllStringSubmatch(text, -1) {
		shape := sketchShape(service, match[4])
		members = append(members, &model.Member{
			Name: match[1], Required: match[2] != "", Sensitive: match[3] == "?", OnlyARN: match[3] == "@", Shape: shape, Doc: match[5],
			Pointer: shape.Elem == nil && shape.Kind != model.Enum,
		})
	}
	return members
}

func sketchShape(service *model.Service, name string) *model.Shape {
	if kind, simple := map[string]model.Kind{"": model.String, "int": model.Int32, "bool": model.Bool}[name]; simple {
		return &model.Shape{Kind: kind}
	}
	if elem, isList := strings.CutPrefix(name, "[]"); isList {
		return &model.Shape{Kind: model.List, Elem: sketchShape(service, elem)}
	}
	switch {
	case name == "map":
		return &model.Shape{Kind: model.Map, Elem: sketchShape(service, "")}
	case strings.Contains(name, "|"):
		return &model.Shape{Kind: model.Enum, Values: strings.Split(name, "|")}
	case service.Shapes[name] == nil:
		service.Shapes[name] = &model.Shape{Kind: model.Struct, Name: name}
	}
	return service.Shapes[name]
}
