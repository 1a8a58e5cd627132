package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/contrast"
	"github.com/ackord/ackord/pkg/runtime/internal/forecast"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
)

// markdownSize stays under the 65,536 characters of a comment on GitHub.
const markdownSize = 60_000

var markStyles = map[rune]terminal.Style{
	contrast.Added: terminal.Green, contrast.Removed: terminal.Red, markChanged: terminal.Yellow,
	markAlarm: terminal.Red, markRemark: terminal.Cyan,
}

func (l planLines) text(painter terminal.Painter) string {
	var text strings.Builder
	for _, line := range l {
		text.WriteString(painter.Paint(markStyles[line.Mark], string(line.Mark)+" "+line.Text) + "\n")
	}
	return text.String()
}

func planText(entries []forecast.Entry, painter terminal.Painter) string {
	var text strings.Builder
	for _, entry := range entries {
		if lines := describeEntry(entry); lines != nil {
			text.WriteString(lines.text(painter) + "\n")
		}
	}
	return text.String() + painter.Paint(terminal.Bold, countEntries(entries).String()) + "\n"
}

// planMarkdown puts all that comes from manifests or AWS in code blocks, where it can be no link, mention or HTML.
// What a reviewer must not miss comes first, since the end of a long plan is left out.
func planMarkdown(entries []forecast.Entry, notes []string) string {
	text := "### " + countEntries(entries).String() + "\n"
	if len(notes) > 0 {
		text += codeBlock("text", terminal.Clean(strings.Join(notes, "\n"))+"\n")
	}
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b forecast.Entry) int { return urgency(b) - urgency(a) })
	omitted := 0
	for _, entry := range entries {
		lines := describeEntry(entry)
		if lines == nil {
			continue
		}
		block := codeBlock("diff", lines.text(terminal.Painter{}))
		if len(text)+len(block) > markdownSize {
			block = codeBlock("diff", lines[:1].text(terminal.Painter{}))
			omitted++
		}
		if len(text)+len(block) <= markdownSize {
			text += block
		}
	}
	if omitted > 0 {
		text += fmt.Sprintf("\nThe details of %d objects are left out, to fit a comment. Plain output has them all.\n", omitted)
	}
	return text
}

func urgency(entry forecast.Entry) int {
	switch {
	case entry.Data.Lost:
		return 3
	case entry.Error != "":
		return 2
	case entry.Action == forecast.Delete:
		return 1
	}
	return 0
}

var backticks = regexp.MustCompile("```+")

// codeBlock has a fence that nothing in the text can close.
func codeBlock(language, text string) string {
	fence := "```"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	return "\n" + fence + language + "\n" + text + fence + "\n"
}
