package render

import (
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// adjustments returns the statements that take members out of the input, or fill them with an empty value.
func adjustments(binding *bind.Binding) (statements []string) {
	for _, path := range binding.Omitted {
		statements = append(statements, wherever("input", path.Segments, omit))
	}
	for _, path := range binding.OmittedEmpty {
		statements = append(statements, wherever("input", path.Segments, omitEmpty))
	}
	for _, path := range binding.SentEmpty {
		statements = append(statements, wherever("input", path.Segments, sendEmpty))
	}
	return statements
}

// wherever runs a statement on each member that a path leads to. It makes none of the structs on the way.
func wherever(holder string, path []bind.Segment, statement func(target string, member *model.Member) string) string {
	member, rest := path[0].Member, path[1:]
	switch target := holder + "." + member.Name; {
	case len(rest) == 0:
		return statement(target, member)
	case isEach(path[0]):
		index := fmt.Sprintf("i%d", strings.Count(target, "["))
		return fmt.Sprintf("for %s := range %s {\n%s\n}", index, target, wherever(target+"["+index+"]", rest, statement))
	default:
		return fmt.Sprintf("if %s != nil {\n%s\n}", target, wherever(target, rest, statement))
	}
}

func omit(target string, member *model.Member) string {
	if member.Pointer {
		return target + " = nil"
	}
	return target + ` = ""`
}

func omitEmpty(target string, member *model.Member) string {
	switch {
	case member.Shape.Elem != nil:
		return fmt.Sprintf("if len(%[1]s) == 0 {\n%[1]s = nil\n}", target)
	case member.Shape.Kind != model.Struct:
		return fmt.Sprintf("%[1]s = convert.NonZero(convert.Value(%[1]s))", target)
	}
	var tests []string
	for _, inner := range member.Shape.Members {
		tests = append(tests, isUnset("sent."+inner.Name, inner))
	}
	return fmt.Sprintf("if sent := %[1]s; sent != nil && %[2]s {\n%[1]s = nil\n}", target, strings.Join(tests, " && "))
}

// isUnset returns the test that a member says nothing.
func isUnset(value string, member *model.Member) string {
	switch kind := member.Shape.Kind; {
	case member.Shape.Elem != nil, kind == model.Blob:
		return "len(" + value + ") == 0"
	case member.Pointer, kind == model.Union, kind == model.Document:
		return value + " == nil"
	case kind == model.Enum, kind == model.String:
		return value + ` == ""`
	case kind == model.Bool:
		return "!" + value
	}
	return value + " == 0"
}

func sendEmpty(target string, member *model.Member) string {
	if member.Pointer {
		return "convert.Ensure(&" + target + ")"
	}
	return fmt.Sprintf("if %[1]s == nil {\n%[1]s = %[2]s{}\n}", target, sdkType(member.Shape))
}
