// Package terminal colours a command's output, shows its progress, and keeps others' text from steering the screen.
package terminal

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Is reports whether output goes to a terminal that can do more than print.
func Is(output io.Writer) bool {
	file, isFile := output.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Clean spells out control characters, other than tabs and line breaks, and those that reorder text.
func Clean(text string) string {
	var clean strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			clean.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			clean.WriteRune(r)
		}
	}
	return clean.String()
}

// Style is how a piece of text looks.
type Style string

// The styles, as the parameters of ANSI's escape sequence.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Painter makes text fit to print.
type Painter struct{ Colour bool }

// Paint cleans text, and gives it a style if colour is on.
func (p Painter) Paint(style Style, text string) string {
	if text = Clean(text); !p.Colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
