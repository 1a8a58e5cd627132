package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// judgement returns the statement that marks a listed item if a skip picks it.
func (c *converters) judgement(skip bind.Skip) string {
	mark := "listed.Ignored = true"
	if skip.ManagedBy != "" {
		mark = "listed.ManagedBy = " + withValue(skip.ManagedBy)
	} else if skip.Unfit != "" {
		mark = "listed.Unfit = " + withValue(skip.Unfit)
	}
	valueType, tests := api.Text, []string{`value != ""`}
	if skip.Path.Shape().Kind == model.Bool {
		valueType, tests = &api.Type{Kind: model.Bool}, []string{"value"}
	} else if len(skip.Is) > 0 {
		tests = nil
	}
	for _, text := range skip.Is {
		if prefix, isPattern := strings.CutSuffix(text, "*"); isPattern {
			tests = append(tests, fmt.Sprintf("strings.HasPrefix(value, %q)", prefix))
		} else {
			tests = append(tests, fmt.Sprintf("value == %q", text))
		}
	}
	value := plain(c.readValue("item", skip.Path, valueType))
	return fmt.Sprintf("if value := %s; %s {\n%s\n}", value, strings.Join(tests, " || "), mark)
}

// withValue returns the expression for a reason, with the variable value where the reason asks for it.
func withValue(reason string) string {
	var terms []string
	for text := range strings.SplitSeq(reason, bind.SkippedValue) {
		terms = append(terms, "value", strconv.Quote(text))
	}
	return strings.Join(slices.DeleteFunc(terms[1:], func(term string) bool { return term == `""` }), " + ")
}
