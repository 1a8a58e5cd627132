package model

import "strings"

// admitsOnlyARNs reports whether a pattern starts as an ARN does, and offers no alternative to that.
// It is scanned and not compiled, as the models use syntax that Go lacks.
func admitsOnlyARNs(pattern string) bool {
	depth, inClass := 0, false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case inClass:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == '|' && depth == 0:
			return false
		}
	}
	return strings.HasPrefix(strings.TrimPrefix(pattern, "^"), "arn:")
}
