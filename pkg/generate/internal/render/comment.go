package render

import (
	"strings"
	"unicode"
)

const commentWidth = 100

// comment writes text as a Go comment that controller-tools takes as text and nothing else.
func comment(text string) string {
	text = strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		words := strings.Fields(paragraph)
		if len(words) == 0 {
			continue
		}
		if len(lines) > 0 {
			lines = append(lines, "//")
		}
		if isDirective(words[0]) {
			words[0] = `"` + words[0] + `"`
		}
		line := "// " + words[0]
		for _, word := range words[1:] {
			if len(line)+len(word) >= commentWidth && !isDirective(word) {
				lines, line = append(lines, line), "//"
			}
			line += " " + word
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// isDirective reports whether a word would mean something at the start of a line.
func isDirective(word string) bool {
	return strings.HasPrefix(word, "+") || strings.HasPrefix(word, "---") || strings.HasPrefix(word, "TODO") || strings.HasPrefix(word, "```")
}
