package substitution

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxInserted bounds the bytes that values add to one spec, with each use counted.
const maxInserted = 1 << 20

// Expansion is an object with the values in its spec.
type Expansion struct {
	// Object has plan.Unresolved for each string that lacks a value, or is at fault.
	Object tree.Value
	// Unresolved lists the uses that are the cause.
	Unresolved []Use
}

// Expand puts in the values. It does not look for names in them. Even with an error, the expansion can be deleted by.
func (t *Template) Expand(values map[string]string) (Expansion, error) {
	var result Expansion
	var faults []error
	e := &expander{template: t, values: values}
	object, clash := t.rewrite(func(at place, text string) string {
		names := slices.DeleteFunc(NamesIn(text), func(name string) bool { return !t.knows(name) })
		if slices.ContainsFunc(names, e.lacks) {
			names = slices.DeleteFunc(names, func(name string) bool { return !e.lacks(name) })
		} else {
			expanded, err := e.expand(at.format, text)
			if err = cmp.Or(e.excess(), err); err == nil {
				return expanded
			}
			faults = append(faults, fmt.Errorf("%s: %w", at.path.Top(), err))
		}
		for _, name := range names {
			if use := at.use(name); !slices.Contains(result.Unresolved, use) {
				result.Unresolved = append(result.Unresolved, use)
			}
		}
		return plan.Unresolved
	})
	result.Object = object
	return result, cmp.Or(joined(faults[:min(len(faults), 1)]), clash)
}

// Expanded returns an object with the values in its spec, and plan.Unresolved for each string that lacks one.
// Its own pass reports the faults.
func Expanded(kind *parts.Kind, object tree.Value, values map[string]string) tree.Value {
	t := &Template{kind: kind, object: object, plain: isPlain(object)}
	expansion, _ := t.Expand(values)
	return expansion.Object
}

// Applied is Expanded with the values that the object's controller last used, which its status holds.
func Applied(kind *parts.Kind, object tree.Value) tree.Value {
	values, stored := map[string]string{}, object.Get("status.substitutions")
	for _, name := range stored.Keys() {
		values[name] = stored.Field(name).Text()
	}
	return Expanded(kind, object, values)
}

// CouldBecome reports whether some values would turn a string of a spec into a text, in any letter case.
func CouldBecome(template, text string) bool {
	pieces := mentionForm.Split(template, -1)
	for index, piece := range pieces {
		pieces[index] = regexp.QuoteMeta(piece)
	}
	matches, err := regexp.MatchString("(?is)^"+strings.Join(pieces, ".*")+"$", text)
	return matches || err != nil
}

// expander expands the strings of one spec.
type expander struct {
	template *Template
	values   map[string]string
	inserted int
}

func (e *expander) lacks(name string) bool {
	_, has := e.values[name]
	return !has
}

func (e *expander) excess() error {
	if e.inserted > maxInserted {
		return fmt.Errorf("substitutions may add at most %d bytes to a spec", maxInserted)
	}
	return nil
}

// concerns reports whether a text has a known name, escaped or not.
func (e *expander) concerns(text string) bool {
	return slices.ContainsFunc(mentionsIn(text), func(m mention) bool { return e.template.knows(m.word) })
}

// replace puts each value into a text as spell writes it.
func (e *expander) replace(text string, spell func(string) string) string {
	return mentionForm.ReplaceAllStringFunc(text, func(match string) string {
		m := readMention(match)
		dollars := strings.Repeat("$", m.dollars/2)
		switch {
		case !e.template.knows(m.word), e.excess() != nil:
			return match
		case m.escaped():
			return dollars + "(" + m.word + ")"
		}
		value := spell(e.values[m.word])
		e.inserted += len(value)
		return dollars + value
	})
}
