package contrast

import (
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// The marks of a Line.
const (
	Kept    = ' '
	Removed = '-'
	Added   = '+'
)

const (
	// contextLines shows most statements whole, and only the neighbourhood of an edit to a long script.
	contextLines = 8
	// lead is how much of two texts' common start Focus keeps.
	lead   = 40
	elided = "..."
)

// Line is one line of a diff.
type Line struct {
	Mark rune
	Text string
}

// Lines returns the diff of a piece. Text is shown as it is, and anything else as YAML.
func (p Piece) Lines() []Line {
	from, to := lines(p.From), lines(p.To)
	var all []Line
	add := func(mark rune, texts []string) {
		for _, text := range texts {
			all = append(all, Line{mark, text})
		}
	}
	for index, group := range difflib.NewMatcher(from, to).GetGroupedOpCodes(contextLines) {
		if index > 0 {
			add(Kept, []string{elided})
		}
		for _, run := range group {
			if run.Tag == 'e' {
				add(Kept, from[run.I1:run.I2])
				continue
			}
			add(Removed, from[run.I1:run.I2])
			add(Added, to[run.J1:run.J2])
		}
	}
	return all
}

func lines(value tree.Value) []string {
	text := value.Text()
	if !value.Exists() {
		return nil
	} else if !value.IsString() {
		encoded, _ := yaml.JSONToYAML([]byte(text)) // The text is JSON.
		text = strings.TrimSuffix(string(encoded), "\n")
	}
	return strings.Split(text, "\n")
}

// Focus drops most of what two texts start with alike, so that their first difference survives a cut.
func Focus(from, to string) (_, _ string) {
	common := 0
	for common < min(len(from), len(to)) && from[common] == to[common] {
		common++
	}
	if common <= lead+len(elided) {
		return from, to
	}
	tail := func(text string) string { return elided + strings.ToValidUTF8(text[common-lead:], "") }
	return tail(from), tail(to)
}
