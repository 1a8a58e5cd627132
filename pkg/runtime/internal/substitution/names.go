// Package substitution puts values in place of $(name) in the strings of a spec. It reads nothing: package refs finds
// the values.
package substitution

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
)

// The names that need no declaring.
const (
	Account   = "aws.account"
	Region    = "aws.region"
	Partition = "aws.partition"
)

const builtInPrefix = "aws."

var (
	builtIn  = []string{Account, Region, Partition}
	nameForm = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.-]{0,62}$`)
	// mentionForm takes any short word, so that a misspelt name is seen too.
	mentionForm = regexp.MustCompile(`\$+\([^()$\n]{1,70}\)`)
)

// IsBuiltIn reports whether a name needs no declaring.
func IsBuiltIn(name string) bool { return slices.Contains(builtIn, name) }

// mention is a word in parentheses after some dollar signs. As in a container's args, each two of those stand for one.
type mention struct {
	dollars int
	word    string
}

func readMention(text string) mention {
	dollars := strings.IndexByte(text, '(')
	return mention{dollars, text[dollars+1 : len(text)-1]}
}

func (m mention) escaped() bool { return m.dollars%2 == 0 }

func mentionsIn(text string) []mention {
	if !strings.Contains(text, "$(") {
		return nil
	}
	var found []mention
	for _, match := range mentionForm.FindAllString(text, -1) {
		found = append(found, readMention(match))
	}
	return found
}

// NamesIn returns the words in a text that would be expanded, were they declared.
func NamesIn(text string) []string {
	var names []string
	for _, m := range mentionsIn(text) {
		if !m.escaped() && nameForm.MatchString(m.word) {
			names = append(names, m.word)
		}
	}
	return names
}

func checkName(name string) error {
	switch {
	case !nameForm.MatchString(name):
		return fmt.Errorf("%.70q cannot be a name: use up to 63 letters, digits and _.-, and start with a letter or _", name)
	case strings.HasPrefix(strings.ToLower(name), builtInPrefix):
		return fmt.Errorf("%q cannot be declared: names that start with %q are built in", name, builtInPrefix)
	}
	return nil
}

// nearMiss returns the name that an unknown word was probably meant to be; empty if there is none.
func nearMiss(word string, declared []string) string {
	word = strings.ToLower(strings.TrimSpace(word))
	isNear := func(name string) bool {
		name = strings.ToLower(name)
		return word == name || suggest.OneSlip(word, name)
	}
	for _, name := range declared {
		if isNear(name) {
			return name
		}
	}
	if strings.HasPrefix(word, builtInPrefix) {
		nearest, _ := suggest.Nearest(word, builtIn)
		return nearest
	}
	// Without the dot it is someone else's, such as $(AWS_REGION) in a container's args.
	for _, name := range builtIn {
		if strings.Contains(word, ".") && isNear(name) {
			return name
		}
	}
	return ""
}
