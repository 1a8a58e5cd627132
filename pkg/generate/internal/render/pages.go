package render

import (
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// NextToken returns the expression for the token of the page after the one in a variable.
func (o operation) NextToken(page string) string {
	if wrapper, token, isWrapped := strings.Cut(o.Paging.OutputToken, "."); isWrapped {
		return fmt.Sprintf("convert.Value(%s.%s).%s", page, wrapper, token)
	}
	return page + "." + o.Paging.OutputToken
}

// Merges returns the statements that add the lists and maps of the variable page to those of all.
func (o operation) Merges() []string {
	all, page, holder := "all", "page", o.Operation.Output
	if wrapper, _, isWrapped := strings.Cut(o.Paging.OutputToken, "."); isWrapped {
		// The first page has the wrapper, or there would be no second.
		all, page, holder = "all."+wrapper, "convert.Value(page."+wrapper+")", holder.Member(wrapper).Shape
	}
	var lists, entries []string
	for _, member := range holder.Members {
		into, from := all+"."+member.Name, page+"."+member.Name
		switch member.Shape.Kind {
		case model.List:
			lists = append(lists, fmt.Sprintf("%[1]s = append(%[1]s, %s...)", into, from))
		case model.Map:
			entries = append(entries,
				fmt.Sprintf("for key, value := range %s {\nconvert.Put(&%s, key, &value)\n}", from, into))
		}
	}
	return append(lists, entries...)
}
