package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/forecast"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func edit(name, from, to string) forecast.Entry {
	change := plan.Change{Field: "spec.code", From: tree.String(from), To: tree.String(to), Operation: "Update"}
	return forecast.Entry{Kind: "Toy", Name: name, Action: forecast.Update, Changes: []forecast.Change{{Change: change}}}
}

func TestALongMarkdownPlanFitsACommentAndKeepsTheLossOfData(t *testing.T) {
	var entries []forecast.Entry
	for i := range 500 {
		entries = append(entries, edit(fmt.Sprint(i), "old", strings.Repeat("new\n", 100)))
	}
	entries = append(entries, forecast.Entry{Kind: "Box", Action: forecast.Delete, Data: gate.DataFate{Lost: true, Text: "all of it"}})

	text := planMarkdown(entries, nil)
	if len(text) > 65_536 || !strings.Contains(text[:200], "Data: all of it") || !strings.Contains(text, "are left out") {
		t.Errorf("%d bytes, which start with:\n%.300s", len(text), text)
	}
	if fences := strings.Count(text, "```"); fences%2 != 0 {
		t.Errorf("%d fences", fences)
	}
}

func TestTwoLongLinesDoNotLookAlike(t *testing.T) {
	start := strings.Repeat("x", 10*lineSize)
	text := planText([]forecast.Entry{edit("a", start+"old", start+"new")}, terminal.Painter{})
	if !strings.Contains(text, "xold\n") || !strings.Contains(text, "xnew\n") || len(text) > lineSize {
		t.Errorf("got:\n%.2000s", text)
	}
}
