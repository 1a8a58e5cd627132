package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/contrast"
	"github.com/ackord/ackord/pkg/runtime/internal/forecast"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// The marks of a plan's lines, besides those of a diff.
const (
	markChanged = '~'
	markAlarm   = '!'
	markRemark  = '#'
)

const (
	// inlineSize is the most text that a value may have to share a line with its field.
	inlineSize = 100
	// lineSize cuts a line such as a function's code in base64. JSON output has it whole.
	lineSize = 1000
)

var actionLooks = map[forecast.Action]struct {
	mark  rune
	words string
}{
	forecast.None:     {contrast.Kept, "no change"},
	forecast.Create:   {contrast.Added, "create"},
	forecast.Update:   {markChanged, "update"},
	forecast.Adopt:    {markChanged, "adopt"},
	forecast.Delete:   {contrast.Removed, "delete"},
	forecast.Retain:   {markChanged, "retain"},
	forecast.HandOver: {markChanged, "hand over"},
	forecast.Release:  {markChanged, "release"},
}

// planLines describes an entry, with a heading first; nil if there is nothing to say of it.
type planLines []contrast.Line

func describeEntry(e forecast.Entry) (lines planLines) {
	if e.Action == forecast.None && e.Error == "" && len(e.Remarks) == 0 {
		return nil
	}
	look := actionLooks[e.Action]
	if e.Action == forecast.None && e.Error != "" {
		look.mark, look.words = markAlarm, "error"
	}
	heading := fmt.Sprintf("%s %s/%s: %s", e.Kind, e.Namespace, e.Name, look.words)
	switch {
	case e.Action == forecast.None:
	case e.ARN != "":
		heading += " " + e.ARN
	case e.Account != "":
		heading += " in " + e.Account + " " + e.Region
	}
	lines.add(look.mark, 0, heading)
	operation := ""
	for _, change := range e.Changes {
		if change.Operation != operation {
			operation = change.Operation
			lines.add(contrast.Kept, 1, operation)
		}
		if change.Field != "" {
			lines.addChange(change)
		}
	}
	if mark := rune(contrast.Kept); e.Data.Text != "" {
		if e.Data.Lost {
			mark = markAlarm
		}
		lines.add(mark, 1, "Data: "+e.Data.Text)
	}
	for _, remark := range e.Remarks {
		lines.add(markRemark, 1, remark)
	}
	if e.Error != "" {
		lines.add(markAlarm, 1, strings.TrimPrefix(e.Source+": ", ": ")+e.Error)
	}
	return lines
}

// add marks each line of a text, so that no value can pass for a line of the plan.
func (l *planLines) add(mark rune, depth int, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		*l = append(*l, contrast.Line{Mark: mark, Text: strings.Repeat("  ", depth) + report.Cut(line, lineSize)})
	}
}

func (l *planLines) addChange(change forecast.Change) {
	for _, piece := range contrast.Split(change.From, change.To) {
		field := change.Field
		for _, key := range piece.Keys {
			field += keyStep(key)
		}
		mark := rune(markChanged)
		if !piece.From.Exists() {
			mark = contrast.Added
		} else if !piece.To.Exists() {
			mark = contrast.Removed
		}
		from, fromFits := inline(piece.From)
		to, toFits := inline(piece.To)
		switch {
		case fromFits && toFits && mark == markChanged:
			l.add(mark, 2, field+": "+from+" -> "+to)
		case fromFits && toFits:
			l.add(mark, 2, strings.TrimSuffix(field+": "+from+to, ": "))
		default:
			l.add(mark, 2, field+":")
			for _, line := range focused(piece).Lines() {
				l.add(line.Mark, 3, line.Text)
			}
		}
	}
}

var plainKey = regexp.MustCompile(`^\w+$`)

func keyStep(key string) string {
	if plainKey.MatchString(key) {
		return "." + key
	}
	return "[" + strconv.Quote(key) + "]"
}

// inline returns a value for the end of a line, if it fits there.
func inline(value tree.Value) (text string, fits bool) {
	switch text = value.Text(); {
	case !value.Exists():
		return "", true
	case value.IsObject() && len(value.Keys()) > 0 || len(text) > inlineSize || strings.Contains(text, "\n"):
		return "", false
	case value.IsString() && !forecast.IsUnknown(value) && text != secrets.Hidden:
		return strconv.Quote(text), true
	}
	return text, true
}

// focused keeps two long lines from looking alike once they are cut.
func focused(piece contrast.Piece) contrast.Piece {
	from, to := piece.From.Text(), piece.To.Text()
	if piece.From.IsString() && piece.To.IsString() && len(from) > lineSize && !strings.Contains(from+to, "\n") {
		from, to = contrast.Focus(from, to)
		piece.From, piece.To = tree.String(from), tree.String(to)
	}
	return piece
}
