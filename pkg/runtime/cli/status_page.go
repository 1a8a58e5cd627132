package cli

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/ackord/ackord/pkg/runtime/internal/diagnosis"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
)

// maxIndent is how many levels of a tree are drawn. Deeper ones line up with the last.
const maxIndent = 20

// statusPage writes a report for people.
type statusPage struct {
	terminal.Painter
	// namespace goes without saying. It is empty if the report is of all.
	namespace string
	now       time.Time
	text      strings.Builder
}

var stateStyles = map[diagnosis.State]terminal.Style{
	diagnosis.Failing: terminal.Red, diagnosis.Unknown: terminal.Yellow, diagnosis.Held: terminal.Yellow,
	diagnosis.Progressing: terminal.Cyan, diagnosis.Waiting: terminal.Faint, diagnosis.Ready: terminal.Green,
}

func (p *statusPage) write(report *diagnosis.Report) string {
	for _, cause := range report.Troubles() {
		p.branch(cause, nil, "", "", 0)
		p.text.WriteString("\n")
	}
	rest := report.Rest()
	for _, root := range rest {
		p.branch(root, nil, "", "", 0)
	}
	if len(rest) > 0 {
		p.text.WriteString("\n")
	}
	summary := fmt.Sprintf("Ready: %d of %d.", report.CountReady(), len(report.Objects))
	if len(report.RootCauses) > 0 {
		summary += fmt.Sprintf(" Root causes: %d.", len(report.RootCauses))
	}
	return p.text.String() + p.Paint(terminal.Bold, summary) + "\n"
}

// branch writes an entry's line after first, and all below it after rest.
func (p *statusPage) branch(b diagnosis.Branch, parent *diagnosis.Entry, first, rest string, depth int) {
	p.text.WriteString(first + p.headline(b, parent) + "\n")
	margin := rest + "    "
	if len(b.Branches) > 0 {
		margin = rest + "│   "
	}
	if !b.Repeat {
		p.details(b.Entry, parent == nil, margin)
	}
	for i, child := range b.Branches {
		joint, below := "├── ", "│   "
		if i == len(b.Branches)-1 {
			joint, below = "└── ", "    "
		}
		if depth >= maxIndent {
			below = ""
		}
		p.branch(child, b.Entry, rest+joint, rest+below, depth+1)
	}
}

func (p *statusPage) headline(b diagnosis.Branch, parent *diagnosis.Entry) string {
	nameStyle, reason := terminal.Plain, b.Reason
	var remarks []string
	switch {
	case b.State == diagnosis.Ready:
		reason = "Ready"
		var others []string
		for _, name := range b.RefersTo {
			if parent == nil || name != parent.Name {
				others = append(others, p.name(name))
			}
		}
		if remarks = append(remarks, b.ID); len(others) > 0 {
			remarks = append(remarks, "uses "+strings.Join(others, ", "))
		}
	case b.Repeat:
		remarks = append(remarks, "(also shown elsewhere)")
	case parent == nil:
		nameStyle = terminal.Bold
		if remarks = append(remarks, b.ID); b.Since != nil && !b.Since.After(p.now) {
			remarks = append(remarks, "for "+duration.HumanDuration(p.now.Sub(*b.Since)))
		}
		if b.HoldsUp > 0 {
			remarks = append(remarks, fmt.Sprintf("holds up %d", b.HoldsUp))
		}
	}
	line := p.Paint(nameStyle, p.name(b.Name)) + "  " + p.Paint(stateStyles[b.State], reason)
	for _, remark := range remarks {
		if remark != "" {
			line += "  " + p.Paint(terminal.Faint, oneLine(remark))
		}
	}
	return line
}

// details gives a root cause's message whole, and of a waiting object's the first line.
func (p *statusPage) details(e *diagnosis.Entry, isRoot bool, margin string) {
	say := func(style terminal.Style, text string) {
		for line := range strings.Lines(strings.TrimSpace(text)) {
			p.text.WriteString(margin + p.Paint(style, strings.TrimSuffix(line, "\n")) + "\n")
		}
	}
	if !isRoot {
		first, _, _ := strings.Cut(e.Message, "\n")
		say(terminal.Faint, first)
	} else {
		say(terminal.Plain, e.Message)
		for _, command := range e.Commands {
			say(terminal.Plain, oneLine(command.Purpose)+":")
			p.text.WriteString(margin + "  " + p.Paint(terminal.Cyan, oneLine(command.Command)) + "\n")
		}
	}
	if e.Advisory != "" {
		say(terminal.Yellow, "Advisory: "+e.Advisory)
	}
}

func (p *statusPage) name(name diagnosis.Name) string {
	if name.Namespace != "" && name.Namespace != p.namespace {
		return oneLine(name.String() + " -n " + name.Namespace)
	}
	return oneLine(name.String())
}

// oneLine keeps a name from forging a line of the page.
func oneLine(text string) string { return strings.ReplaceAll(text, "\n", `\n`) }
