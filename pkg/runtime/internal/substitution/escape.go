package substitution

import (
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Escape returns an object with its spec written so that it expands to what it is now.
func Escape(object tree.Value) tree.Value {
	t := &Template{object: object, plain: isPlain(object)}
	// Two keys that differ still do.
	escaped, _ := t.rewrite(func(_ place, text string) string {
		return mentionForm.ReplaceAllStringFunc(text, func(match string) string {
			if m := readMention(match); t.knows(m.word) {
				return strings.Repeat("$", m.dollars) + match
			}
			return match
		})
	})
	return escaped
}
